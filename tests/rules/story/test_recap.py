"""Tests the recap, which is the page that says where a game stands."""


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


def test_a_recap_is_at_most_6000_characters_whatever_is_in_the_game(game):
    name = "<" * 200
    text = "*<" * 5000
    game.play("settings", title=name)
    for _ in range(14):
        game.play("add-card", kind="person", name=name, text=text)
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
        assert len(lines) == 10
        assert lines[2] == "- **Clue 11** (clue, card 11)"
        assert lines[-1] == "- **Clue 3** (clue, card 3)"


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
