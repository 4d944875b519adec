"""Tests the recap, which is the page that says where a game stands."""

import re

import pytest


def test_the_recap_says_where_things_stand(game):
    for name in ("Pell", "Gull", "Solved", *(f"Extra {n}" for n in range(12))):
        game.play("add-card", kind="person", name=name, status="closed" if name == "Solved" else "open")
    game.play("add-card", kind="clue", name="The mole", secret=True)
    game.put_at_stake("Find her")
    game.play("rewrite", game.ask(about=[1, 3])["seq"], text="Written afterwards")
    game.ask(note="Taken back")
    game.play("undo")
    game.open_choice()
    for _ in range(15):
        game.play("reveal")
    recap = game.recap()
    for part in ("Pell", "card 1", "The mole", "Find her", "Written afterwards", "What comes next"):
        assert part in recap
    assert not any(part in recap for part in ("Gull", "Solved", "Taken back"))
    assert "The mole" not in game.invite("player").recap()


@pytest.mark.parametrize("pinned", [False, True])
def test_a_recap_is_at_most_6000_characters_whatever_is_in_the_game(game, pinned):
    name = "<" * 200
    text = "*<" * 5000
    game.play("settings", title=name)
    for _ in range(14):
        game.play("add-card", kind="person", name=name, text=text, pinned=pinned)
        game.put_at_stake("<" * 1000)
        game.ask(note=text, question=text[:1000])
    game.open_choice()
    recap = game.recap()
    assert len(recap) <= 6000
    assert "Lately" in recap
    assert "What comes next" in recap


def read_section(game, heading):
    return game.recap().split(f"## {heading}\n\n")[1].split("\n\n## ")[0].strip()


def test_the_recap_lists_the_ten_cards_last_touched_and_the_latest_first(game):
    for number in range(1, 12):
        game.play("add-card", kind="clue", name=f"Clue {number}")
    game.play("edit-card", 1, text="A key", clock={"segments": 4, "filled": 1}, secret=True)
    game.play("note", text="It fits", about=[5])
    for reader in (game, game.import_copy()):
        lines = read_section(reader, "From the dossier").splitlines()
        assert lines[:2] == ["- **Clue 5** (clue, card 5)", "- **Clue 1** (secret clue, card 1, 1 of 4): A key"]
        assert len(lines) == 11
        assert lines[2] == "- **Clue 11** (clue, card 11)"
        assert lines[-2:] == ["- **Clue 3** (clue, card 3)", "- …and 1 more: 1 clue"]


def list_names(game):
    return re.findall(r"^- \*\*(.+?)\*\*", read_section(game, "From the dossier"), re.MULTILINE)


def test_pinned_cards_and_then_open_threads_outlast_any_number_of_bartenders(game):
    game.play("add-card", kind="person", name="The sister", status="closed", pinned=True)
    game.play("add-card", kind="thread", name="The main plot")
    game.play("add-card", kind="thread", name="The twist", secret=True)
    game.play("add-card", kind="thread", name="Solved", status="closed")
    for number in range(4):
        game.play("add-card", kind="place", name=f"Bar {number}")
    for number in range(22):
        game.play("add-card", kind="person", name=f"Bartender {number}")
    bartenders = [f"Bartender {number}" for number in range(21, 11, -1)]
    assert list_names(game) == ["The sister", "The twist", "The main plot", *bartenders]
    assert read_section(game, "From the dossier").endswith("- …and 17 more: 12 people, 4 places, 1 thread")

    game.play("note", text="It goes deeper.", about=[2])
    game.play("edit-card", 1, pinned=False)
    assert list_names(game)[:3] == ["The main plot", "The twist", "Bartender 21"]


def test_a_secret_card_is_neither_listed_nor_counted_for_a_player(game):
    player = game.invite("player")
    for number in range(11):
        game.play("add-card", kind="person", name=f"Bartender {number}")
    before = read_section(player, "From the dossier")
    game.play("add-card", kind="thread", name="The twist", secret=True, pinned=True)
    game.play("add-card", kind="clue", name="Burnt", secret=True, status="closed")
    assert read_section(player, "From the dossier") == before


def test_a_pinned_card_has_600_characters_of_its_text_and_any_player_may_pin_one(game):
    game.play("add-card", kind="thread", name="So far", text="a" * 599 + "z")
    game.play("add-card", kind="thread", name="Longer", text="b" * 601, pinned=True)
    assert "a" * 110 not in game.recap()
    assert game.invite("player").play("edit-card", 1, pinned=True)["summary"] == "So far: it is pinned."
    assert "a" * 599 + "z" in game.recap()
    assert ": " + "b" * 599 + "…" in game.recap()
    assert [card["id"] for card in game.import_copy().cards(pinned=True)] == [1, 2]
    assert game.cards(pinned=False) == []


def test_many_pinned_cards_give_up_text_before_any_is_left_out(game):
    for number in range(20):
        game.play("add-card", kind="thread", name=f"Plot {number}", text="word " * 500, pinned=True)
        game.play("note", text=f"Note {number} " + "x" * 1000)
    assert len(list_names(game)) == 20
    assert "Note 19" in game.recap()
    assert len(game.recap()) <= 6000


def test_a_dossier_of_closed_cards_is_only_counted(game):
    game.play("add-card", kind="clue", name="Solved", status="closed")
    assert read_section(game, "From the dossier") == "- 1 closed card: 1 clue"


def test_the_recap_tells_the_last_twelve_passages_in_order_and_passes_over_bookkeeping(game):
    for number in range(13):
        game.play("note", text=f"Note {number}")
        game.play("add-card", kind="clue", name="A clue")
    assert read_section(game, "Lately").split("\n\n") == [f"Note {number}" for number in range(1, 13)]


def test_a_recap_that_has_no_room_for_all_keeps_the_latest_and_counts_the_rest(game):
    for number in range(12):
        game.put_at_stake(f"Job {number} " + "x" * 150)
        game.play("note", text=f"Note {number} " + "x" * 1000)
        game.play("note", text="x" * 1000)
    *shown, more = read_section(game, "At stake").splitlines()
    assert more == f"- …and {12 - len(shown)} more"
    assert "Note 11" in read_section(game, "Lately")


def test_the_recap_has_the_title_and_puts_chapters_under_its_own_headings(game):
    game.play("settings", title="The Lantern Job")
    game.play("note", text="The fall", chapter=True)
    game.play("note", text="Psst", secret=True)
    assert game.recap().startswith("# The Lantern Job\n")
    assert "\n\n### The fall\n\n*In secret:* Psst" in game.recap()
    assert "dossier" not in game.recap()
