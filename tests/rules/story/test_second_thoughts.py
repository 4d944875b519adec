import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.services.verify import verify
from schemas.export import parse_export
from tests.http.kinds import KINDS, position
from tests.support.games import problem
from tests.support.server import run_cli


def journal(game):
    return game.send("GET", "/journal").text


def test_redo_puts_back_each_play_as_it_was(kind, game):
    first, at_first = kind.change(game), position(game)
    second, at_second = kind.open_choice(game), position(game)
    game.refused(409, "nothing-to-redo", "/redo")
    game.do("/undo")
    game.do("/notes", text="A note in between")
    assert first["brief"] in game.do("/undo")["summary"]
    assert game.state["redo_seq"] == first["seq"]
    game.refused(409, "stale-action", "/redo", for_seq=second["seq"])
    redo = game.do("/redo", for_seq=first["seq"])
    assert (redo["redoes"], redo["dice"], position(game)) == (first["seq"], [], at_first)
    game.do("/redo")
    assert (position(game), game.read(f"/log/{second['seq']}")) == (at_second, second)
    assert (game.state["undo_seq"], game.state["redo_seq"]) == (second["seq"], None)


def test_a_new_play_or_an_import_ends_the_chance_to_redo(kind, game, api):
    kind.change(game)
    game.do("/undo")
    kind.imported(api, json.dumps(game.read("/export"))).refused(409, "nothing-to-redo", "/redo")
    kind.roll(game)
    game.refused(409, "nothing-to-redo", "/redo")


def test_whoever_could_undo_a_play_may_redo_it(kind, game):
    author, other = game.invite("player"), game.invite("player")
    kind.roll(author)
    author.do("/undo")
    assert other.send("POST", "/redo").status_code == {"session": 200, "campaign": 403}[kind.noun]
    assert author.send("POST", "/redo").status_code == {"session": 409, "campaign": 200}[kind.noun]


def test_a_play_is_narrated_afterwards_and_a_removed_note_comes_back(kind, game):
    play, note = kind.roll(game, question="Is it locked?"), game.do("/notes", text="Lost")["seq"]
    game.do(f"/notes/{play['seq']}", "PUT", text="Afterwards")
    game.do(f"/notes/{note}", "DELETE")
    game.do(f"/notes/{note}", "PUT", text="Found")
    text = journal(game)
    assert text.index("Is it locked?") < text.index("Afterwards") < text.index("Found")
    assert game.read(f"/log/{play['seq']}") == play
    game.invite("player").refused(403, None, f"/notes/{play['seq']}", "DELETE")
    game.do(f"/notes/{play['seq']}", "DELETE")
    assert ("Afterwards" in journal(game), "Is it locked?" in journal(game)) == (False, True)


@settings(max_examples=20)
@given(
    kind=st.sampled_from(KINDS),
    steps=st.lists(
        st.tuples(
            st.sampled_from(["roll", "change", "undo", "undo", "redo", "note", "PUT", "DELETE"]), st.integers(2, 8)
        ),
        min_size=10,
        max_size=20,
    ),
)
def test_any_mix_of_them_imports_and_verifies(api, kind, steps):
    game = kind.start(api)
    for place, (verb, seq) in enumerate(steps):
        if verb in ("roll", "change"):
            getattr(kind, verb)(game)
        elif verb in ("PUT", "DELETE"):
            game.send(verb, f"/notes/{seq}", {"text": f"Text {place}"} if verb == "PUT" else None)
        else:
            game.send("POST", "/notes" if verb == "note" else f"/{verb}", {"text": "Text"} if verb == "note" else None)
    game.do("/reveal")
    export = game.send("GET", "/export").content
    assert verify(parse_export(export)[1].log).wrong == []
    copy = kind.imported(api, export)
    assert (journal(copy), position(copy)) == (journal(game), position(game))


@pytest.mark.parametrize(("who", "allowed"), [("players", [200, 200]), ("owner", [403, 200]), ("nobody", [403, 403])])
def test_house_rules_say_who_may_enter_dice_undo_and_redo(kind, game, who, allowed):
    entry = game.do("", "PATCH", house_rules={"entered_dice": who})
    assert (who in entry["summary"]) == (who != "players")
    game.do("", "PATCH", house_rules={"undo": who})
    assert game.state["house_rules"].items() >= {"entered_dice": who, "undo": who}.items()
    for caller, status in zip((game.invite("player"), game), allowed, strict=True):
        answers = [kind.send_roll(caller, dice=kind.entered), kind.send_roll(caller)]
        answers += [caller.send("POST", "/undo"), caller.send("POST", "/redo")]
        assert [each.status_code for each in answers] == [status, 200, status, status]
        assert status == 200 or problem(answers[0], 403, "house-rule")


def test_undo_leaves_the_house_rules_alone_and_verify_counts_what_was_bent(kind, api, tmp_path):
    game = kind.start(api, house_rules={"undo": "owner"})
    kind.roll(game)
    game.do("", "PATCH", house_rules={"entered_dice": "nobody"})
    game.do("/undo")
    assert game.state["house_rules"].items() >= {"entered_dice": "nobody", "undo": "owner"}.items()
    game.do(*{"session": ("/character", "PATCH"), "campaign": ("/tracks", "PATCH")}[kind.noun], **{kind.rating[1]: 1})
    (tmp_path / "game.json").write_bytes(game.send("GET", "/export").content)
    assert "1 undone roll, 1 override, 1 change of house rules" in run_cli("verify", tmp_path / "game.json").stdout
