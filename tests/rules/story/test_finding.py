import pytest

from tests.support.games import problem


def seqs(game, **query):
    return [entry["seq"] for entry in game.read("/log", **query)["items"]]


def test_the_log_is_paged_backwards_and_filtered(kind, game):
    game.do("/dossier", kind="person", name="Pell")
    notes = [game.do("/notes", text=f"Note {n}", about=[1] * (n % 2))["seq"] for n in range(5)]
    undone = kind.roll(game)["seq"]
    game.do("/undo")
    first = game.read("/log", order="desc", kind="note", limit=3)
    second = game.read("/log", order="desc", kind="note", limit=2, before=first["next_cursor"])
    assert [entry["seq"] for entry in first["items"] + second["items"]] == notes[::-1]
    assert second["next_cursor"] is None
    assert seqs(game, kind=["start", "undo"]) == [1, undone + 1]
    assert seqs(game, about=1) == notes[1::2]
    assert set(seqs(game)) - set(seqs(game, withdrawn=False)) == {undone}
    assert game.read(f"/log/{undone}") == game.read("/log", after=undone - 1)["items"][0]
    problem(game.send("GET", f"/log/{undone + 2}"), 404)


def test_a_search_finds_text_as_it_now_reads(kind, game):
    note, gone = (game.do("/notes", text=text)["seq"] for text in ("The old lantern", "A stray cat"))
    play = kind.roll(game, question="Is the BISTRÓ open?", note="First draft")["seq"]
    game.do(f"/notes/{note}", "PUT", text="The new candle")
    game.do(f"/notes/{play}", "PUT", text="Second thoughts, 100%")
    game.do(f"/notes/{gone}", "DELETE")
    found = {q: seqs(game, q=q) for q in ("lantern", "CANDLE", "cat", "draft", "thoughts", "bistró", "%", "_")}
    assert found == {"CANDLE": [note], "thoughts": [play], "bistró": [play], "%": [play]} | {
        q: [] for q in ("lantern", "cat", "draft", "_")
    }


@pytest.mark.parametrize(("path", "name", "meant"), [("/log", "Order", "order"), ("/journal", "Style", "style")])
def test_a_misspelt_parameter_is_named_and_only_the_journal_ignores_an_unknown_one(game, path, name, meant):
    assert f"“{meant}”" in problem(game.send("GET", path, params={name: "x"}), 422)["detail"]
    assert game.send("GET", path, params={"cachebust": "1"}).status_code == (200 if path == "/journal" else 422)
    assert game.send("GET", path, params={"_": "1"}).status_code == 200


def test_the_recap_says_where_things_stand(kind, game):
    for name in ("Pell", "Gull", "Solved", *(f"Extra {n}" for n in range(12))):
        game.do("/dossier", kind="person", name=name, status="closed" if name == "Solved" else "open")
    game.do("/dossier", kind="clue", name="The mole", secret=True)
    game.do(kind.making[0], **kind.making[1])
    seq = kind.roll(game, about=[1, 3])["seq"]
    game.do(f"/notes/{seq}", "PUT", text="Written afterwards")
    kind.roll(game, note="Taken back")
    game.do("/undo")
    kind.open_choice(game)
    for _ in range(15):
        game.do("/reveal")
    recap, theirs = (reader.send("GET", "/recap").text for reader in (game, game.invite("player")))
    made = kind.making[1].get("task") or kind.making[1]["name"]
    assert all(part in recap for part in ("Pell", "card 1", "The mole", made, "Written afterwards", "What comes next"))
    assert not any(part in recap for part in ("Gull", "Solved", "Taken back"))
    assert "The mole" not in theirs


def test_a_recap_is_at_most_6000_characters_whatever_is_in_the_game(kind, game):
    name, text = "<" * 200, "*<" * 5000
    game.do("", "PATCH", title=name)
    for _ in range(14):
        game.do("/dossier", kind="person", name=name, text=text)
        game.do(
            kind.making[0], **kind.making[1] | ({"task": text[:1000]} if kind.noun == "session" else {"name": name})
        )
        kind.roll(game, note=text, question=text[:1000])
    kind.open_choice(game)
    recap = game.send("GET", "/recap").text
    assert len(recap) <= 6000
    assert ("Lately" in recap, "What comes next" in recap) == (True, True)


def test_a_cards_passages_are_found_in_a_script_without_spaces(game):
    game.do("/dossier", kind="person", name="田中")
    for text in ("昨日田中さんに会った。", "中田さんは来なかった。"):
        game.do("/notes", text=text)
    notes = [passage["note"] for passage in game.read("/passages", card=1)["items"] if passage["note"]]
    assert notes == ["昨日田中さんに会った。"]
