"""A draft is a whole command, and a form sends only what it shows."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import box, fill_in, go_back, joining, last_entry, latest, press, start_roll, submit, turn_to


def test_typed_words_outlast_escape_and_a_reload_in_plain_view(visit, game):
    game.do("/moves/reflect", dice={"d6": [6, 1, 1, 1]})
    page = visit(joining(game))
    press(page, "Add your words")
    fill_in(page, In_your_own_words="It all fits.")
    page.keyboard.press("Escape")
    page.reload()
    expect(page.locator(".unsent .draft")).to_contain_text("It all fits.")
    press(page, "Add your words")
    expect(page.get_by_label("In your own words", exact=True)).to_have_value("It all fits.")
    submit(page)
    expect(latest(page).locator(".narration")).to_have_text("It all fits.")
    expect(page.locator(".unsent")).to_be_hidden()


def test_a_reopened_clock_is_still_secret(visit, legion):
    page = visit(joining(legion))
    press(page, "Add a clock")
    fill_in(page, Name="The traitor strikes")
    page.get_by_role("dialog").get_by_label("In secret").check()
    page.keyboard.press("Escape")
    press(page, "Add a clock")
    submit(page)
    assert [(card["name"], card["secret"]) for card in legion.read("/dossier")["items"]] == [
        ("The traitor strikes", True)
    ]


def test_a_fortune_roll_has_one_tick_and_keeps_it_when_the_box_has_lost_it(visit, legion):
    page = visit(joining(legion))
    page.get_by_label("In secret").check()
    press(page, "Fortune roll")
    expect(page.get_by_label("In secret")).to_have_count(1)
    page.locator("[name=pool]").fill("2")
    page.locator("[name=question]").fill("Is the captain lying?")
    page.keyboard.press("Escape")
    page.get_by_label("In secret").uncheck()
    press(page, "Fortune roll")
    expect(page.get_by_label("In secret")).to_be_checked()
    submit(page)
    assert last_entry(legion)["secret"]["request"]["question"] == "Is the captain lying?"


def test_secret_words_never_go_with_an_open_move(visit, game):
    page = visit(joining(game))
    box(page).fill("I mean to betray them.")
    page.get_by_label("In secret").check()
    press(page, "Reflect")
    press(page, "Play it in the open")
    assert (last_entry(game)["kind"], last_entry(game)["note"]) == ("reflect", None)
    expect(box(page)).to_have_value("I mean to betray them.")


def test_words_under_a_card_that_becomes_public_are_not_sent_unasked(visit, game):
    game.do("/dossier", kind="person", name="The traitor", secret=True)
    page = visit(joining(game))
    box(page).fill("It was Pell.")
    page.locator(".composer summary").click()
    page.get_by_label("The traitor (secret)").check()
    game.do("/dossier/1", "DELETE")
    expect(page.locator(".changed")).to_contain_text("everyone would see them")
    press(page, "Keep as a note")
    expect(page.locator(".trouble p")).to_contain_text("Say first whether to keep your changes")
    assert game.read("/log", kind="note")["items"] == []


def test_an_open_form_follows_the_game_asks_and_sends_only_what_was_changed(visit, game):
    game.do("/dossier", kind="person", name="Pell", text="A clerk.")
    page = visit(joining(game))
    turn_to(page, "Board")
    press(page, "Edit Pell")
    fill_in(page, Name="Mr. Pell")
    game.do("/dossier/1", "PATCH", text="The traitor.", secret=True)
    expect(page.get_by_label("What you know")).to_have_value("The traitor.")
    press(page, "Keep my changes")
    submit(page)
    assert last_entry(game)["secret"]["request"] == {"card": 1, "name": "Mr. Pell"}


@pytest.mark.parametrize(("answer", "items"), [("Discard my changes", ["A lamp"]), ("Keep my changes", ["Rope"])])
def test_abandoned_words_overwrite_a_players_only_if_asked_to(visit, legion, answer, items):
    page = visit(joining(legion))
    press(page, "Edit Vey")
    page.locator("[name=items]").fill("Rope")
    go_back(page)
    legion.invite("player", characters=[1]).do("/characters/1", "PATCH", items=["A lamp"])
    expect(page.locator(".soldier").first).to_contain_text("A lamp")
    press(page, "Edit Vey")
    start_roll(page)
    expect(page.locator(".changed")).to_contain_text("is now “A lamp”")
    press(page, answer)
    fill_in(page, Stress=3)
    submit(page)
    vey = legion.state["characters"][0]
    assert (vey["items"], vey["stress"]) == (items, 3)


def test_judging_again_opens_on_the_present_terms_and_can_change_or_clear_each(visit, legion):
    legion.do("/moves/declare", character=1, action="skirmish", goal="Hold")
    terms = {"position": "desperate", "effect": "great", "against": {"threat": 4}, "clock": 1, "potency": True}
    legion.do("/moves/judge", attempt=1, ignore_harm=[1], **terms)
    page = visit(joining(legion))
    expect(page.get_by_role("button", name="Judge")).to_have_count(1)
    press(page, "Judge again")
    expect(page.locator("form summary")).to_contain_text("+1 effect")
    page.locator("[name=position]").select_option("controlled")
    page.locator("[name='against.threat']").fill("")
    page.locator("[name=clock]").select_option("")
    page.locator("form summary").click()
    page.locator("[name=potency]").uncheck()
    submit(page)
    judged = legion.state["attempts"][0]["terms"]
    expected = {"position": "controlled", "effect": "great", "against": None, "clock": None, "potency": False}
    assert {name: judged[name] for name in expected} == expected
    assert judged["ignore_harm"] == [1]


def test_terms_that_change_under_an_open_roll_are_asked_about(visit, legion):
    legion.do("/moves/declare", character=1, action="skirmish", goal="Hold")
    legion.do("/moves/judge", attempt=1, position="controlled")
    page = visit(joining(legion.invite("player", characters=[1])))
    press(page, "Roll it")
    legion.do("/moves/judge", attempt=1, position="desperate")
    expect(page.locator(".changed")).to_be_visible()
    start_roll(page)
    assert last_entry(legion)["kind"] == "judge"


def test_each_tab_has_its_own_words_and_can_take_up_the_others(visit, game):
    first = visit(joining(game))
    box(first).fill("Half a thought")
    second = first.context.new_page()
    second.goto(first.url)
    box(second).fill("Another thought")
    press(second, "Keep as a note")
    first.reload()
    expect(box(first)).to_have_value("Half a thought")
    second.locator(".unsent").get_by_role("button", name="Open").click()
    expect(box(second)).to_have_value("Half a thought")
    expect(box(first)).to_have_value("")


def test_a_long_paste_is_kept_whole_and_says_how_much_is_too_much(visit, game):
    page = visit(joining(game))
    box(page).focus()
    page.keyboard.insert_text("a" * 10_050)
    expect(page.locator(".composer")).to_contain_text("50 characters over the limit")
    press(page, "Keep as a note")
    assert (len(box(page).input_value()), game.state["version"]) == (10_050, 1)


def test_a_refused_form_comes_back_whole_and_its_error_goes_with_the_next_press(visit, game):
    page = visit(joining(game), failing_requests=True)
    box(page).fill("For the door.")
    page.get_by_label("In secret").check()
    press(page, "Roll any dice")
    page.locator("[name=expression]").fill("2d6*3")
    start_roll(page)
    expect(page.locator(".trouble p")).to_be_visible()
    expect(page.locator("[name=expression]")).to_have_value("2d6*3")
    expect(box(page)).to_have_value("For the door.")
    page.locator("[name=expression]").fill("2d6")
    submit(page)
    expect(page.locator(".trouble p")).to_have_count(0)
    assert last_entry(game)["secret"]["note"] == "For the door."


def test_a_move_that_is_being_typed_in_outlasts_anothers_play(visit, game):
    page = visit(joining(game))
    press(page, "Sign a Contract")
    page.locator("[name=task]").press_sequentially("Find my sis")
    game.do("/moves/face-danger", dice={"d6": [4, 1, 1]})
    expect(page.locator(".trouble p")).to_contain_text("cannot be sent now")
    page.keyboard.type("ter")
    go_back(page)
    expect(page.locator(".unsent .draft .narration")).to_have_text("Find my sister")


def test_a_move_asks_before_it_loses_the_secret_card_that_went_with_a_note(visit, game):
    game.do("/dossier", kind="person", name="The traitor", secret=True)
    page = visit(joining(game))
    box(page).fill("It was Pell.")
    page.locator(".composer summary").click()
    page.get_by_label("The traitor (secret)").check()
    press(page, "Ask the Devil: spark an idea")
    page.locator("[name=question]").fill("Who pays Pell?")
    press(page, "Keep as a note")
    expect(page.locator("form .changed")).to_contain_text("everyone would see them")
