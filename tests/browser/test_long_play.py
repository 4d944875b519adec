"""Tests what the page offers to those who play for months."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.clicks import click, fill_in, joining, press, submit, turn_to
from tests.http.conftest import twin  # noqa: F401
from tests.http.kinds import BOT
from tests.support.games import Game


def test_a_card_is_pinned_and_its_guesses_are_set_apart_until_they_are_filed(visit, game):
    for name in ("Mr. Pell", "Mrs. Pell"):
        game.do("/dossier", kind="person", name=name)
    game.do("/notes", text="Pell hid the key.", about=[1])
    page = visit(joining(game))
    turn_to(page, "Board")
    card = page.locator('[data-key="card 2"]')
    click(card, "Pin to the recap")
    expect(page.locator(".card").first).to_contain_text("Mrs. Pell")
    click(card, "History")
    filed, guesses = page.get_by_label("Filed under it"), page.get_by_label("Guesses from its name")
    expect(filed).not_to_contain_text("hid the key")
    click(guesses.locator("li", has_text="hid the key"), "File it")
    expect(filed).to_contain_text("hid the key")
    expect(guesses).not_to_contain_text("hid the key")
    assert game.read("/passages", q="key")["items"][0]["about"] == [1, 2]


def test_a_chapter_is_begun_at_an_earlier_point_and_then_copied_and_downloaded(visit, game):
    for text in ("Monday.", "Tuesday."):
        game.do("/notes", text=text)
    page = visit(joining(game))
    click(page.locator("li", has_text="Monday."), "Add your words")
    page.get_by_role("dialog").get_by_label("In your own words").fill("The docks")
    page.get_by_label("It is the heading of a chapter").check()
    submit(page)
    expect(page.get_by_role("heading", name="The docks")).to_be_visible()

    turn_to(page, "Table")
    page.get_by_label("Which part").select_option(label="Chapter 1: The docks")
    with page.expect_download() as downloading:
        click(page, "Download this part")
    text = Path(downloading.value.path()).read_text()
    assert ("## The docks\n\nTuesday." in text, "Monday." in text) == (True, False)
    click(page, "Read and copy it")
    expect(page.get_by_label("The text, in Markdown")).to_have_value(text)
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("Copied.")


def test_an_ended_story_offers_another_case(visit, game):
    game.do("/ending", reason="For her")
    game.do("/moves/face-danger", dice={"d6": [6, 6, 6]})
    page = visit(joining(game))
    page.locator(".prompt").get_by_role("button", name="Take another case").click()
    page.get_by_label("A title for the new game").fill("The second")
    click(page, "Start the sequel")
    expect(page.get_by_role("heading", name="The second")).to_be_visible()
    expect(page.locator(".opening")).to_contain_text("Her last case ended when she won back her soul.")


def test_a_server_with_keys_asks_for_one_before_a_sequel(visit, twin):  # noqa: F811
    page = visit(joining(Game.create(twin.client, key=BOT)), at=twin, failing_requests=True)
    turn_to(page, "Table")
    click(page, "Take another case")
    click(page, "Start the sequel")
    page.get_by_label("This server needs an API key").fill(BOT)
    click(page, "Use this key")
    expect(page.locator(".opening")).to_contain_text("Her last case was left unfinished")


def test_a_new_soldier_is_given_to_a_player(visit, legion):
    ann = legion.invite("player", label="Ann")
    page = visit(joining(legion))
    press(page, "Add a character")
    fill_in(page, Name="Pim")
    page.get_by_label("Played by").select_option(label="Ann")
    submit(page)
    assert ann.state["you"]["characters"] == [3]
