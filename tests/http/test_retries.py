"""Retrying a command safely."""

import json

import pytest

from tests.http.kinds import BOT, JSON, ROTATED_BOT
from tests.support.games import bearer, problem

KEY = {"Idempotency-Key": "once"}


def test_a_repeat_returns_the_entry_and_the_game_as_it_is_now(kind, game, keyed):
    first = kind.send_roll(game, KEY)
    kind.change(game)
    now = game.state
    again = kind.send_roll(game.through(keyed), KEY)
    assert "idempotent-replayed" not in first.headers
    assert again.headers["idempotent-replayed"] == "true"
    assert again.json() == {"entry": first.json()["entry"], kind.noun: now}
    assert kind.roll(game)["dice"][0]["draw"] == first.json()["entry"]["dice"][-1]["draw"] + 1


def test_a_repeat_may_be_spelled_differently(kind, game):
    body = kind.rolling[1] | {"note": "é", "question": "Why?"}
    first = game.send("POST", kind.rolling[0], body, KEY)
    respelled = json.dumps(dict(reversed(body.items())), indent=2)
    assert game.send("POST", kind.rolling[0], None, KEY | JSON, content=respelled).json() == first.json()


def test_a_key_cannot_serve_another_request(kind, game):
    kind.send_roll(game, KEY)
    before = game.state
    problem(kind.send_roll(game, KEY, note="Another"), 422, "idempotency-key-reused")
    problem(kind.send_roll(game, KEY, dice=kind.entered), 422, "idempotency-key-reused")
    problem(game.send("POST", "/undo", {}, KEY), 422, "idempotency-key-reused")
    assert game.state == before


def test_the_same_body_at_another_path_is_another_request(game):
    first, second = (game.do("/notes", text="Draft")["seq"] for _ in range(2))
    assert game.send("PUT", f"/notes/{first}", {"text": "Final"}, KEY).status_code == 200
    problem(game.send("PUT", f"/notes/{second}", {"text": "Final"}, KEY), 422, "idempotency-key-reused")


def test_a_key_belongs_to_one_game_and_one_credential(kind, keyed):
    game = kind.start(keyed, BOT)
    for sender in (game, game.invite("owner"), game.through(token=BOT), kind.start(keyed, BOT).through(token=BOT)):
        response = kind.send_roll(sender, KEY)
        assert (response.status_code, response.headers.get("idempotent-replayed")) == (200, None)
    assert kind.send_roll(game.through(token=ROTATED_BOT), KEY).headers["idempotent-replayed"] == "true"


def test_a_refusal_does_not_use_up_the_key(kind, game):
    problem(kind.send_roll(game, KEY | {"If-Match": '"0"'}), 412, "stale-version")
    response = kind.send_roll(game, KEY)
    assert (response.status_code, response.headers.get("idempotent-replayed")) == (200, None)


def test_a_repeat_does_not_bring_back_what_was_undone(kind, game):
    kind.send_roll(game, KEY)
    undo = game.do("/undo")
    answer = kind.send_roll(game, KEY).json()
    assert (answer["entry"]["withdrawn"], answer[kind.noun]["version"]) == (True, undo["seq"])


@pytest.mark.parametrize("path", ["/undo", "/reveal"])
def test_housekeeping_happens_once_too(kind, game, path):
    kind.change(game)
    kind.change(game)
    first = game.send("POST", path, {}, KEY)
    assert first.status_code == 200
    assert game.send("POST", path, {}, KEY).json() == first.json()


def test_creating_and_issuing_ignore_the_key(kind, game, keyed):
    assert len({keyed.post(kind.base, headers=KEY | bearer(BOT)).json()["token"] for _ in range(2)}) == 2
    assert len({game.send("POST", "/tokens", {"role": "player"}, KEY).json()["token"] for _ in range(2)}) == 2


def test_the_order_is_access_replay_version_rules(kind, game):
    player = game.invite("player", label="Sam")
    current = KEY | {"If-Match": game.send("GET").headers["etag"]}
    first = kind.send_roll(player, current).json()["entry"]
    assert kind.send_roll(player, current).json()["entry"] == first
    problem(game.send("POST", "/undo", {"for_seq": 999}, current), 412, "stale-version")
    game.send("PATCH", f"/tokens/{first['actor']['id']}", {"role": "spectator"})
    problem(kind.send_roll(player, current), 403)


def test_the_etag_is_the_version(game):
    response = game.send("GET")
    assert response.headers["etag"] == f'"{response.json()["version"]}"'
    assert response.headers["cache-control"] == "private, no-store"


@pytest.mark.parametrize("tag", ['"999"', "nonsense", 'W/"1"', ""])
def test_a_version_that_does_not_match_changes_nothing(kind, game, tag):
    before = game.state
    problem(kind.send_roll(game, {"If-Match": tag}), 412, "stale-version")
    problem(game.send("DELETE", headers={"If-Match": tag}), 412, "stale-version")
    assert game.state == before


def test_for_seq_survives_a_note_but_not_a_play(kind, game):
    first = kind.change(game)["seq"]
    second = kind.change(game)["seq"]
    game.do("/notes", text="In between")
    game.refused(409, "stale-action", "/undo", for_seq=first)
    assert game.do("/undo", for_seq=second)["undoes"] == second
    game.refused(409, "stale-action", "/undo", for_seq=second)


def test_an_old_button_does_not_answer_a_new_choice(kind, game):
    kind.open_choice(game)
    path, body = kind.answer(game)
    game.do("/undo")
    kind.open_choice(game)
    game.refused(409, None, path, **body)


@pytest.mark.parametrize(("tag", "has_changed"), [("junk", False), ('W/"1"', False), ('"0"', True)])
def test_a_refusal_says_that_the_game_has_changed_only_if_a_version_was_sent(kind, game, tag, has_changed):
    refusal = problem(kind.send_roll(game, {"If-Match": tag}), 412, "stale-version")
    assert ("has changed" in refusal["detail"]) == has_changed
