"""Tests the dossier's cards, and who may see them."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.games import attempt, refused


def add_card(game, name="Mr. Pell", kind="person", **fields):
    return game.play("add-card", kind=kind, name=name, **fields)


def list_ids(game, **query):
    return [card["id"] for card in game.cards(**query)]


def test_a_card_is_added_edited_and_removed_and_its_id_is_never_reused(game):
    entry = add_card(game, text="Night clerk")
    card = {"id": 1, "kind": "person", "name": "Mr. Pell", "text": "Night clerk", "status": "open"}
    assert entry["card"] == game.card(1) == card | {"links": [], "clock": None, "secret": False, "pinned": False}
    assert add_card(game, "The archive", "Place", links=[1], clock={"segments": 6})["created_id"] == 2
    edit = game.play("edit-card", 2, status="closed", clock={"filled": 2})
    assert "closed" in edit["summary"]
    assert "2 of 6" in edit["summary"]
    assert edit["card"]["links"] == [1]
    assert game.play("edit-card", 2, clock=None)["card"]["clock"] is None
    game.play("remove-card", 1)
    assert game.card(2)["links"] == game.cards()[0]["links"] == []
    game.play("remove-card", 2)
    refused("not-found", game.card, 2)
    assert add_card(game)["created_id"] == 3


def test_wrong_cards_are_refused_and_change_nothing(game):
    add_card(game)
    game.refuses("unknown-card", "add-card", kind="clue", name="x", links=[7])
    game.refuses("invalid-request", "edit-card", 1, clock={"filled": 1})
    game.refuses("invalid-request", "edit-card", 1, links=[1])
    game.refuses("invalid-request", "edit-card", 1, clock={"segments": 4, "filled": 5})
    game.refuses("unknown-card", "note", text="x", about=[2])
    game.refuses("invalid-request", "note", text="x", about=list(range(1, 12)))
    refused("unknown-card", game.ask, about=[1, 2])
    assert game.ask(about=[1])["about"] == [1]


def test_the_dossier_is_filtered_in_any_letter_case(game):
    add_card(game, "Café Noir", "place")
    add_card(game, "Pell", text="Drinks at the CAFÉ", status="closed")
    add_card(game, "Gull")
    assert list_ids(game, q="É") == [1, 2]
    assert list_ids(game, kind="person") == [2, 3]
    assert list_ids(game, status="open", kind="person") == [3]
    assert list_ids(game, q="%") == []


def test_a_draw_is_among_the_open_cards_that_are_not_secret(game):
    game.refuses("nothing-to-draw", "draw-card")
    for fields in ({}, {"secret": True}, {"status": "closed"}, {"kind": "clue"}, {"name": "Gull"}):
        add_card(game, **fields)
    assert [game.play("draw-card", dice={"d3": [face]})["about"] for face in (1, 2, 3)] == [[1], [4], [5]]
    drawn = game.play("draw-card", kind="person", dice={"d2": [2]})
    assert drawn["about"] == [5]
    assert drawn["oracle"]["text"] == "Gull"


def test_undo_passes_over_cards_and_they_leave_a_choice_open(game):
    played = game.open_choice()
    offered = game.next_ids
    add_card(game)
    game.play("draw-card")
    assert game.next_ids == offered
    assert game.play("undo")["undoes"] == played["seq"]
    assert list_ids(game) == [1]


def test_for_anyone_but_the_owner_a_secret_does_not_exist(game):
    player = game.invite("player")
    add_card(game)
    hidden = add_card(game, "The mole", secret=True, about=[1])
    assert hidden["created_id"] == 2
    assert hidden["card"] is None
    assert hidden["request"] == {}
    assert hidden["about"] == []
    add_card(game, "Gull")
    linked = game.play("edit-card", 1, links=[2, 3], about=[2, 3])
    assert linked["card"]["links"] == linked["request"]["links"] == linked["about"] == [3]
    missing = refused("not-found", player.card, 9)["detail"].replace("9", "2")
    assert refused("not-found", player.card, 2)["detail"] == missing
    assert player.refuses("not-found", "edit-card", 2)["detail"] == missing
    assert player.refuses("not-found", "remove-card", 2)["detail"] == missing
    player.refuses("unknown-card", "note", text="x", about=[2])
    player.refuses("forbidden", "add-card", kind="clue", name="x", secret=True)
    narrated = game.play("edit-card", 2, text="x", note="A slip")
    assert narrated["note"] is None
    assert narrated["secret"]["note"] == "A slip"
    assert game.play("rewrite", hidden["seq"], text="A slip")["face_down"]
    assert "A slip" not in str(player.log())
    player.play("edit-card", 1, links=[])
    assert game.card(1)["links"] == [2]
    assert list_ids(game) == [1, 2, 3]
    assert list_ids(player) == [1, 3]
    assert game.play("edit-card", 2, secret=False)["card"]["name"] == "The mole"
    assert player.card(1)["links"] == [2]


def test_an_export_holds_the_cards_that_its_reader_may_see_and_the_counter(game):
    add_card(game)
    add_card(game, "The mole", secret=True, links=[1])
    game.play("edit-card", 1, links=[2])
    for reader in (game, game.invite("player")):
        copy = reader.import_copy()
        assert copy.cards() == reader.cards()
        assert add_card(copy)["created_id"] == 3
    export = game.export()
    for wrong in ({"last_card": 1}, {"dossier": [export["dossier"][0] | {"links": [9]}]}):
        refused("invalid-export", game.import_copy, export | wrong)


def test_a_dossier_holds_1000_cards(game):
    cards = [{"id": n, "kind": "clue", "name": f"Clue {n}"} for n in range(1, 1001)]
    full = game.import_copy(game.export() | {"dossier": cards, "last_card": 1000})
    assert list_ids(full) == list(range(1, 1001))
    full.refuses("game-full", "add-card", kind="clue", name="One more")
    full.play("remove-card", 5)
    assert add_card(full)["created_id"] == 1001


CARD = st.integers(1, 5)
CARDS = st.lists(CARD, unique=True, max_size=3)
STEPS = st.tuples(
    st.sampled_from(["add", "hide", "edit", "link", "remove", "note", "roll", "draw", "undo", "redo"]), CARD, CARDS
)


def take_step(game, secrets, verb, card, cards):
    """Takes one random step, which may be refused. Only a secret card is ever given the word “hush”."""
    words = "hush" if card in secrets else "plain"
    match verb:
        case "hide":
            secrets.add(add_card(game, "hush", "thread", text="hush", secret=True)["created_id"])
        case "add":
            attempt(add_card, game, "plain", "clue", links=cards, about=cards)
        case "edit":
            attempt(game.play, "edit-card", card, name=f"{words} 2", text=words, clock={"segments": 4})
        case "link":
            attempt(game.play, "edit-card", card, links=cards)
        case "remove":
            attempt(game.play, "remove-card", card)
        case "note":
            attempt(game.play, "note", text="plain", about=cards)
        case "roll":
            attempt(game.ask, about=cards)
        case "draw":
            attempt(game.play, "draw-card")
        case _:
            attempt(game.play, verb)


@settings(max_examples=13)
@given(steps=st.lists(STEPS, min_size=8, max_size=20))
def test_no_byte_of_a_secret_reaches_a_player_or_a_spectator(start, steps):
    game = start()
    secrets = {add_card(game, "hush", text="hush", secret=True)["created_id"]}
    for step in steps:
        take_step(game, secrets, *step)
    assert "hush" not in game.journal() + game.journal("story")
    for reader in (game.invite("player"), game.invite("spectator")):
        log = reader.log()
        cards = reader.cards()
        seen = [reader.state, log, reader.log("hush"), cards, reader.cards(q="hush"), reader.recap(), reader.export()]
        seen += [refused("not-found", reader.card, number) for number in secrets]
        seen += [reader.update(entry["seq"]) for entry in log]
        assert "hush" not in json.dumps(seen)
        named = [card["links"] for card in [*cards, *(entry["card"] for entry in log if entry["card"])]]
        named += [entry["about"] + entry["request"].get("links", []) + [entry["request"].get("card")] for entry in log]
        assert not {number for numbers in named for number in numbers} & secrets


def test_a_cards_passage_is_sent_again_once_the_last_of_its_words_is_rewritten(game):
    spectator = game.invite("spectator")
    filed = game.play("add-card", kind="person", name="Pell", text="A clerk", note="He coughs.")["seq"]
    game.play("edit-card", 1, name="Gull")
    seq = game.play("edit-card", 1, text="A fence")["seq"]
    sent = {passage["seq"]: passage for passage in spectator.update(seq)["passages"]}
    assert sent[filed]["has_typed_words"] is False
