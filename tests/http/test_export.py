"""Exporting a game, and importing it again."""

import json
from contextlib import closing

import pytest

from api.storage.driver import sqlite3
from tests.http.kinds import KINDS, position, whole_log
from tests.support.games import Game, problem


@pytest.fixture(scope="module")
def played(kind, api):
    """A game with some of everything in its log, stopped in the middle of a choice."""
    game = kind.start(api, title="Zoë’s 語 🎲", seed="the first seed")
    kind.roll(game, note="Two\r\nlines")
    kind.change(game)
    game.do("/undo")
    kept, removed = (game.do("/notes", text=text)["seq"] for text in ("Kept", "Removed"))
    game.do(f"/notes/{kept}", "PUT", text="Rewritten")
    game.do(f"/notes/{removed}", "DELETE")
    game.do("/reveal")
    kind.open_choice(game)
    return game


@pytest.fixture(scope="module")
def exported(played):
    return played.send("GET", "/export").content


@pytest.fixture
def refusal(kind, api, server):
    """Imports a file that must be refused with nothing written, and returns the problem."""

    def rows():
        with closing(sqlite3.connect(server.folder / "games.db")) as database:
            tables = database.execute("select name from sqlite_master where type = 'table'").fetchall()
            return {name: database.execute(f'select count(*) from "{name}"').fetchone() for (name,) in tables}

    def refuse(content, code):
        before = rows()
        document = problem(kind.send_import(api, content), 422, code)
        assert rows() == before
        return document

    return refuse


def test_an_export_is_the_whole_game_and_no_secret(kind, api):
    game = kind.start(api, seed="still a secret")
    kind.roll(game)
    response = game.send("GET", "/export")
    assert set(response.json()) == {"format", kind.noun, "tables", "log", "engine", "dossier", "last_card"}
    assert response.json()["log"] == whole_log(game)
    assert [secret for secret in ("still a secret", game.token) if secret in response.text] == []


RESAVED = {
    "as it is": lambda raw: raw,
    "indented and sorted": lambda raw: json.dumps(json.loads(raw), indent=4, sort_keys=True).encode(),
    "CRLF": lambda raw: json.dumps(json.loads(raw), indent="\t").replace("\n", "\r\n").encode() + b"\r\n",
    "byte-order mark": lambda raw: b"\xef\xbb\xbf" + raw,
    "UTF-16": lambda raw: raw.decode().encode("utf-16"),
}


@pytest.mark.parametrize("how", RESAVED)
def test_an_import_loses_nothing(kind, played, exported, api, how):
    copy = kind.imported(api, RESAVED[how](exported))
    assert copy.id != played.id
    assert position(copy) == position(played)
    assert whole_log(copy) == [*whole_log(played), copy.first_entry]
    assert copy.first_entry["kind"] == "import"
    assert copy.first_entry["commitment"] == copy.state["commitment"] != played.state["commitment"]
    assert copy.send("GET", "/journal").text == played.send("GET", "/journal").text
    assert copy.read("/export")["engine"] == json.loads(exported)["engine"]


def test_a_copy_of_a_copy_plays_on_as_the_original_does(kind, game, api):
    kind.open_choice(game)
    copy = kind.imported(api, game.send("GET", "/export").content)
    copy = kind.imported(api, copy.send("GET", "/export").content)
    path, body = kind.answer(game)
    original = game.do(path, **body)
    copied = copy.do(path, **body)
    assert original["changes"]
    assert copied["changes"] == original["changes"]
    assert position(copy) == position(game)


def test_a_removed_note_stays_removed_in_the_copy(kind, exported, api):
    copy = kind.imported(api, exported)
    kept, removed = (entry["seq"] for entry in whole_log(copy) if entry["kind"] == "note")
    copy.do(f"/notes/{kept}", "PUT", text="Once more")
    copy.refused(404, None, f"/notes/{removed}", "DELETE")


def test_a_truncated_file_is_called_that_wherever_it_is_cut(exported, refusal):
    inside = [exported.index(word) + 2 for word in (b"null", b"false", b"true", "🎲".encode(), b'"log"')]
    for length in [1, *inside, len(exported) // 2, len(exported) - 1]:
        assert "truncated" in refusal(exported[:length], "invalid-request")["detail"], exported[:length][-20:]


def test_a_cut_inside_any_kind_of_value_is_called_truncated(refusal):
    whole = r'{"a": [true, false, null, -1.5e+3], "b": "\n\u00e9\ud83c\udfb2"}'
    for length in range(1, len(whole)):
        assert "truncated" in refusal(whole[:length], "invalid-request")["detail"], whole[:length]


@pytest.mark.parametrize("content", ["hello", "{} x", '{"format": nul}', "{nope", "{t", '{"a": hello', '{"a": 1 e'])
def test_other_broken_json_is_not_called_truncated(refusal, content):
    assert "truncated" not in refusal(content, "invalid-request")["detail"]


def test_a_newer_file_is_refused_for_that_alone(exported, refusal):
    newer = json.loads(exported) | {"format": 1000, "something_new": True}
    assert [error["pointer"] for error in refusal(json.dumps(newer), "newer-format")["errors"]] == ["#/format"]


def test_an_impossible_rating_is_named(kind, exported, refusal):
    file = json.loads(exported)
    group, field = kind.rating
    file[kind.noun][group][field] = 99
    assert refusal(json.dumps(file), "invalid-export")["errors"][0]["pointer"] == f"#/{kind.noun}/{group}/{field}"


def first(file, kind):
    return next(entry for entry in file["log"] if entry["kind"] == kind)


DAMAGE = {
    "a gap": (lambda file: file["log"].pop(2), "gap"),
    "a repeat": (lambda file: file["log"].insert(2, file["log"][2]), "repeat"),
    "no last entry": (lambda file: file["log"].pop(), "version"),
    "an empty log": (lambda file: file["log"].clear(), "start"),
    "no engine": (lambda file: file.pop("engine"), "engine"),
    "no format": (lambda file: file.pop("format"), "format"),
    "an unknown field": (lambda file: file.update(extra=1), "extra"),
    "an undo of nothing": (lambda file: first(file, "undo").update(undoes=999), "undoes"),
    "withdrawn by nobody": (lambda file: first(file, "note").update(withdrawn=True), "withdrawn"),
    "an edit of no note": (lambda file: first(file, "edit-note").update(amends=1), "amends"),
    "a d6 showing 7": (lambda file: file["log"][-1]["dice"].append({"sides": 6, "face": 7, "draw": None}), "dice"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_an_inconsistent_file_is_refused_with_its_cause(exported, refusal, name):
    file = json.loads(exported)
    damage, cause = DAMAGE[name]
    damage(file)
    assert cause in refusal(json.dumps(file), "invalid-export")["detail"]


def test_the_other_games_file_is_sent_to_its_own_route(kind, exported, api):
    for other in KINDS:
        response = other.send_import(api, exported)
        if other is kind:
            assert response.status_code == 201
        else:
            assert f"{kind.base}/import" in problem(response, 422, "invalid-export")["detail"]


def test_a_number_too_large_to_store_is_refused(api):
    export = Game.create(api).read("/export")
    export["log"][0]["request"]["odd"] = 2**64
    assert problem(api.post("/sessions/import", json=export), 422)["errors"][0]["pointer"] == "#/log/0/request/odd"
