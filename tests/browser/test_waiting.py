"""What is on its way is shown, can be stopped, and happens once."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import box, click, fill_in, go_back, joining, latest, press, save, settle
from tests.support.games import Game


class Line:
    """The way from one page to the server. Reads always get through."""

    def __init__(self, page):
        self.state = "up"
        page.route("**/sessions/**", self.carry)

    def carry(self, route):
        if self.state == "up" or route.request.method == "GET":
            route.continue_()
            return
        if self.state == "losing answers":
            route.fetch()
        route.abort()


@pytest.fixture
def page(visit, game):
    opened = visit(joining(game), failing_requests=True)
    expect(opened.locator(".odds i").first).to_be_visible()
    return opened


def list_kinds(game):
    return [entry["kind"] for entry in game.read("/log", after=1)["items"]]


def test_words_that_are_typed_after_save_are_a_new_draft(page, game):
    game.do("/moves/reflect", dice={"d6": [6, 1, 1, 1]})
    line = Line(page)
    line.state = "down"
    click(page, "Add your words")
    fill_in(page, In_your_own_words="First.")
    save(page)
    expect(page.locator(".unsent .waiting")).to_contain_text("First.")
    click(page, "Add your words")
    fill_in(page, In_your_own_words="Second.")
    line.state = "up"
    settle(page)
    expect(latest(page).locator(".narration")).to_have_text("First.")
    expect(page.get_by_label("In your own words", exact=True)).to_have_value("Second.")


def test_a_cancelled_roll_is_not_made_and_comes_back_whole(page, game):
    line = Line(page)
    line.state = "down"
    box(page).fill("I swing first.")
    click(page, "Get Bloody")
    page.locator("[name=foe]").fill("A thug")
    page.locator("[name=rank]").select_option("troublesome")
    save(page)
    expect(box(page)).to_have_value("")
    press(page, "Cancel")
    expect(box(page)).to_have_value("I swing first.")
    expect(page.locator("[name=foe]")).to_have_value("A thug")
    expect(page.locator("[name=rank]")).to_have_value("troublesome")
    line.state = "up"
    go_back(page)
    press(page, "Reflect")
    assert list_kinds(game) == ["reflect"]


def test_a_second_move_asks_what_to_do_with_the_first(page, game):
    line = Line(page)
    line.state = "down"
    click(page, "Face Danger")
    click(page, "Reflect")
    click(page, "Cancel it, and play this")
    expect(page.locator(".unsent .waiting b")).to_have_text("Reflect")
    line.state = "up"
    settle(page)
    assert list_kinds(game) == ["reflect"]


def test_a_late_answer_is_not_given_to_the_next_question(visit, api):
    game = Game.create(api, prologue="guided")
    page = visit(joining(game), failing_requests=True)
    line = Line(page)
    line.state = "down"
    box(page).fill("It comes back to me.")
    page.locator('[data-key="answer 6"]').click()
    expect(page.locator(".unsent .waiting")).to_be_visible()
    game.do("/prologue", die=1)
    line.state = "up"
    expect(page.locator(".trouble p")).to_contain_text("The game moved on")
    expect(box(page)).to_have_value("It comes back to me.")
    assert list_kinds(game) == ["prologue"]


def test_after_a_reload_nothing_is_sent_unasked_and_sending_again_does_it_once(page, game):
    line = Line(page)
    line.state = "down"
    box(page).fill("Red string.")
    click(page, "Reflect")
    expect(page.locator(".unsent .waiting")).to_be_visible()
    page.reload()
    line.state = "up"
    expect(page.locator(".unsent .draft")).to_contain_text("This may not have been sent")
    assert list_kinds(game) == []
    press(page, "Send again")
    expect(page.locator(".unsent")).to_be_hidden()
    assert [entry["note"] for entry in game.read("/log", after=1)["items"]] == ["Red string."]


@pytest.mark.parametrize("giving_up", ["cancel", "reload"])
def test_words_that_had_landed_do_not_come_back_as_a_draft(page, game, giving_up):
    Line(page).state = "losing answers"
    box(page).fill("Only once.")
    click(page, "Keep as a note")
    expect(latest(page)).to_contain_text("Only once.")
    if giving_up == "cancel":
        press(page, "Cancel")
    else:
        page.reload()
    expect(page.get_by_role("status")).to_contain_text("it had gone through")
    expect(box(page)).to_have_value("")
    expect(page.locator(".unsent")).to_be_hidden()
    assert list_kinds(game) == ["note"]


def test_a_game_that_is_waiting_to_start_does_not_pull_you_out_of_another(page, game):
    page.get_by_role("link", name="all games").click()
    held = []
    page.route("**/sessions", lambda route: held.append(route))
    click(page, "Sit down")
    expect(page.get_by_role("progressbar")).to_be_visible()
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        page.locator(".shelf a").click()
    expect(page.get_by_role("heading", name="What do you do?")).to_be_visible()
    assert len(held) == 1
