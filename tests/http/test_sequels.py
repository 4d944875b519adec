"""Tests who may start a sequel, and what is copied to it."""

import json

import pytest

from tests.http.kinds import BOT, VTT
from tests.support.games import Game, bearer, problem
from tests.support.in_process import running_app, stored_text
from tests.support.short import ShortGame


def sign(game, task):
    pool = next(action["pool"] for action in game.state["next"] if action["id"] == "sign-a-contract")
    return game.do("/moves/sign-a-contract", task=task, dice={"d6": [6] * pool})


def start_sequel(game, **body):
    return Game.created(game.client, "session", game.send("POST", "/sequel", body))


def play_first_case(client, key=None):
    first = Game.create(client, key=key, title="First", dice={"d6": [6] * 8}, house_rules={"undo": "owner"})
    first.do("/dossier", kind="person", name="Gone")
    first.do("/dossier", kind="thread", name="The Omega", text="Her Sigma", secret=True, clock={"segments": 4})
    first.do("/dossier", kind="person", name="Pell", links=[1, 2], pinned=True, status="closed")
    for name in ("Older", "Newer", "Last"):
        first.do("/dossier", kind="place", name=name)
    first.do("/notes", text="Stays behind", about=[4])
    for card in (1, 6):
        first.do(f"/dossier/{card}", "DELETE")
    first.do("/tables/weather", "PUT", rows=[{"min": 1, "max": 6, "text": "Rain"}])
    for task in ("Find Alpha", "Find Beta"):
        sign(first, task)
    return first


@pytest.fixture
def first(api):
    return play_first_case(api)


def test_a_sequel_has_the_cards_the_tables_and_the_house_rules_and_leaves_the_first_alone(first):
    guest = first.invite("player")
    before = first.read("/export")
    response = first.send("POST", "/sequel", {"title": "Second", "seed": "velvet"})
    sequel = Game.created(first.client, "session", response)
    assert (response.headers["location"], response.headers["etag"]) == (sequel.path, '"1"')
    assert first.read("/export") == before
    assert (first.state["continues"], sequel.state["continues"], sequel.state["title"]) == (None, first.id, "Second")
    assert sequel.state["commitment"] == Game.create(first.client, seed="velvet").state["commitment"]
    assert sequel.state["house_rules"] == first.state["house_rules"]
    for path in ("/dossier", "/tables/weather"):
        assert sequel.read(path) == first.read(path)
    assert [entry["kind"] for entry in sequel.read("/log")["items"]] == ["start"]
    assert "Stays behind" not in json.dumps(sequel.read("/export"))
    problem(sequel.through(token=guest.token).send("GET"), 404)

    assert sequel.do("/dossier", kind="clue", name="New")["created_id"] == 7
    recap = sequel.send("GET", "/recap").text
    places = [recap.index(name) for name in ("Pell", "The Omega", "New**", "Older", "Newer")]
    assert places == sorted(places)


def test_a_sequel_can_be_exported_imported_and_continued_and_outlives_the_first(first):
    sequel = start_sequel(first)
    first.send("DELETE").raise_for_status()
    copy = Game.created(first.client, "session", first.client.post("/sessions/import", json=sequel.read("/export")))
    third = start_sequel(copy)
    assert (copy.state["continues"], third.state["continues"]) == (first.id, copy.id)
    assert third.read("/dossier") == sequel.read("/dossier")
    assert third.do("/oracles/weather")["oracle"]["text"] == "Rain"
    assert "Omega" not in json.dumps(third.invite("player").read("/export"))


def test_only_the_owner_may_start_one_and_only_after_the_prologue(first, api):
    first.invite("player").refused(403, "forbidden", "/sequel")
    problem(api.post(f"{first.path}/sequel", json={}), 401)
    first.refused(422, "invalid-request", "/sequel", house_rules={"undo": "nobody"})
    Game.create(api, prologue="guided").refused(409, "wrong-phase", "/sequel")


def test_on_a_server_with_keys_it_needs_the_key_that_owns_the_first(keyed):
    first = Game.create(keyed, key=BOT, external_id=f"first-{keyed.base_url.port}")
    first.refused(403, "forbidden", "/sequel")
    problem(first.through(token=VTT).send("POST", "/sequel"), 404)
    problem(keyed.post("/games", json={"continues": first.id}, headers=bearer(VTT)), 404)
    problem(keyed.post("/games", json={"continues": first.id}, headers=bearer(first.token)), 403)

    by_key = first.through(token=BOT)
    count = len(keyed.get("/games?limit=1000", headers=bearer(BOT)).json()["items"])
    by_key.refused(409, "external-id-taken", "/sequel", external_id=first.state["external_id"])
    sequel = start_sequel(by_key, external_id=f"after-{first.id}")
    assert sequel.through(token=BOT).state["external_id"] == f"after-{first.id}"
    assert len(keyed.get("/games?limit=1000", headers=bearer(BOT)).json()["items"]) == count + 1


def test_the_short_way_continues_a_game_for_its_owner_alone(api):
    first = ShortGame.start(api)

    def attempt(token, **body):
        return api.post("/games", json={"continues": first.id} | body, headers=bearer(token) if token else {})

    problem(attempt(None), 401)
    problem(attempt(first.full.invite("player").token), 403)
    problem(attempt(ShortGame.start(api).token), 404)
    for body in ({"strict": False}, {"game": "band-of-blades"}):
        problem(attempt(first.token, **body), 422)
    campaign = ShortGame.start(api, "band-of-blades")
    assert "no sequels" in problem(attempt(campaign.token, continues=campaign.id), 422)["detail"]
    assert "devils-dice or band-of-blades" in problem(api.post("/games", json={}), 422)["detail"]

    started = attempt(first.token, game="devils-dice", strict=True).json()
    state = Game(api, "session", started["id"], started["token"]).state
    assert (state["continues"], state["house_rules"]["undo"]) == (first.id, "nobody")


def test_what_a_sequel_copies_counts_towards_the_limit_on_bytes(tmp_path):
    with running_app(f"sqlite:///{tmp_path / 'games.db'}", rate_limit=1000) as client:
        first = Game.create(client)
        for _ in range(5):
            first.do("/dossier", kind="clue", name="Long", text="x" * 10_000)
        limits = client.app.state.gate.limits
        limits.count_bytes("testclient", 256 * 2**20 - 150_000)
        start_sequel(first)
        problem(first.send("POST", "/sequel"), 429)


def test_erasing_a_carried_card_shows_its_words_and_does_not_say_that_nothing_went(api):
    first = Game.create(api)
    first.do("/dossier", kind="person", name="Zorblat", text="He owes me.")
    sequel = start_sequel(first)
    preview = sequel.send("POST", "/erase?dry_run=true", {"card": 1}).json()
    assert (preview["cards"], preview["texts"]) == ([1], ["Zorblat", "He owes me."])
    assert "permanent" in sequel.do("/erase", card=1)["summary"]


def test_carried_words_can_be_erased_in_the_sequel_and_stay_in_the_first(tmp_path):
    url = f"sqlite:///{tmp_path / 'games.db'}"
    with running_app(url) as client:
        first = play_first_case(client)
        first.do("/character", "PATCH", home="Above the Gamma")
        first.do("/contracts/1", "PATCH", status="fulfilled")
        sequel = start_sequel(first)
        signed = sign(sequel, "Find Delta")
        edits = [
            sequel.do("/contracts/2", "PATCH", task="Find someone"),
            sequel.do("/contracts/3", "PATCH", task="Find Epsilon"),
            sequel.do("/character", "PATCH", home="Nowhere"),
        ]
        sequel.do("/dossier/2", "PATCH", pinned=True)
        sequel.do("/erase", entries=[entry["seq"] for entry in (signed, *edits)])
        sequel.do("/erase", card=2)
        stored = stored_text(url, sequel.id)
        assert [word for word in ("Beta", "Gamma", "Delta", "Epsilon", "Omega", "Sigma") if word in stored] == []
        assert all(word in stored_text(url, first.id) for word in ("Beta", "Gamma", "Omega", "Sigma"))
        first.do("/erase", card=3)
        assert sequel.read("/dossier/3")["name"] == "Pell"
