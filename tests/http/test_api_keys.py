"""API keys, the games that they own, and external ids."""

from functools import partial
from urllib.parse import quote

import pytest

from tests.http.kinds import BOT, ROTATED_BOT, VTT, unique
from tests.http.wire import at_once
from tests.support.games import bearer, problem


def found(client, kind, key, **params):
    return [game["id"] for game in client.get(kind.base, params=params, headers=bearer(key)).json()["items"]]


def test_a_name_owns_its_games_under_each_of_its_secrets(kind, game, keyed):
    owned = kind.start(keyed, BOT)
    assert kind.roll(owned.through(token=ROTATED_BOT))["actor"]["role"] == "owner"
    assert owned.id in found(keyed, kind, ROTATED_BOT, limit=1000)
    assert owned.id not in found(keyed, kind, VTT, limit=1000)
    problem(game.through(keyed, BOT).send("GET"), 404)


def test_the_list_comes_in_pages(kind, keyed):
    made = {kind.start(keyed, VTT).id for _ in range(5)}
    seen = []
    params = {"limit": 2}
    for _ in range(100):
        page = keyed.get(kind.base, params=params, headers=bearer(VTT)).json()
        seen += [game["id"] for game in page["items"]]
        params["after"] = page["next_cursor"]
        if page["next_cursor"] is None:
            break
    assert len(seen) == len(set(seen))
    assert made <= set(seen)


def test_an_external_id_is_unique_to_a_name(kind, keyed):
    channel = unique()
    bots = kind.start(keyed, BOT, external_id=channel)
    vtts = kind.start(keyed, VTT, external_id=channel)
    assert found(keyed, kind, ROTATED_BOT, external_id=channel) == [bots.id]
    assert found(keyed, kind, VTT, external_id=channel) == [vtts.id]
    problem(keyed.post(kind.base, json={"external_id": channel}, headers=bearer(BOT)), 409, "external-id-taken")
    kind.start(keyed, BOT).through(token=BOT).refused(409, "external-id-taken", "", "PATCH", external_id=channel)
    exported = bots.send("GET", "/export").content
    problem(kind.send_import(keyed, exported, BOT, external_id=channel), 409, "external-id-taken")


@pytest.mark.parametrize(("method", "body"), [("PATCH", {"external_id": None}), ("DELETE", None)])
def test_null_or_erasure_frees_an_external_id(kind, keyed, method, body):
    channel = unique()
    assert kind.start(keyed, BOT, external_id=channel).through(token=BOT).send(method, "", body).is_success
    assert found(keyed, kind, BOT, external_id=channel) == []
    assert kind.start(keyed, BOT, external_id=channel).state["external_id"] == channel


def test_an_external_id_makes_creation_safe_to_repeat(kind, keyed):
    create = partial(keyed.post, kind.base, json={"external_id": unique()}, headers=bearer(BOT))
    assert sorted(response.status_code for response in at_once([create] * 6)) == [201] + [409] * 5


def test_an_external_id_needs_a_key(kind, game, api):
    problem(api.post(kind.base, json={"external_id": "channel"}), 403)
    problem(kind.send_import(api, game.send("GET", "/export").content, external_id="channel"), 403)
    game.refused(403, None, "", "PATCH", external_id="channel")


def test_an_export_never_holds_an_external_id(kind, keyed):
    first = unique()
    second = unique()
    game = kind.start(keyed, BOT, external_id=first).through(token=BOT)
    game.do("", "PATCH", external_id=second, title="Renamed")
    exported = game.send("GET", "/export").text
    assert "Renamed" in exported
    assert [word for word in (first, second) if word in exported] == []


def test_only_a_key_says_who_acted(kind, keyed):
    game = kind.start(keyed, BOT)
    label = {"Actor-Label": quote("Zoë 🎲 100%")}
    assert kind.send_roll(game.through(token=BOT), label).json()["entry"]["actor"]["label"] == "Zoë 🎲 100%"
    assert kind.send_roll(game, label).json()["entry"]["actor"]["label"] is None


@pytest.mark.parametrize("label", ["%FF", "a%00b", "x" * 201], ids=["not UTF-8", "NUL", "too long"])
def test_a_label_that_is_no_name_is_refused(kind, keyed, label):
    problem(kind.send_roll(kind.start(keyed, BOT).through(token=BOT), {"Actor-Label": label}), 422)
