"""Undoing, restoring and erasing. Words stay with what they were typed for."""

from playwright.sync_api import expect

from tests.browser.clicks import box, go_back, joining, last_entry, latest, press, submit, turn_to, undo


def out_of_the_story(page):
    turn_to(page, "Table")
    return page.locator("section.panel", has_text="Out of the story")


def test_undo_moves_no_words_and_redo_repeats_none(visit, game):
    play = game.do("/moves/reflect", note="Red string.", dice={"d6": [6, 1, 1, 1]})
    game.do("/notes", text="It all fits.", follows=play["seq"])
    page = visit(joining(game))
    undo(page)
    expect(page.locator(".story .undone .narration s")).to_have_text(["Red string.", "It all fits."])
    expect(box(page)).to_have_value("")
    press(page, "Put it back")
    press(page, "Consult it")
    assert last_entry(game)["note"] is None


def test_playing_it_again_brings_back_the_foe_the_rank_and_the_secrecy(visit, game):
    game.do("/dossier", kind="person", name="The traitor", secret=True)
    fight = {"foe": "A thug", "rank": "troublesome", "note": "Pell sent him.", "about": [1]}
    game.do("/moves/get-bloody", dice={"d6": [1, 1, 1, 1]}, **fight)
    page = visit(joining(game))
    undo(page)
    press(page, "Play it again")
    go_back(page)
    press(page, "Play it again")
    expect(page.locator(".unsent")).to_be_hidden()
    submit(page)
    entry = last_entry(game)
    assert (entry["request"]["foe"], entry["request"]["rank"]) == ("A thug", "troublesome")
    assert (entry["note"], entry["secret"]["note"]) == (None, "Pell sent him.")


def test_all_that_is_out_of_the_story_is_in_one_place_to_restore_or_erase(visit, game):
    player = game.invite("player")
    player.do("/moves/ask-the-devil", question="Is he lying?")
    player.do("/undo")
    note = player.do("/notes", text="A false start.")
    player.do(f"/notes/{note['seq']}", "DELETE")
    player.do("/dossier", kind="person", name="Mr. Pell", text="A clerk.")
    game.do("/dossier", kind="place", name="The archive")
    page = visit(joining(player))
    turn_to(page, "Board")
    expect(page.get_by_role("button", name="Remove Mr. Pell")).to_be_visible()
    expect(page.get_by_role("button", name="Remove The archive")).to_have_count(0)
    press(page, "Remove Mr. Pell")
    press(page, "Remove it")
    outtakes = out_of_the_story(page).locator("li")
    expect(outtakes).to_contain_text(["Mr. Pell: A clerk.", "A false start.", "Is he lying?"])
    press(page, "Put it up again")
    submit(page)
    assert [card["text"] for card in game.read("/dossier", q="Pell")["items"]] == ["A clerk."]
    outtakes.last.get_by_role("button", name="Erase").click()
    press(page, "Erase it")
    assert "Is he lying?" not in game.send("GET", "/export").text


def test_a_task_is_erased_after_a_preview_that_offers_where_it_still_stands(visit, game):
    game.do("/moves/sign-a-contract", task="Find Zoe Marsh", dice={"d6": [6, 1]})
    page = visit(joining(game))
    expect(latest(page)).to_contain_text("Find Zoe Marsh")
    game.do("/notes", text="I had to Find Zoe Marsh, and fast.")
    expect(page.get_by_role("status")).to_contain_text("Zoe")
    press(page, "Erase what was typed")
    expect(page.get_by_role("list", name="What goes")).to_have_text("Find Zoe Marsh")
    assert game.state["contracts"][0]["task"] == "Find Zoe Marsh"
    page.get_by_label("Then also erase").check()
    press(page, "Erase it")
    expect(page.get_by_role("list", name="What goes")).to_contain_text("and fast")
    press(page, "Erase it")
    expect(page.locator("body")).not_to_contain_text("Zoe")
    assert "Zoe" not in game.send("GET", "/export").text


def test_a_title_can_be_erased(visit, game):
    game.do("", "PATCH", title="Zoe's last job")
    page = visit(joining(game))
    turn_to(page, "Table")
    press(page, "Erase the game's titles")
    press(page, "Erase it")
    assert "Zoe" not in game.send("GET", "/export").text


def test_a_play_is_filed_without_new_words(visit, game):
    game.do("/dossier", kind="person", name="Mr. Pell")
    game.do("/moves/reflect", dice={"d6": [6, 1, 1, 1]})
    page = visit(joining(game))
    press(page, "File it")
    page.get_by_role("dialog").get_by_label("Mr. Pell").check()
    submit(page)
    assert game.read("/passages")["items"][-1]["about"] == [1]


def test_putting_a_play_back_drops_the_copy_of_its_words(visit, game):
    game.do("/moves/get-bloody", foe="A thug", note="I swing first.", dice={"d6": [6, 1, 1, 1]})
    page = visit(joining(game))
    undo(page)
    press(page, "Play it again")
    expect(box(page)).to_have_value("I swing first.")
    press(page, "Put it back")
    expect(box(page)).to_have_value("")
    expect(page.locator("form")).to_have_count(0)
    expect(page.locator(".unsent")).to_be_hidden()


def test_erasing_the_game_leads_to_the_lobby_and_leaves_others_their_unsent_words(visit, game):
    player = visit(joining(game.invite("player")), failing_requests=True)
    box(player).fill("I was about to say.")
    owner = visit(joining(game), failing_requests=True)
    turn_to(owner, "Table")
    press(owner, "Erase this game")
    press(owner, "Erase it")
    expect(owner.get_by_role("button", name="Sit down")).to_be_visible()
    expect(player.locator(".lobby .narration")).to_have_text("I was about to say.")
