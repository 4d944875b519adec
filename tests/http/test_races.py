"""Requests released together, half to each of two processes on one database."""

from functools import partial

import pytest

from tests.http.kinds import whole_log
from tests.http.wire import at_once

RACERS = 12


@pytest.fixture
def race(game, keyed):
    return lambda send: at_once([partial(send, racer) for racer in [game, game.through(keyed)] * (RACERS // 2)])


def outcomes(responses):
    return sorted((response.status_code, response.json().get("code")) for response in responses)


def test_racing_commands_are_all_applied_one_after_the_other(kind, game, race):
    before = game.state["version"]
    batches = race(lambda racer: [kind.roll(racer) for _ in range(4)])
    entries = sorted((entry for batch in batches for entry in batch), key=lambda entry: entry["seq"])
    assert [entry["seq"] - before for entry in entries] == list(range(1, 4 * RACERS + 1))
    assert whole_log(game)[before:] == entries
    draws = [die["draw"] for entry in entries for die in entry["dice"]]
    assert draws == list(range(len(draws)))


def test_no_racing_change_is_lost(kind, game, race):
    latest = {}
    for entry in sorted(race(kind.change), key=lambda entry: entry["seq"]):
        assert entry["changes"]
        for change in entry["changes"]:
            assert change["before"] == latest.get(change["field"], change["before"])
            latest[change["field"]] = change["after"]


def test_one_key_at_one_instant_rolls_once(kind, game, race):
    before = game.state["version"]
    responses = race(lambda racer: kind.send_roll(racer, {"Idempotency-Key": "once"}))
    assert [response.json()["entry"] for response in responses] == whole_log(game)[before:] * RACERS
    assert sum("idempotent-replayed" in response.headers for response in responses) == RACERS - 1


def test_one_version_has_one_winner(kind, game, race):
    current = {"If-Match": f'"{game.state["version"]}"'}
    responses = race(lambda racer: kind.send_roll(racer, current))
    assert outcomes(responses) == [(200, None)] + [(412, "stale-version")] * (RACERS - 1)


def test_many_clicks_on_undo_withdraw_one_entry(kind, game, race):
    kind.change(game)
    meant = kind.change(game)["seq"]
    responses = race(lambda racer: racer.send("POST", "/undo", {"for_seq": meant}))
    assert outcomes(responses) == [(200, None)] + [(409, "stale-action")] * (RACERS - 1)


def test_many_clicks_on_a_choice_answer_it_once(kind, game, race):
    kind.open_choice(game)
    path, body = kind.answer(game)
    responses = race(lambda racer: racer.send("POST", path, body))
    assert sorted(response.status_code for response in responses) == [200] + [409] * (RACERS - 1)
