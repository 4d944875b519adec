"""How malformed requests are refused."""

import json

import pytest

from tests.http.kinds import JSON
from tests.support.games import Game, bearer, problem

BROKEN = {
    "cut short": b'{"text": "a',
    "a list": b"[]",
    "null": b"null",
    "single quotes": b"{'text': 'a'}",
    "Latin-1": b'{"text": "\xe9"}',
    "NUL": rb'{"text": "a\u0000"}',
    "a lone surrogate": rb'{"text": "\ud83c"}',
    "a lone surrogate as a field": rb'{"text": "a", "\ud83c": 1}',
    "a raw surrogate": b'{"text": "\xed\xa0\xbc"}',
    "NaN": b'{"text": NaN}',
    "an endless number": b'{"text": ' + b"9" * 5000 + b"}",
    "a number for text": b'{"text": 5}',
    "no text": b"{}",
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_malformed_body_is_422_with_pointers(game, name):
    before = game.state
    errors = problem(game.send("POST", "/notes", None, JSON, content=BROKEN[name]), 422, "invalid-request")["errors"]
    assert errors
    assert all(error["pointer"].startswith("#") and error["detail"] for error in errors)
    assert game.state == before


@pytest.mark.parametrize("headers", [{}, JSON, {"Content-Type": "application/x-www-form-urlencoded"}])
def test_no_body_is_an_empty_object(kind, api, headers):
    response = api.post(kind.base, headers=headers)
    assert response.status_code == 201
    assert response.headers["location"] == f"{kind.base}/{response.json()[kind.noun]['id']}"


def test_an_unknown_field_names_the_nearest(game):
    (error,) = game.refused(422, None, "", "PATCH", titel="Typo")["errors"]
    assert error["pointer"] == "#/titel"
    assert "title" in error["detail"]


@pytest.mark.parametrize("media_type", [None, "text/plain", "application/x-www-form-urlencoded"])
def test_a_body_not_sent_as_json_is_told_the_header(kind, game, api, media_type):
    headers = {"Content-Type": media_type} if media_type else {}
    note = game.send("POST", "/notes", None, headers, content=b'{"text": "a"}')
    for response in (note, api.post(f"{kind.base}/import", headers=headers, content=b"{}")):
        assert "Content-Type: application/json" in problem(response, 415)["detail"]


def test_a_charset_and_a_byte_order_mark_are_fine(game):
    headers = {"Content-Type": "Application/JSON; charset=UTF-8"}
    response = game.send("POST", "/notes", None, headers, content='\ufeff{"text": "é"}'.encode())
    assert response.json()["entry"]["note"] == "é"


def test_options_are_read_as_people_type_them(game):
    assert game.send("POST", "/tokens", {"role": " Spectator "}).json()["role"] == "spectator"
    assert "spectator" in problem(game.send("POST", "/tokens", {"role": "watcher"}), 422)["detail"]


def test_true_is_not_a_number(kind, game):
    game.refused(422, None, "/undo", for_seq=True)
    problem(kind.send_roll(game, dice={die: [True] * len(faces) for die, faces in kind.entered.items()}), 422)


def test_text_comes_back_unchanged_and_unescaped(game):
    text = "<b>Zoë</b> & e\u0301 語 🎲 \u202eسمع \uffff"
    seq = game.do("/notes", text=f" {text}\r\n")["seq"]
    response = game.send("GET", "/log", params={"after": seq - 1})
    assert response.json()["items"][0]["note"] == f" {text}\r\n"
    assert text in response.text


@pytest.mark.parametrize("path", ["/notes/0", "/notes/x", f"/notes/{10**30}", "/tokens/%00", "/tokens/%ED%A0%BC"])
def test_an_id_that_cannot_be_is_the_clients_fault(game, path):
    response = game.send("DELETE", path)
    assert response.status_code in (404, 422)
    problem(response, response.status_code)


def test_a_wrong_path_or_method_is_a_problem_too(game):
    assert "/journal" in problem(game.send("GET", "/jornal"), 404)["detail"]
    response = game.send("PUT")
    problem(response, 405)
    assert set(response.headers["allow"].split(", ")) == {"GET", "PATCH", "DELETE"}


def test_a_null_is_explained_and_a_stray_field_gets_no_far_fetched_hint(game):
    assert "is null, and needs a value" in game.refused(422, None, "/notes", text=None)["detail"]
    assert "needs a value: 'owner'" in problem(game.send("POST", "/tokens", {"role": None}), 422)["detail"]
    detail = game.refused(422, None, "", "PATCH", banana=1)["detail"]
    assert ("nearest" in detail, "title" in detail) == (False, True)


@pytest.mark.parametrize(
    ("path", "body", "advice"),
    [
        ("/characters", {"name": "Bo", "actions.shoot": 2}, "Put “shoot” in an object, and send that inside “actions”"),
        ("/characters", {"name": "Bo", "actions.\ud83c": 2}, "actions"),
        ("/moves/fortune-roll", {"pool": 2, "dice": [1, 2]}, '{"d6": [4, 2]}'),
    ],
)
def test_a_value_in_the_wrong_shape_is_shown_the_right_one(api, path, body, advice):
    response = Game.create(api, "campaign").send("POST", path, None, JSON, content=json.dumps(body))
    assert advice in problem(response, 422)["detail"]


def test_a_good_token_in_the_wrong_place_is_told_where_it_goes(api):
    campaign = Game.create(api, "campaign")
    twice = api.get(f"/campaigns/{campaign.id}", headers=bearer(f"Bearer {campaign.token}"))
    assert "Bearer was sent twice" in problem(twice, 401)["detail"]
    as_session = api.get(f"/sessions/{campaign.id}", headers=bearer(campaign.token))
    assert "`/campaigns`" in problem(as_session, 404)["detail"]
