"""Mending a mistake, moving to another device, and playing on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import fill_in, go_back, joining, latest, press, start_roll, submit, throw, turn_to


def undo(page):
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_my_seat_opens_on_another_device_by_its_link_and_not_by_the_address(visit, game):
    page = visit(joining(game))
    turn_to(page, "Table")
    press(page, "another device")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect(
        visit(page.get_by_label("The link", exact=True).input_value()).get_by_text("What do you do?")
    ).to_be_visible()
    expect(visit(page.url).get_by_text("no seat at that game")).to_be_visible()


def test_undo_names_its_play_takes_back_only_that_and_leaves_a_trace(visit, game):
    game.do("/moves/reflect", dice={"d6": [6, 1, 1, 1]})
    game.do("/notes", text="Afterwards")
    page = visit(joining(game), failing_requests=True)
    undo(page)
    expect(page.get_by_role("dialog")).to_contain_text("Reflect")
    expect(page.get_by_role("dialog")).to_contain_text("Notes and cards made since then stay")
    game.do("/moves/ask-the-devil")
    press(page, "Undo it")
    expect(page.get_by_text("Someone has played since")).to_be_visible()
    assert game.read("/log", kind="undo")["items"] == []
    undo(page)
    press(page, "Undo it")
    expect(page.locator(".story .undone s")).to_contain_text("Ask the Devil")
    page.get_by_role("button", name="Redo", exact=True).click()
    press(page, "Redo it")
    expect(page.locator(".story .undone")).to_have_count(0)
    expect(latest(page)).to_contain_text("Ask the Devil")


def test_words_are_written_after_a_roll_removed_and_got_back(visit, game):
    game.do("/moves/ask-the-devil", dice={"d100": [12]})
    page = visit(joining(game))
    latest(page).get_by_role("button", name="Add your words").click()
    fill_in(page, In_your_own_words="He only smiled.")
    submit(page)
    press(page, "Remove these words")
    press(page, "Remove it")
    expect(latest(page)).not_to_contain_text("He only smiled.")
    press(page, "See what is out of the story")
    press(page, "Put them back")
    turn_to(page, "Story")
    expect(latest(page)).to_contain_text("He only smiled.")


def test_the_pool_follows_a_contact_and_the_label_an_amount(visit, game):
    page = visit(joining(game))
    press(page, "Gather Information")
    page.get_by_label("With a contact").select_option("medic")
    expect(page.locator("form .pool")).to_have_text("4 dice")
    expect(page.locator("form").get_by_role("img", name="6% failure")).to_be_visible()
    game.do("/moves/pay-the-price", method="obvious", outcome="A bad fall")
    page.locator('[data-key="choice:lose-health"]').click()
    page.get_by_label("By how much").select_option(label="3")
    expect(page.locator("form h3")).to_contain_text("-3 Health")
    go_back(page)
    press(page, "Waive")
    assert game.state["pending"] is None


def test_a_new_foe_is_asked_for_its_rank(visit, game):
    game.do("/moves/get-bloody", foe="A thug", rank="troublesome", dice={"d6": [4, 1, 1, 1]})
    game.do("/waive")
    page = visit(joining(game))
    press(page, "Get Bloody")
    page.get_by_label("Who you are fighting").fill("An angel")
    start_roll(page)
    expect(page.locator("[name=rank]")).to_be_focused()
    page.locator("[name=rank]").select_option("extraordinary")
    submit(page)
    assert game.read("/log", order="desc")["items"][0]["request"]["rank"] == "extraordinary"


def test_on_a_phone_real_dice_are_explained_and_the_result_comes_into_view(visit, game):
    page = visit(joining(game), width=375, failing_requests=True)
    press(page, "Consult it")
    expect(latest(page)).to_be_in_viewport()
    page.get_by_label("Roll real dice").check()
    for _ in range(2):
        press(page, "Face Danger")
        expect(page.get_by_role("dialog")).to_contain_text("Throw 3 d6 and two d10")
        expect(page.get_by_label("Die 1 (d6)")).to_have_value("")
        throw(page, 4, 1, 1)
        for part in (
            latest(page).locator(".stamp"),
            *page.locator('[data-key^="choice"], [data-key="devils-bargain"]').all(),
        ):
            expect(part).to_be_in_viewport()
        press(page, "Waive")


def test_a_lost_network_is_said(visit, game):
    page = visit(joining(game), failing_requests=True)
    expect(page.locator(".odds i").first).to_be_visible()
    page.context.set_offline(True)
    expect(page.get_by_text("The line is down")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("The line is down")).to_be_hidden()


@pytest.mark.parametrize("start", ["Skip the small talk", "Muster a Legion"])
def test_two_clicks_make_one_game_that_explains_itself_and_can_be_renamed(visit, start):
    page = visit()
    page.get_by_role("button", name=start).evaluate("button => { button.click(); button.click(); }")
    expect(page.locator(".menu .steps")).to_be_visible()
    expect(page.get_by_label("Oracle")).not_to_contain_text("Pay the Price")
    press(page, "Rename")
    fill_in(page, Title="The Lantern Job")
    submit(page)
    page.get_by_role("link", name="all games").click()
    expect(page.locator(".shelf a")).to_have_text(["The Lantern Job"])


def test_a_new_games_token_opens_its_answer(api):
    assert [next(iter(api.post(path).json())) for path in ("/sessions", "/campaigns")] == ["token", "token"]


def test_a_lost_contact_adds_nothing_to_the_odds(game):
    game.do("/character", "PATCH", contacts={"medic": {"lost": True}})
    assert game.read("/odds", contact="medic") == game.read("/odds") != game.read("/odds", contact="haunt")
