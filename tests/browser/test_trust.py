"""Each kind of fault that costs a player words or trust."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import fill_in, joining, latest, press, start_roll, submit, turn_to

LONG = "The rain had been at it for days, and the gutters had given up. " * 10


def test_typed_words_outlast_escape_a_reload_and_an_undo(visit, game):
    game.do("/moves/reflect", note="Red string.", dice={"d6": [6, 1, 1, 1]})
    page = visit(joining(game))
    press(page, "Add your words")
    fill_in(page, In_your_own_words="It all fits.")
    page.keyboard.press("Escape")
    page.reload()
    press(page, "Add your words")
    expect(page.get_by_label("In your own words", exact=True)).to_have_value("It all fits.")
    submit(page)
    expect(latest(page).locator(".narration")).to_have_text(["Red string.", "It all fits."])
    page.get_by_role("button", name="Undo", exact=True).click()
    press(page, "Undo it")
    expect(page.get_by_label("Tell it in your own words")).to_have_value("Red string.\n\nIt all fits.")


def test_an_answer_is_told_after_its_roll_and_filed_under_its_card(visit, game):
    game.do("/moves/gather-information", dice={"d6": [6, 1, 1], "d100": [12]})
    page = visit(joining(game))
    press(page, "Answer it")
    fill_in(page, Name="Mr. Pell", What_you_know="He lied.")
    submit(page)
    (after,) = game.read("/passages")["items"][0]["after"]
    assert (after["text"], after["about"]) == ("Mr. Pell: He lied.", [1])


def test_an_open_form_follows_the_game_and_sends_only_what_was_changed(visit, game):
    game.do("/dossier", kind="person", name="Pell", text="A clerk.")
    page = visit(joining(game))
    turn_to(page, "Board")
    press(page, "Edit Pell")
    fill_in(page, Name="Mr. Pell")
    game.do("/dossier/1", "PATCH", text="The traitor.", secret=True)
    expect(page.get_by_label("What you know")).to_have_value("The traitor.")
    submit(page)
    (card,) = game.read("/dossier")["items"]
    assert (card["name"], card["text"], card["secret"]) == ("Mr. Pell", "The traitor.", True)
    turn_to(page, "Recap")
    game.do("/notes", text="North -> south")
    expect(page.get_by_label("The recap")).to_contain_text("North -> south")


def test_a_seat_that_changes_while_its_page_is_open(visit, legion):
    legion.do("/dossier", kind="person", name="The traitor", secret=True)
    seat = legion.send("POST", "/tokens", {"role": "owner"}).json()
    page = visit(joining(legion.through(token=seat["token"])))
    page.get_by_label("Tell it in your own words").fill("Half a thought")
    expect(page.locator("main")).to_contain_text("The traitor")
    legion.send("PATCH", f"/tokens/{seat['id']}", {"role": "player", "characters": []})
    expect(page.get_by_text("You have no soldier yet")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("The traitor")
    legion.send("PATCH", f"/tokens/{seat['id']}", {"characters": [2]})
    press(page, "Edit Osk")
    fill_in(page, **{"Items, one to a line": "Rope\nA lamp"})
    submit(page)
    assert legion.state["characters"][1]["items"] == ["Rope", "A lamp"]
    expect(page.get_by_label("Tell it in your own words")).to_have_value("Half a thought")


def test_one_press_does_one_thing(visit, game):
    game.do("/oracles/mystery")
    page = visit(joining(game))
    press(page, "Pin it to the board")
    expect(page.get_by_role("button", name="Pin it to the board")).to_have_count(0)
    turn_to(page, "Table")
    press(page, "Invite someone")
    page.get_by_role("button", name="Make a link").evaluate("button => { button.click(); button.click(); }")
    for _ in range(2):
        press(page, "Done")
        press(page, "Share the journal")
        expect(page.get_by_label("The link", exact=True)).to_be_visible()
    assert [each["role"] for each in game.read("/tokens")["items"]] == ["owner", "player", "reader"]


def test_nothing_is_offered_that_would_be_refused(visit, game):
    game.do("/moves/reflect", note="The owner's words.", dice={"d6": [6, 1, 1, 1]})
    page = visit(joining(game.invite("player")))
    expect(latest(page).get_by_role("button", name="Add your words")).to_be_visible()
    for name in ("Undo", "Rewrite", "Erase"):
        expect(page.get_by_role("button", name=name, exact=True)).to_have_count(0)
    game.do("/moves/pay-the-price", method="obvious", outcome="A bad fall")
    game.do("/choice", option="lose-health", amount=3)
    expect(latest(page)).to_contain_text("Health 3 → 0")
    expect(page.get_by_role("button", name="Waive")).to_be_hidden()


@pytest.mark.parametrize(("width", "height"), [(390, 720), (375, 553)])
def test_on_a_phone_the_outcome_what_is_due_and_the_sheet_are_in_view(visit, game, legion, width, height):
    def in_view(page, *selectors):
        for selector in selectors:
            expect(page.locator(selector).first).to_be_visible()
            for each in page.locator(selector).all():
                expect(each).to_be_in_viewport(ratio=0.95)
        assert page.evaluate("document.documentElement.scrollHeight") <= height

    always = (".story li:last-child .stamp", ".vitals", ".composer textarea")
    due = "[data-key^=choice], [data-key=devils-bargain]"
    page = visit(joining(game), width=width)
    page.set_viewport_size({"width": width, "height": height})
    game.do("/moves/face-danger", note=LONG, dice={"d6": [4, 1, 1], "d100": [12]})
    in_view(page, *always, due, "[data-key=Undo]", ".story li:last-child .summary")
    assert page.locator(".tabs button").first.bounding_box()["height"] >= 44
    page = visit(joining(legion.invite("player", characters=[1])), width=width)
    page.set_viewport_size({"width": width, "height": height})
    legion.do("/moves/action-roll", character=1, action="skirmish", note=LONG, dice={"d6": [4, 1]})
    in_view(page, *always, "[data-key^=suffer]", "[data-key=resist]")
    expect(page.locator(".vitals")).to_contain_text("Stress 1 of 6")


def test_lists_are_whole_or_say_that_they_are_not(visit, game):
    game.do("/dossier", kind="place", name="The lantern room")
    for number in range(105):
        game.do("/notes", text=f"Lantern {number}")
    page = visit(joining(game))
    press(page, "Earlier pages")
    expect(page.get_by_text("Lantern 0", exact=True)).to_be_attached()
    expect(page.get_by_text("Lantern 5", exact=True)).to_be_in_viewport()
    page.get_by_label("Search the story").fill("lantern")
    expect(page.locator(".story").get_by_role("button", name="The lantern room")).to_be_visible()
    press(page, "There are more")
    expect(page.locator(".story li:visible")).to_have_count(100)
    page.get_by_label("Search the story").fill("zebra")
    expect(page.get_by_text("Nothing in the story has “zebra”.")).to_be_visible()


def test_whispers_any_dice_erasing_and_a_setting_that_lasts(visit, game):
    page, other = visit(joining(game), failing_requests=True), visit(joining(game.invite("player")))
    page.get_by_label("Tell it in your own words").fill("He is lying.")
    press(page, "Whisper it")
    submit(page)
    expect(latest(page)).to_contain_text("secret")
    press(page, "Roll any dice")
    page.locator("[name=expression]").fill("d1+4")
    start_roll(page)
    expect(latest(other).locator(".stamp")).to_have_text("5")
    expect(other.locator("main")).not_to_contain_text("He is lying.")
    page.get_by_role("button", name="Erase", exact=True).click()
    press(page, "Erase it")
    expect(page.locator("section.story")).not_to_contain_text("He is lying.")
    page.get_by_label("Roll real dice").check()
    page.reload()
    expect(page.get_by_label("Roll real dice")).to_be_checked()


def test_a_preview_shows_what_was_skipped_and_a_table_is_left_out_renamed_and_corrected(visit, game):
    page, text = visit(joining(game)), b"# Rain\n1. Wet\n2. Dmap\n\n# Fog\n1. A\n2. B\n\n# Gap\n1. A\n3. B\n"
    turn_to(page, "Oracles")
    page.get_by_label("Drop a file").set_input_files({"name": "sky.md", "mimeType": "text/plain", "buffer": text})
    expect(page.get_by_role("dialog")).to_contain_text("there is a gap")
    page.get_by_label("Keep Fog").uncheck()
    page.locator("[name='name rain']").fill("Showers")
    submit(page)
    page.get_by_text("Showers: 2 rows").click()
    press(page, "Correct row 2")
    fill_in(page, Result="Damp")
    submit(page)
    (table,) = game.read("/tables")["items"]
    assert (table["name"], [row["text"] for row in table["rows"]]) == ("Showers", ["Wet", "Damp"])
    press(page, "Roll on Showers")
    expect(latest(page)).to_contain_text("Showers (")
