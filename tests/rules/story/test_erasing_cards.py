"""What an erasure does to cards, and to what is filed under them."""

import pytest

ERASED = "[erased]"


@pytest.mark.parametrize("by", ["actor", "card", "entries"])
def test_a_card_that_the_game_master_has_made_a_secret_plot_outlives_its_filers_words(game, by):
    player = game.invite("player")
    filing = player.play("add-card", kind="person", name="Xyzzy", text="Xyzzy too")["seq"]
    game.play("edit-card", 1, secret=True, text="He is the mole")
    body = {by: {"actor": player.seat, "card": 1, "entries": [filing]}[by]}
    assert player.preview_erasure(**body) == {
        "entries": [],
        "cards": [],
        "texts": [],
        "still_in": {"entries": [], "cards": []},
    }
    player.play("erase", **body)
    assert game.card(1).items() >= {"name": ERASED, "text": "He is the mole", "secret": True}.items()
    assert "Xyzzy" not in game.stored_text


@pytest.mark.parametrize(
    ("edit", "is_kept"),
    [({"clock": {"segments": 4}}, True), ({"text": "Mine"}, True), ({"status": "closed", "name": "Xyzzy"}, False)],
)
def test_a_filed_card_goes_whole_unless_someone_else_has_a_stake_in_it(game, edit, is_kept):
    player = game.invite("player")
    player.play("add-card", kind="person", name="Xyzzy")
    game.play("edit-card", 1, **edit)
    game.play("note", text="Filed under it", about=[1])
    assert player.preview_erasure(card=1)["cards"] == ([] if is_kept else [1])
    player.play("erase", card=1)
    assert [card["name"] for card in game.cards()] == [ERASED] * is_kept
    assert "Filed under it" in game.journal()


def test_by_card_only_the_narration_filed_under_it_goes(game):
    for name in ("A", "B"):
        game.play("add-card", kind="clue", name=name)
    first = game.play("note", text="Xyzzy", about=[1])["seq"]
    game.play("note", text="Only under B", about=[2], follows=first)
    game.ask(question="Is it locked?", note="Xyzzy", about=[1])
    game.play("erase", card=1)
    journal = game.journal()
    assert [words in journal for words in ("Xyzzy", "Only under B", "Is it locked?")] == [False, True, True]


def test_the_same_phrase_typed_by_someone_else_is_theirs(game):
    player = game.invite("player")
    game.play("add-card", kind="person", name="Pell")
    edit = player.play("edit-card", 1, text="Dead")["seq"]
    for text in ("Missing", "Dead"):
        last = game.play("edit-card", 1, text=text)["seq"]
    assert player.preview_erasure(entries=[edit])["still_in"] == {"entries": [last], "cards": [1]}
    player.play("erase", entries=[edit])
    assert (game.card(1)["text"], game.entry(edit)["card"]["text"]) == ("Dead", "")


def test_erasing_a_narration_does_not_show_a_cards_earlier_text(game):
    filing = game.play("add-card", kind="person", name="Pell", text="The mole", note="Xyzzy")["seq"]
    game.play("edit-card", 1, text="A clerk")
    game.play("erase", notes=[filing])
    assert "The mole" not in str(game.invite("spectator").log())


def test_a_person_goes_with_their_label_and_their_cards(game):
    player = game.invite("player", label="Xyzzy Jones")
    game.play("add-card", kind="place", name="The docks", text="Wet")
    player.play("add-card", kind="person", name="Xyzzy's friend")
    player.play("edit-card", 1, text="Xyzzy was here")
    game.play("edit-card", 1, status="closed")
    game.play("note", text="Mine", about=[2])
    game.play("erase", actor=player.seat)
    assert "Xyzzy" not in game.stored_text
    assert [(card["name"], card["text"]) for card in game.cards()] == [("The docks", "")]
    assert "Mine" in game.journal()


def test_a_rename_is_its_authors_in_a_players_export_too(game):
    renamer = game.invite("player")
    game.play("add-card", kind="person", name="Pell")
    renamer.play("edit-card", 1, name="Xyzzy")
    copy = game.invite("player").import_copy()
    copy.play("erase", actor=renamer.seat)
    assert "Xyzzy" not in copy.stored_text


def test_erasing_the_owners_refiling_of_a_note_leaves_its_authors_words(game):
    game.play("add-card", kind="person", name="Pell")
    seq = game.invite("player").play("note", text="He sweats")["seq"]
    game.play("erase", entries=[game.play("rewrite", seq, about=[1])["seq"]])
    assert "He sweats" in game.journal()


def test_a_whisper_does_not_show_others_that_it_went_with_a_card(game):
    spectator = game.invite("spectator")
    game.play("add-card", kind="person", name="Pell")
    seq = game.play("note", text="Psst", secret=True, about=[1])["seq"]
    game.play("erase", card=1)
    assert [seat.entry(seq)["erased"] for seat in (game, spectator)] == [True, False]
