import random

import pytest
from openapi_spec_validator import validate

from tests.http.kinds import BOT, VTT, unique
from tests.rules.band_of_blades.test_playing_from_next import BAD_COMBINATIONS
from tests.rules.devils_dice.table import Session
from tests.support.games import Game, bearer, problem
from tests.support.short import ShortGame, at_random, filled_in
from tests.support.squad import Squad

GAMES = ["devils-dice", "band-of-blades"]
OWN_SCHEMAS = ("Act", "Game", "Started", "Look", "Explained", "Found", "Short", "ListedGame")


def hollow(value):
    if isinstance(value, dict | list):
        return not value or any(map(hollow, value.values() if isinstance(value, dict) else value))
    return value is None


@pytest.mark.parametrize("name", GAMES)
def test_a_turn_is_the_games_own_next_and_all_that_it_lists_works(api, name):
    game, rng = ShortGame.start(api, name, strict=False), random.Random(1)
    game.act("add-card", {"kind": "clue", "name": "A key"})
    for adding in sorted({"add-character", "add-clock"} & set(game.full.next_ids)) * 2:
        game.act(adding, {"name": "Something"})
    turn, tried = game.read(), set()
    for _ in range(40):
        assert [each["id"] for each in turn.get("next", ())] == game.full.next_ids
        assert not hollow({name: value for name, value in turn.items() if name != "roll"})
        if "next" not in turn:
            break
        if untried := sorted(set(turn["also"]) - tried):
            tried.add(action := untried[0])
            turn = game.act(action, filled_in(game.read(f"/actions/{action}"), rng))
        else:
            action, inputs = at_random(game, turn, rng)
            response = game.attempt(action["id"], inputs)
            assert response.is_success or response.json()["code"] in BAD_COMBINATIONS or "clock" in response.text, (
                response.text
            )
            turn = response.json() if response.is_success else turn
    assert tried >= {"note", "narrate", "oracle", "edit-card", "draw-card", "undo", "redo", "reveal", "edit-character"}


def test_an_action_is_the_same_command_as_its_route(api):
    full, short = (Session.create(api, seed="twins") for _ in range(2))
    entry = full.move("get-bloody", foe="the cultists", rank="troublesome", note="Six hoods")
    answer = ShortGame.of(short).act("get-bloody", {"foe": "the cultists", "rank": "Troublesome"}, note="Six hoods")
    assert (answer["summary"], answer["seq"]) == (entry["summary"], 2)
    assert answer["roll"] == entry["roll"]
    assert short.read("/log/2") | {"at": 0, "actor": 0} == entry | {"at": 0, "actor": 0}


def test_inputs_are_flat_and_a_choice_takes_a_unique_label(api):
    game = ShortGame.of(Squad.muster(api))
    inputs = {
        "character": "vey",
        "action": "Skirmish",
        "members.character": ["Osk"],
        "against.threat": 3,
        "clock": "The gate",
    }
    request = game.full.read(f"/log/{game.act('teamwork', inputs)['seq']}")["request"]
    assert (request["character"], request["members"][0]["character"], request["against"]) == (1, 2, {"threat": 3})
    game.act("edit-character", {"character": 3, "name": "Vey", "harm.level": [1, 2]})
    assert game.full.harm(3) == [1, 2]
    assert (
        "more than one"
        in problem(game.attempt("flashback", {"character": "Vey", "stress": 0, "text": "x"}), 422)["detail"]
    )


def test_a_refusal_teaches(api):
    game = ShortGame.of(Session.at_full_strength(api))
    game.full.roll("face-danger", "mixed")
    assert "choice:lose-health" in problem(game.attempt("reflect"), 409, "not-listed")["detail"]
    for action, inputs, pointer, hint in [
        ("ask-the-devil:yes-no", {"odds": "maybe"}, "odds", "small-chance"),
        ("add-card", {"name": "Pell"}, "kind", "faction"),
        ("choice:lose-health", {"option": "new-danger"}, "option", "takes none"),
        ("edit-card", {"card": 1}, None, "add-card"),
        ("note", {"text": 5}, "text", "text"),
    ]:
        refusal = problem(game.attempt(action, inputs), 422 if pointer else 409)
        assert hint in refusal["detail"]
        assert [each["pointer"] for each in refusal["errors"]] == [f"#/inputs/{pointer}"] * bool(pointer)


def test_every_unknown_input_is_named(api):
    unknown = ["mood", "weather", "hour", "place"]
    refusal = problem(ShortGame.start(api).attempt("get-bloody", dict.fromkeys(unknown, "x")), 422)
    assert [each["pointer"] for each in refusal["errors"]] == [f"#/inputs/{name}" for name in unknown]
    assert all(name in refusal["detail"] for name in [*unknown, "rank", "foe"])


def test_explain_gives_the_inputs_and_the_odds(api):
    explained = ShortGame.of(Session.at_full_strength(api)).read("/actions/get-bloody")
    assert [each["name"] for each in explained["inputs"]] == ["rank", "foe"]
    assert (explained["pool"], explained["odds"]["failure"]) == (4, 1 / 16)


def test_a_repeat_is_replayed_though_it_is_no_longer_listed_and_a_version_guards(api):
    game, key = ShortGame.of(Session.at_full_strength(api)), {"Idempotency-Key": "once"}
    game.full.roll("face-danger", "mixed")
    problem(game.attempt("choice:lose-soul", version=1), 412, "stale-version")
    first, again = (game.attempt("choice:lose-soul", headers=key, version=2) for _ in range(2))
    assert (again.json(), again.headers["idempotent-replayed"]) == (first.json(), "true")
    problem(game.attempt("reflect", headers=key), 422, "idempotency-key-reused")


def test_access_is_as_everywhere(api):
    master = Squad.muster(api)
    master.do("/dossier", kind="clue", name="The mole", secret=True)
    player, spectator = (ShortGame.of(master.invite(role, characters=[1])) for role in ("player", "spectator"))
    assert not {"reveal", "edit-tracks", "undo"} & set(player.read()["also"])
    assert spectator.read().keys() == {"recap", "version", "sheet"}
    assert "undo" in player.act("fortune-roll", {"pool": 1})["also"]
    for game, action in [(player, "pass-time"), (player, "reveal"), (spectator, "note")]:
        problem(game.attempt(action), 403, "forbidden")
    problem(player.send("GET", "/search", params={"card": 1}), 404)
    found = player.read("/search", q="mole")
    assert (found["cards"], found["entries"]) == ([], [])
    stranger = ShortGame(api, master.id, Game.create(api).token)
    for path in ("", "/search?q=a", "/actions/note"):
        problem(stranger.send("GET", path), 404)
        problem(api.get(stranger.path + path), 401)


def test_search_gives_ten_of_each_newest_first_cut_around_the_match(api):
    game = ShortGame.start(api, strict=False)
    long = f"{'ß' * 2000} the LANTERN burns {'x' * 2000}"
    for number in range(12):
        game.act("add-card", {"kind": "thing", "name": f"Thing {number}", "text": long})
        last = game.act("note", {"text": long}, about=[1])["seq"]
    game.act("ask-the-devil:yes-no", {"question": "A lantern?"})
    game.act("undo")
    found = game.read("/search", q="lantern")
    assert [each["id"] for each in found["cards"]] == list(range(12, 2, -1))
    assert [each["seq"] for each in found["entries"]] == list(range(last, last - 20, -2))
    for text in (found["cards"][0]["text"], found["entries"][0]["note"]):
        assert ("LANTERN" in text, len(text) < 400) == (True, True)
    one = game.read("/search", card=1)
    assert (one["cards"][0]["text"], len(one["entries"])) == (long, 10)


def test_a_keys_games_of_both_kinds_are_listed_and_filtered(keyed):
    guild = f"{unique()}_%/"
    games = [ShortGame.start(keyed, name, BOT, external_id=f"{guild}{name}").id for name in GAMES]
    ShortGame.start(keyed, key=BOT, external_id=guild.replace("_%", "ab"))

    def listed(key=BOT, **query):
        return keyed.get("/games", params={"external_id_prefix": guild} | query, headers=bearer(key)).json()

    items = listed()["items"]
    assert [(each["id"], each["game"], each["version"]) for each in items] == list(
        zip(games, GAMES, [1, 1], strict=True)
    )
    assert listed(game="Band of Blades")["items"] == listed(after=listed(limit=1)["next_cursor"])["items"] == items[1:]
    assert listed(updated_since=items[0]["updated_at"])["items"] == items
    assert listed(updated_since="2999-01-01T00:00:00Z")["items"] == listed(VTT)["items"] == []
    assert "external_id" in listed(externalId="x")["detail"]


def test_games_are_paged_by_cursor_and_a_bad_one_is_refused(keyed):
    guild = unique()
    games = [ShortGame.start(keyed, key=BOT, external_id=f"{guild}/{number}").id for number in range(3)]

    def ask(**query):
        return keyed.get("/games", params={"external_id_prefix": guild, "limit": 1} | query, headers=bearer(BOT))

    first = ask().json()
    second = ask(cursor=first["next_cursor"]).json()
    last = ask(cursor=second["next_cursor"], after=games[0]).json()
    assert [page["items"][0]["id"] for page in (first, second, last)] == games
    assert last["next_cursor"] is None
    assert ask(cursor=first["next_cursor"], after=games[1]).json() == last
    for cursor in ("page two", "2"):
        refusal = problem(ask(cursor=cursor), 422)
        assert [each["pointer"] for each in refusal["errors"]] == ["#/cursor"]
        assert "next_cursor" in refusal["detail"]


def test_every_parameter_and_every_field_of_the_short_way_is_declared_and_described(api):
    document = api.get("/openapi/short.json").json()
    schemas = document["components"]["schemas"]
    parts = {name: schema for name, schema in schemas.items() if name.startswith(OWN_SCHEMAS)}
    for name, schema in list(parts.items()):
        parts |= {f"{name}.{field}": part for field, part in schema.get("properties", {}).items()}
    for methods in document["paths"].values():
        for operation in methods.values():
            parts |= {f"{operation['operationId']}?{each['name']}": each for each in operation["parameters"]}
    assert [name for name, part in parts.items() if not part.get("description")] == []
    for sent in ShortGame.start(api).read("/actions/note")["inputs"]:
        assert sent.keys() <= schemas["ShortInput"]["properties"].keys()


def test_the_documents_are_small_and_valid(api):
    short, full, llms = (api.get(path) for path in ("/openapi/short.json", "/openapi.json", "/llms.txt"))
    validate(short.json())
    operations = {each["operationId"] for methods in short.json()["paths"].values() for each in methods.values()}
    assert operations == {"newGame", "listGames", "look", "explain", "act", "search"}
    assert (len(short.content) <= 24_000, len(full.content) <= 900_000, len(llms.content) < 4_000) == (True,) * 3
    assert llms.text.startswith("# ")


def test_json_and_markdown_are_gzipped_on_request_and_streams_never(api):
    game = Game.create(api)
    for path in ("", "/log", "/journal"):
        assert game.send("GET", path, headers={"Accept-Encoding": "gzip"}).headers["content-encoding"] == "gzip"
        assert "content-encoding" not in game.send("GET", path, headers={"Accept-Encoding": "identity"}).headers
    with api.stream("GET", f"{game.path}/events", headers=bearer(game.token) | {"Accept-Encoding": "gzip"}) as stream:
        assert "content-encoding" not in stream.headers
