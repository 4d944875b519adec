"""`Prefer: return=minimal` leaves the game out of a command's answer, and out of a stream's events."""

import pytest

from tests.http.kinds import unique
from tests.http.wire import listening
from tests.support.games import bearer, problem

MINIMAL = {"Prefer": "return=minimal"}


@pytest.mark.parametrize(
    "header",
    ["return=minimal", 'RETURN = "minimal"', "respond-async, return=minimal; why=bot", "wait=1,return=minimal"],
)
def test_a_command_answers_with_its_entry_alone(game, header):
    response = game.send("POST", "/rolls", {"expression": "2d6"}, headers={"Prefer": header})
    version = game.state["version"]
    assert response.json() == {"entry": game.read(f"/log/{version}")}
    assert response.headers["ETag"] == f'"{version}"'
    assert response.headers["Preference-Applied"] == "return=minimal"


@pytest.mark.parametrize("header", ["", "return=representation", "return=representation, return=minimal", "minimal"])
def test_any_other_preference_gets_the_whole_answer(game, header):
    response = game.send("POST", "/notes", {"text": "Rain."}, headers={"Prefer": header})
    assert response.json()[game.noun] == game.state
    assert "Preference-Applied" not in response.headers


def test_a_repeat_may_ask_for_either_answer(game):
    key = {"Idempotency-Key": unique()}
    first = game.send("POST", "/rolls", {"expression": "d100"}, headers=key)
    again = game.send("POST", "/rolls", {"expression": "d100"}, headers=key | MINIMAL)
    assert again.json() == {"entry": first.json()["entry"]}
    assert again.headers["Idempotent-Replayed"] == "true"


def test_an_upload_keeps_what_was_skipped(game):
    text = "Some words about the weather.\n\n| d6 | Result |\n|---|---|\n| 1-4 | Rain |\n| 5-6 | Fog |\n"
    headers = {"Content-Type": "text/markdown"}
    whole = game.send("PUT", "/tables/weather", content=text, headers=headers).json()
    light = game.send("PUT", "/tables/weather", content=text, headers=headers | MINIMAL).json()
    assert list(light) == ["entry", "skipped"]
    assert light["skipped"] == whole["skipped"]


def test_an_erasure_answers_lightly_too(game):
    seq = game.do("/notes", text="A slip.")["seq"]
    assert list(game.send("POST", "/erase", {"entries": [seq]}, headers=MINIMAL).json()) == ["entry"]


def test_creating_importing_reading_and_refusing_ignore_it(api, kind, game):
    created = api.post(kind.base, headers=MINIMAL)
    imported = api.post(f"{kind.base}/import", json=game.read("/export"), headers=MINIMAL)
    assert set(created.json()) == set(imported.json()) == {"token", "entry", kind.noun}
    read = api.get(game.path, headers=bearer(game.token) | MINIMAL)
    assert read.json() == game.state
    refused = game.send("POST", "/redo", headers=MINIMAL)
    problem(refused, 409, "nothing-to-redo")
    assert not any("Preference-Applied" in each.headers for each in (created, imported, read, refused))


def test_a_light_stream_and_a_whole_one_of_one_seat_do_not_mix(game):
    with listening(game, MINIMAL) as light, listening(game) as whole, listening(game, MINIMAL, passages=True) as story:
        entry = game.do("/notes", text="Rain.")
        assert light.take(1) == [(entry["seq"], {"entry": entry})]
        assert whole.take(1) == [(entry["seq"], {"entry": entry, game.noun: game.state})]
        assert list(story.take(1)[0][1]) == ["entry", "passages", "dropped"]
