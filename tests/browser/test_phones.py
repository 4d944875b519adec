"""On a phone, what matters is in view, and nothing moves under a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import box, joining, last_entry, latest, turn_to
from tests.support.games import Game

LONG = "The rain had been at it for days, and the gutters had given up. " * 10
SMALL = {"width": 360, "height": 640, "has_touch": True}


def expect_in_view(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector).first).to_be_visible()
        for each in page.locator(selector).all():
            expect(each).to_be_in_viewport(ratio=0.95)
    assert page.evaluate("document.documentElement.scrollHeight") <= page.viewport_size["height"]


@pytest.mark.parametrize(("width", "height"), [(390, 720), (360, 640)])
def test_the_outcome_what_is_due_and_the_sheet_are_in_view(visit, game, legion, width, height):
    always = (".story li:last-child .stamp", ".vitals", ".composer textarea", ".check.real")
    page = visit(joining(game), width=width, height=height)
    game.do("/moves/face-danger", note=LONG, dice={"d6": [4, 1, 1], "d100": [12]})
    due = "[data-key^=choice], [data-key=devils-bargain]"
    expect_in_view(page, *always, due, "[data-key=Undo]", ".story li:last-child .summary")
    assert page.locator(".tabs button").first.bounding_box()["height"] >= 44
    page = visit(joining(legion.invite("player", characters=[1])), width=width, height=height)
    legion.do("/moves/action-roll", character=1, action="skirmish", note=LONG, dice={"d6": [4, 1]})
    expect_in_view(page, *always, "[data-key^=suffer]", "[data-key=resist]")
    expect(page.locator(".vitals")).to_contain_text("Stress 1 of 6")


def test_typing_moves_nothing_so_the_next_tap_lands(visit, game):
    page = visit(joining(game), **SMALL)
    expect(page.locator(".odds i").first).to_be_visible()
    move = page.locator("[data-key=face-danger]")
    before = move.bounding_box()
    box(page).tap()
    page.keyboard.type("Out the window.")
    assert move.bounding_box() == before
    move.tap()
    expect(latest(page)).to_contain_text("Out the window.")


def test_a_slow_double_tap_plays_once(visit, game):
    game.do("/moves/face-danger", dice={"d6": [4, 1, 1], "d100": [12]})
    page = visit(joining(game), **SMALL)
    page.clock.install()
    spot = page.locator('[data-key="choice:lose-health"]').bounding_box()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    page.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
    expect(page.locator("[data-key=face-danger]")).to_be_attached()
    # The browser counts the taps by its own clock, and to it this second one is a first.
    page.wait_for_timeout(600)
    page.clock.run_for(600)
    page.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
    expect(page.locator("body.busy, form")).to_have_count(0)
    assert last_entry(game)["kind"] == "choice"


def test_your_turn_is_said_on_any_page(visit, legion):
    legion.do("/moves/declare", character=1, action="skirmish", goal="Hold")
    page = visit(joining(legion.invite("player", characters=[1])), **SMALL)
    turn_to(page, "Recap")
    legion.do("/moves/judge", attempt=1)
    expect(page.locator(".news")).to_contain_text("Your turn.")
    page.get_by_role("button", name="Show me").click()
    expect(page.get_by_role("button", name="Roll it")).to_be_in_viewport()


def test_each_answer_of_the_prologue_can_be_read_whole(visit, api):
    page = visit(joining(Game.create(api, prologue="guided")), **SMALL)
    expect(page.locator(".move.answer").first).to_be_visible()
    for answer in page.locator(".move.answer").all():
        answer.scroll_into_view_if_needed()
        expect(answer).to_be_in_viewport(ratio=0.99)


def test_on_its_side_the_moves_have_most_of_the_height_even_while_typing(visit, game):
    page = visit(joining(game), width=640, height=360)
    box(page).fill(LONG)
    assert page.locator(".menu").bounding_box()["height"] > 270
    expect_in_view(page, ".composer textarea", ".vitals", ".tabs")


def test_your_games_are_on_the_first_screen(visit, game):
    page = visit(joining(game), **SMALL)
    expect(latest(page)).to_contain_text("You are Kassandra King")
    page.get_by_role("link", name="all games").click()
    expect(page.locator(".shelf a")).to_be_in_viewport()


def test_the_prologue_shows_all_of_its_answers_whole(visit, api):
    game = Game.create(api, prologue="guided")
    page = visit(joining(game), width=360, height=640)
    while game.state["prologue"]:
        expect(page.locator(".pending")).to_contain_text(game.state["prologue"]["prompt"])
        expect(page.locator(".move.answer").last).to_be_in_viewport(ratio=1)
        game.do("/prologue", die=6)
        expect(latest(page).locator("p").first).to_be_in_viewport(ratio=0.95)


def test_a_form_keeps_still_when_someone_else_changes_what_it_edits(visit, game):
    game.do("/dossier", kind="person", name="Mr. Pell")
    page = visit(joining(game), width=390, height=720)
    turn_to(page, "Board")
    page.get_by_role("button", name="Edit Mr. Pell").click()
    text = page.locator("dialog [name=text]")
    save = page.get_by_role("button", name="Save")
    text.fill("A clerk.")
    before = [text.bounding_box()["y"], save.bounding_box()["y"]]
    game.do("/dossier/1", "PATCH", name="Mrs. Pell")
    expect(page.locator("dialog .changed")).to_be_attached()
    assert [text.bounding_box()["y"], save.bounding_box()["y"]] == pytest.approx(before, abs=2)
    save.click()
    expect(page.get_by_role("button", name="Keep my changes")).to_be_in_viewport(ratio=1)
