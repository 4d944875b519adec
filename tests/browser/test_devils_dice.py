import json

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import joining, latest, press, start_roll, submit, throw, turn_to
from tests.support.server import Server

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.mark.parametrize("width", [1400, 375])
def test_a_whole_game_by_clicking(visit, width):
    page = visit(width=width, failing_requests=True)
    press(page, "Sit down")
    page.get_by_label("Roll real dice").check()
    for answered in range(8):
        page.locator('[data-key="answer 6"]').click()
        expect(page.locator(".story .result")).to_have_count(answered + 1)
    expect(page.get_by_role("img", name="health 3 of 3")).to_be_visible()
    expect(page.locator('[data-key="get-bloody"]').get_by_role("img", name="6% failure")).to_be_visible()

    press(page, "Sign a Contract")
    page.get_by_label("The task").fill("Find the archivist")
    start_roll(page)
    throw(page, 4, 1)
    press(page, "Get Bloody")
    start_roll(page)
    throw(page, 3, 1, 2, 2, d100="77")
    expect(latest(page).get_by_role("img", name="3, kept")).to_be_visible()
    expect(latest(page).get_by_role("img", name="77, a match")).to_be_visible()
    press(page, "Devil's Bargain")
    press(page, "Take the hit")
    expect(page.get_by_role("status")).to_contain_text("Health 3 → 1")
    page.get_by_role("button", name="Undo", exact=True).click()
    press(page, "Undo it")
    page.get_by_label("Roll real dice").uncheck()
    expect(page.get_by_role("img", name="health 3 of 3")).to_be_visible()
    press(page, "End up on the ropes")
    press(page, "Consult it")
    expect(latest(page)).to_contain_text("Mystery")
    press(page, "Ask the Devil: yes or no")
    submit(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.reload()
    press(page, "End the story")
    page.get_by_label("Why you made the deal", exact=True).fill("For my sister")
    submit(page)
    page.get_by_label("Roll real dice").check()
    press(page, "Face Danger")
    throw(page, 6, 1, 1)
    expect(page.locator(".fate")).to_have_text("Soul regained")


def test_markup_stays_text(visit, game):
    game.do("", "PATCH", title=MARKUP)
    game.do("/character", "PATCH", name=MARKUP, contacts={"medic": {"name": MARKUP}})
    game.do("/moves/sign-a-contract", task=MARKUP)
    page = visit(joining(game))
    page.get_by_label("Tell it in your own words").fill(MARKUP)
    press(page, "Keep as a note")
    expect(latest(page).locator(".narration")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    assert game.token not in page.url


def test_a_refusal_shows_its_detail_and_keeps_the_text(visit, game):
    page = visit(joining(game), failing_requests=True)
    page.get_by_label("Tell it in your own words").fill("I think it over.")
    page.route("**/moves/reflect", lambda route: route.continue_(post_data='{"dice": {"d6": [9, 1, 1, 1]}}'))
    press(page, "Reflect")
    expect(page.locator(".tray").get_by_role("alert")).to_contain_text("must be at most 6")
    page.reload()
    expect(page.get_by_label("Tell it in your own words")).to_have_value("I think it over.")


def test_a_dropped_connection_retries_with_the_same_key_and_rolls_once(visit, game):
    page, keys = visit(joining(game), failing_requests=True), []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        response = route.fetch()
        route.abort() if len(keys) == 1 else route.fulfill(response=response)

    page.route("**/moves/reflect", lose_the_first_answer)
    page.get_by_label("Tell it in your own words").fill("Red string everywhere.")
    press(page, "Reflect")
    expect(page.get_by_label("Tell it in your own words")).to_have_value("")
    assert keys == [keys[0]] * 2
    assert [entry["note"] for entry in game.read("/log")["items"]] == [None, "Red string everywhere."]


def test_a_double_click_plays_once(visit, game):
    game.do("/moves/face-danger", dice={"d6": [4, 1, 1]})
    page = visit(joining(game))
    page.locator('[data-key="choice:new-danger"]').dispatch_event("click", {"detail": 2})
    press(page, "Take the hit")
    assert [entry["request"].get("option") for entry in game.read("/log", after=1)["items"]] == [None, "lose-health"]


def test_an_edit_that_was_cancelled_is_not_saved_later(visit, game):
    page = visit(joining(game))
    page.get_by_text("About her").click()
    press(page, "Edit the sheet")
    page.get_by_label("Gear", exact=True).fill("0")
    page.get_by_role("button", name="Back", exact=True).click()
    press(page, "Edit the sheet")
    page.get_by_label("Name", exact=True).fill("Kass")
    submit(page)
    assert game.read("/log")["items"][-1]["request"] == {"name": "Kass"}


def test_it_plays_by_keyboard(visit, game):
    page = visit(joining(game))
    expect(page.locator(".odds i").first).to_be_visible()
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.dataset.key") == "sign-a-contract":
            break
    page.keyboard.press("Enter")
    page.keyboard.type("No mouse needed")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("No mouse needed")
    assert page.evaluate("document.activeElement.closest('.menu') !== null")


def test_downloading_and_importing(visit, game):
    game.do("/notes", text="Worth keeping.")
    game.do("", "PATCH", title="Туман")
    page, files = visit(joining(game)), {}
    turn_to(page, "Table")
    for what in ("journal", "export"):
        with page.expect_download() as download:
            press(page, f"Download the {what}")
        files[what] = download.value.path()
        assert download.value.suggested_filename.startswith("Туман.")
    assert "Worth keeping." in files["journal"].read_text()
    assert json.loads(files["export"].read_text())["session"]["id"] == game.id

    page.get_by_role("link", name="all games").click()
    page.get_by_label("import a saved game").set_input_files(files["export"])
    expect(page.locator("section.story")).to_contain_text("Worth keeping.")
    expect(page.get_by_text("This is a copy")).to_be_visible()
    page.get_by_role("link", name="all games").click()
    expect(page.locator(".shelf li")).to_have_count(2)


def test_a_server_that_needs_an_api_key_asks_for_one(visit, tmp_path):
    with Server(tmp_path, api_keys="table:sixteen-characters") as locked:
        page = visit(at=locked, failing_requests=True)
        press(page, "Skip the small talk")
        page.get_by_label("needs an API key").fill("sixteen-characters")
        press(page, "Use this key")
        expect(page.get_by_role("heading", name="What do you do?")).to_be_visible()


def test_the_page_has_a_strict_policy(api):
    policy = api.get("/play/", follow_redirects=True).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
