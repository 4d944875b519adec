"""The story as it now reads, and how a stream keeps a client's copy of it up to date."""


def told(passage):
    return [passage["note"], *(each["text"] for each in passage["after"])]


def test_notes_follow_a_play_and_leave_the_story_while_it_is_undone(game):
    play = game.ask(note="Before")["seq"]
    game.play("note", text="Elsewhere")
    first = game.play("note", text="After", follows=play)["seq"]
    game.play("note", text="And then", follows=play)
    assert [told(each) for each in game.passages()[-2:]] == [["Before", "After", "And then"], ["Elsewhere"]]
    game.play("undo")
    assert "After" not in game.journal()
    game.play("redo")
    game.play("rewrite", first, text="Later")
    assert told(game.passages()[-2]) == ["Before", "Later", "And then"]


def test_narration_put_on_a_silent_play_comes_first_after_it(game):
    play = game.ask()["seq"]
    follower = game.play("note", text="Second", follows=play)["seq"]
    game.play("rewrite", play, text="First")
    passage = game.passages()[-1]
    assert (passage["note"], [each["seq"] for each in passage["after"]]) == (None, [play, follower])


def test_a_card_finds_what_is_filed_under_it_and_what_names_it(game):
    for name in ("Mr. Pell", "Al", "The Blue Room"):
        game.play("add-card", kind="person", name=name)
    texts = ["Pell said no", "Pell’s hat", "Mr. Gull by the canal", "The door is blue", "Al, at last"]
    for text in texts:
        game.play("note", text=text)
    game.play("note", text="A matchbook", about=[1])
    found = [[each["note"] for each in game.passages(card=card) if each["note"]] for card in (1, 2, 3, 9)]
    assert found == [[*texts[:2], "A matchbook"], [texts[4]], [], []]


def test_a_stream_says_to_read_again_when_over_100_passages_change(game):
    game.play("add-card", kind="person", name="Pell")
    for _ in range(99):
        game.play("note", text="About him", about=[1])
    assert len(game.update(game.play("edit-card", 1, name="Gull")["seq"])["passages"]) == 101
    assert game.update(game.play("edit-card", 1, name="Pell")["seq"])["passages"] is None


def test_a_stream_drops_a_note_that_is_refiled_under_a_secret_card_and_then_says_no_more_of_it(game):
    spectator = game.invite("spectator")
    game.play("add-card", kind="person", name="Pell", secret=True)
    seq = game.play("note", text="He sweats")["seq"]
    game.play("rewrite", seq, text="He sweats", about=[1])
    game.play("rewrite", seq, text="He runs")
    assert [spectator.update(each)["dropped"] for each in (seq + 1, seq + 2)] == [[seq], []]


def test_a_stream_replaces_the_passages_that_are_told_under_an_erased_name(game):
    spectator = game.invite("spectator")
    filing = game.play("add-card", kind="person", name="Pell")["seq"]
    rename = game.play("edit-card", 1, name="Xyzzy")["seq"]
    game.play("erase", entries=[rename])
    event = spectator.update(rename + 1)
    assert [(each["seq"], "Xyzzy" in str(each)) for each in event["passages"]] == [(filing, False), (rename, False)]


def test_an_erasure_does_not_tell_a_stream_which_hidden_notes_it_had_to_do_with(game):
    player = game.invite("player")
    spectator = game.invite("spectator")
    player.play("add-card", kind="person", name="Xyzzy")
    game.play("edit-card", 1, secret=True)
    seq = game.play("note", text="He is the mole", about=[1])["seq"]
    player.play("erase", card=1)
    event = spectator.update(seq + 1)
    assert (event["passages"], event["dropped"]) == ([], [])
