from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.clicks import fill_in, joining, latest, press, submit, turn_to


def test_the_board_takes_answers_and_oracles_and_keeps_secrets(visit, game):
    game.do("/dossier", kind="person", name="The traitor", secret=True, clock={"segments": 4})
    game.do("/moves/gather-information", dice={"d6": [6, 1, 1], "d100": [12]})
    page = visit(joining(game))
    press(page, "Answer it")
    fill_in(page, Name="Mr. Pell")
    page.get_by_role("dialog").get_by_label("The traitor").check()
    submit(page)
    expect(page.locator(".story .words")).to_contain_text("Mr. Pell")
    press(page, "Consult it")
    press(page, "Put it on the board")
    turn_to(page, "Board")
    expect(page.locator(".card")).to_have_count(3)
    expect(page.locator(".card.secret")).to_contain_text("→ Mr. Pell")
    press(page, "Tick")
    expect(page.get_by_role("img", name="Clock: 1 of 4")).to_be_visible()
    game.do("/notes", text="He lied.", about=[2])
    page.locator('[data-key="card 2"]').get_by_role("button", name="History").click()
    expect(page.get_by_role("dialog")).to_contain_text("He lied.")
    guest = visit(joining(game.invite("spectator")))
    turn_to(guest, "Board")
    expect(guest.locator(".card")).to_have_count(2)
    expect(guest.locator("body")).not_to_contain_text("The traitor")


def test_chapters_search_the_recap_and_the_journals_link(visit, game):
    game.do("/notes", text="Rain *on* the glass.")
    page = visit(joining(game))
    page.get_by_label("Tell it in your own words").fill("The archive")
    press(page, "Make it a chapter")
    expect(latest(page).get_by_role("heading")).to_have_text("The archive")
    page.get_by_label("Search the story").fill("RAIN")
    expect(page.locator(".story li:visible .narration")).to_have_text(["Rain *on* the glass."])
    page.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=1))
    page.reload()
    expect(page.get_by_label("The recap")).to_contain_text("Rain *on* the glass.")
    turn_to(page, "Table")
    press(page, "Share the journal")
    assert "The archive" in game.client.get(page.get_by_label("The link", exact=True).input_value()).text


def test_house_rules_the_seed_and_a_contracts_wording(visit, game):
    game.do("/moves/sign-a-contract", task="Find hmi", dice={"d6": [6, 1]})
    page = visit(joining(game))
    press(page, "Reword")
    fill_in(page, The_task="Find him")
    submit(page)
    turn_to(page, "Table")
    press(page, "Change the title or the rules")
    page.get_by_label("Entered dice").select_option("nobody")
    submit(page)
    expect(page.get_by_label("Roll real dice")).to_be_hidden()
    press(page, "Reveal the seed")
    submit(page)
    expect(page.locator(".notice")).to_contain_text("The seed was")
    assert game.state["contracts"][0]["task"] == "Find him"


def test_a_table_file_is_shown_before_it_is_saved(visit, game):
    page = visit(joining(game))
    turn_to(page, "Oracles")
    file = {"name": "Night.csv", "mimeType": "text/csv", "buffer": b"2d6,Result\n2-6,Rain\n7-12,Fog\n"}
    page.get_by_label("Drop a file").set_input_files(file)
    expect(page.get_by_role("row", name="Rain")).to_contain_text("42%")
    assert game.read("/tables")["items"] == []
    submit(page)
    page.get_by_role("combobox", name="Oracle").select_option(label="Night")
    press(page, "Consult it")
    expect(latest(page)).to_contain_text("Night (")


def test_a_search_tells_apart_cards_whose_names_differ_by_a_vowel_sign(visit, game):
    for name in ("राम", "रोम"):
        game.do("/dossier", kind="person", name=name)
    page = visit(joining(game))
    page.get_by_label("Search the story").fill("राम")
    expect(page.locator(".story .row", has_text="On the board:").get_by_role("button")).to_have_text(["राम"])


def test_the_board_finds_what_the_server_finds(visit, game):
    game.do("/dossier", kind="person", name="Zoë O’Dowd", text="A night clerk.")
    game.do("/dossier", kind="place", name="The archive")
    page = visit(joining(game))
    turn_to(page, "Board")
    for words in ("zoe", "O'Dowd", "clerk zoe"):
        page.get_by_label("Search the board").fill("zebra")
        expect(page.get_by_text("No card has “zebra”.")).to_be_visible()
        page.get_by_label("Search the board").fill(words)
        expect(page.locator(".card h3")).to_have_text(["Zoë O’Dowd"])
