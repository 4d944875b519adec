"""Tests searching the log and the passages."""

from tests.rules.games import refused


def find_seqs(game, q="", **filters):
    return [entry["seq"] for entry in game.log(q, **filters)]


def test_the_log_is_filtered_by_kind_by_card_and_by_what_is_undone(game):
    game.play("add-card", kind="person", name="Pell")
    notes = [game.play("note", text=f"Note {n}", about=[1] * (n % 2))["seq"] for n in range(5)]
    undone = game.ask()["seq"]
    game.play("undo")
    assert find_seqs(game, kinds=["start", "undo"]) == [1, undone + 1]
    assert find_seqs(game, about=1) == notes[1::2]
    assert set(find_seqs(game)) - set(find_seqs(game, withdrawn=False)) == {undone}
    assert game.entry(undone) == game.log()[undone - 1]
    refused("not-found", game.entry, undone + 2)


def test_a_search_finds_text_as_it_now_reads(game):
    note = game.play("note", text="The old lantern")["seq"]
    gone = game.play("note", text="A stray cat")["seq"]
    play = game.ask(question="Is the BISTRÓ open?", note="First draft")["seq"]
    game.play("rewrite", note, text="The new candle")
    game.play("rewrite", play, text="Second thoughts, 100%")
    game.play("remove-note", gone)
    seqs_by_query = {
        q: find_seqs(game, q=q) for q in ("lantern", "CANDLE", "cat", "draft", "thoughts", "bistró", "%", "_")
    }
    assert seqs_by_query == {"CANDLE": [note], "thoughts": [play], "bistró": [play], "%": [play]} | {
        q: [] for q in ("lantern", "cat", "draft", "_")
    }


def test_a_cards_passages_are_found_in_a_script_without_spaces(game):
    game.play("add-card", kind="person", name="田中")
    for text in ("昨日田中さんに会った。", "中田さんは来なかった。"):
        game.play("note", text=text)
    notes = [passage["note"] for passage in game.passages(card=1) if passage["note"]]
    assert notes == ["昨日田中さんに会った。"]


def test_the_log_is_filtered_by_actor(game):
    player = game.invite("player")
    seq = player.play("note", text="Mine")["seq"]
    game.play("note", text="The owner's")
    assert find_seqs(game, actor=player.seat) == [seq]


def test_a_search_finds_a_play_and_not_the_undo_or_the_redo_that_quotes_it(game):
    seq = game.ask(question="Is the lantern lit?")["seq"]
    game.play("undo")
    game.play("redo")
    assert find_seqs(game, "lit lantern") == [seq]
    assert find_seqs(game, "lantern candle") == []


def test_a_search_finds_a_secret_only_for_those_who_see_it(game):
    game.play("add-card", kind="person", name="Pell", secret=True)
    secret_seqs = [game.play("note", text="Xyzzy", secret=True)["seq"], game.ask(question="Xyzzy?", about=[1])["seq"]]
    player = game.invite("player")
    assert find_seqs(game, "xyzzy") == secret_seqs
    assert find_seqs(player, "xyzzy") == []
    assert find_seqs(player, about=1) == []


def test_a_search_goes_on_past_a_rewrite(game):
    game.play("rewrite", game.play("note", text="One")["seq"], text="Two")
    later = game.play("note", text="A lantern")["seq"]
    assert find_seqs(game, "lantern") == [later]


def test_a_cards_history_tells_what_was_filed_from_what_is_guessed(game):
    mister = game.play("add-card", kind="person", name="Mr. Pell")["seq"]
    missus = game.play("add-card", kind="person", name="Mrs. Pell")["seq"]
    his = game.play("note", text="Mr. Pell lies.", about=[1])["seq"]
    hers = game.play("note", text="She knows.", about=[2])["seq"]
    assert [each["seq"] for each in game.passages(card=2, filed=True)] == [missus, hers]
    assert [each["seq"] for each in game.passages(card=2, filed=False)] == [mister, his]


def test_a_search_for_a_cards_name_finds_what_is_filed_under_it_unless_the_card_is_secret(game):
    game.play("add-card", kind="person", name="Mr. Pell")
    filed = game.play("note", text="He has a gun.", about=[1])["seq"]
    game.play("note", text="So does she.")
    player = game.invite("player")
    own = player.play("note", text="I saw the gun too.", about=[1])["seq"]
    assert [each["seq"] for each in player.passages(q="pell gun")] == [filed, own]
    game.play("edit-card", 1, secret=True)
    assert [each["seq"] for each in player.passages(q="gun")] == [own]
    assert player.passages(q="pell") == []
