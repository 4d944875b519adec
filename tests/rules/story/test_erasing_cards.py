"""Tests what an erasure does to cards, and to what is filed under them."""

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
    assert game.card(1)["text"] == "Dead"
    assert game.entry(edit)["card"]["text"] == ""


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


def test_a_card_that_was_drawn_and_removed_leaves_no_name_behind(game):
    player = game.invite("player")
    player.play("add-card", kind="person", name="Xyzzy", text="Plugh")
    drawn = game.play("draw-card")
    game.play("remove-card", 1)
    player.play("erase", actor=player.seat)
    assert "Xyzzy" not in game.stored_text
    assert "Plugh" not in game.stored_text
    assert game.entry(drawn["seq"])["dice"] == drawn["dice"]


def test_the_owner_takes_a_card_whole_with_everyones_words_on_it(game):
    game.invite("player").play("add-card", kind="person", name="Xyzzy")
    game.invite("player").play("edit-card", 1, text="Plugh")
    game.play("add-card", kind="person", name="Pell")
    game.play("erase", card=1)
    assert [card["name"] for card in game.cards()] == ["Pell"]
    assert "Xyzzy" not in game.stored_text
    assert "Plugh" not in game.stored_text


def test_a_player_takes_from_anothers_card_only_their_own_words_and_notes(game):
    player = game.invite("player")
    game.play("add-card", kind="person", name="Pell")
    player.play("edit-card", 1, text="Xyzzy")
    player.play("note", text="Xyzzy too", about=[1])
    game.play("note", text="Mine", about=[1])
    player.play("erase", card=1)
    assert game.card(1)["name"] == "Pell"
    assert "Xyzzy" not in game.stored_text
    assert "Mine" in game.journal()


def test_every_version_of_a_note_goes_with_the_card_that_it_is_filed_under(game):
    game.play("add-card", kind="person", name="Pell")
    seq = game.play("note", text="Xyzzy")["seq"]
    game.play("rewrite", seq, text="Plugh", about=[1])
    game.play("erase", card=1)
    assert "Xyzzy" not in game.stored_text
    assert "Plugh" not in game.stored_text


def test_a_card_goes_whole_though_its_filer_gave_it_a_clock_that_another_has_left_alone(game):
    player = game.invite("player")
    filing = player.play("add-card", kind="clue", name="Xyzzy", clock={"segments": 4})["seq"]
    game.play("edit-card", 1, status="closed")
    player.play("erase", entries=[filing])
    assert game.cards() == []


def test_all_of_a_persons_many_cards_go(game):
    player = game.invite("player")
    for _ in range(51):
        player.play("add-card", kind="clue", name="Xyzzy")
    assert player.preview_erasure(actor=player.seat)["cards"] == list(range(1, 52))
    player.play("erase", actor=player.seat)
    assert game.cards() == []


@pytest.mark.parametrize("edit", [{"clock": {"segments": 4}}, {"secret": True}])
def test_anothers_stake_in_a_card_lasts_through_later_edits(game, edit):
    player = game.invite("player")
    filing = player.play("add-card", kind="clue", name="Xyzzy")["seq"]
    game.play("edit-card", 1, **edit)
    game.play("edit-card", 1, secret=False, clock=None)
    player.play("erase", entries=[filing])
    assert game.card(1)["name"] == ERASED


def test_a_card_that_another_once_wrote_on_stays_though_their_words_were_replaced(game):
    player = game.invite("player")
    player.play("add-card", kind="clue", name="Xyzzy")
    game.play("edit-card", 1, text="Mine")
    player.play("edit-card", 1, text="Plugh")
    player.play("erase", card=1)
    assert game.card(1)["name"] == ERASED
    assert game.card(1)["text"] == ""
    assert "Mine" in game.stored_text


def test_a_card_goes_whole_with_its_filing_and_so_do_its_filers_later_words(game):
    filing = game.play("add-card", kind="clue", name="Xyzzy", secret=True)["seq"]
    game.play("edit-card", 1, text="Plugh")
    game.play("edit-card", 1, text="Later")
    game.play("erase", entries=[filing])
    assert game.cards() == []
    assert "Plugh" not in game.stored_text


def test_a_preview_lists_the_entries_that_would_be_told_without_a_cards_name(game):
    player = game.invite("player")
    filing = game.play("add-card", kind="clue", name="A key")["seq"]
    rename = player.play("edit-card", 1, name="Xyzzy")["seq"]
    preview = player.preview_erasure(entries=[rename])
    assert preview["entries"] == [filing, rename]
    assert preview["still_in"] == {"entries": [], "cards": []}
