"""The page that says where a game stands."""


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
    assert ("Lately" in recap, "What comes next" in recap) == (True, True)
