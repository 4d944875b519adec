"""axe-core's WCAG 2.1 A and AA rules, contrast among them, on each page at desk and phone width."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import box, click, fill_in, joining, press, turn_to, undo
from tests.support import needs
from tests.support.games import Game
from tests.support.squad import Squad

AUDIT = "axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa']})"
# axe cannot judge text on a gradient, so the page is painted flat in each glow's brightest colour.
GLOWS = "getComputedStyle(document.body).backgroundImage.match(/rgb\\(.*?\\)/g)"


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    npm, folder = needs.program("npm", "install Node.js 20 or later, with npm"), tmp_path_factory.mktemp("axe")
    options = ["--prefix", folder, "--no-audit", "--no-fund", "--prefer-offline"]
    subprocess.run([npm, "install", *options, "axe-core@4.14.1"], check=True, timeout=120)
    return (folder / "node_modules/axe-core/axe.min.js").read_text()


def lobby(api):
    return "/play", None


def prologue(api):
    return joining(Game.create(api, prologue="guided")), None


def session(api):
    game = Game.create(api, dice={"d6": [6] * 8})
    game.do("/moves/sign-a-contract", task="Find the archivist", dice={"d6": [6, 1]})
    game.do("/moves/face-danger", note="Out the window.", dice={"d6": [4, 2, 1, 1]})
    game.do("/choice", option="lose-health")
    game.do("/moves/get-bloody", dice={"d6": [3, 1, 2, 2], "d100": [77]})
    return joining(game), None


def board(api):
    game = Game.create(api)
    game.do("/dossier", kind="person", name="Mr. Pell", text="Night clerk.", secret=True, clock={"segments": 4})
    game.do("/dossier", kind="place", name="The archive", links=[1], status="closed")
    return joining(game), "Board"


def house(api):
    return joining(Game.create(api)), "Table"


def campaign(api):
    squad = Squad.muster(api)
    squad.roll(4, 1, character=3, push=["die"], clock=1)
    squad.move("declare", character=1, action="scout", goal="Count their fires")
    squad.move("judge", attempt=1, position="desperate", effect="great")
    squad.move("pass-time")
    squad.do("/undo")
    return joining(squad), "Action roll"


@pytest.mark.parametrize("width", [1400, 375])
@pytest.mark.parametrize("scene", [lobby, prologue, session, board, house, campaign])
def test_axe_finds_no_fault(visit, api, axe, scene, width):
    address, form = scene(api)
    page = visit(address, width=width)
    expect(page.get_by_role("button").first).to_be_visible()
    if form:
        press(page, form)
    audit(page, axe)


@pytest.mark.parametrize("width", [1400, 375])
def test_axe_finds_no_fault_in_second_thoughts(visit, game, axe, width):
    game.do("/dossier", kind="person", name="Mr. Pell")
    game.do("/moves/ask-the-devil", question="Is he lying?", note="He will not look up.")
    page = visit(joining(game), width=width, failing_requests=True)
    undo(page)
    press(page, "Erase")
    expect(page.get_by_role("list", name="What goes")).to_be_visible()
    audit(page, axe)

    page.keyboard.press("Escape")
    turn_to(page, "Board")
    press(page, "Edit Mr. Pell")
    fill_in(page, Name="Mr. Pell, the clerk")
    game.do("/dossier/1", "PATCH", name="Mrs. Pell")
    expect(page.get_by_text("This has changed since you began.")).to_be_visible()
    audit(page, axe)

    page.keyboard.press("Escape")
    turn_to(page, "Story")
    page.route("**/notes", lambda route: route.abort())
    box(page).fill("I mean to betray them.")
    page.get_by_label("In secret").check()
    click(page, "Whisper it")
    expect(page.locator(".unsent li")).to_have_count(2)
    audit(page, axe)

    turn_to(page, "Table")
    expect(page.locator("section.panel", has_text="Out of the story").locator("li")).to_have_count(1)
    audit(page, axe)


def audit(page, axe):
    page.emulate_media(reduced_motion="reduce")
    page.evaluate('document.body.style.background = ""')
    page.evaluate(axe)
    glows = page.evaluate(GLOWS)
    assert glows
    for glow in glows:
        page.evaluate("colour => document.body.style.background = colour", glow)
        found = page.evaluate(AUDIT)
        assert [
            (rule["id"], node["html"], node["failureSummary"]) for rule in found["violations"] for node in rule["nodes"]
        ] == []
        assert "color-contrast" in {rule["id"] for rule in found["passes"]}
