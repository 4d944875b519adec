"""Every operation of the OpenAPI document, ready to be timed. Each sends the document's own example.

An operation is a function that prepares a game, and returns the work that is to be timed.
"""

from functools import partial

from benchmarks.rig import JSON, KEY
from benchmarks.sized_games import CARD, SPARE_CARD
from tests.http.openapi.live import BEFOREHAND, example_of, query_of
from tests.support.documents import inlined
from tests.support.games import Game, bearer
from tests.support.in_process import events_of

BOTH = ("session", "campaign")
FILTERS = {
    "/log": ["order=desc", "kind=start&kind=settings", f"about={CARD}", "withdrawn=true", "actor=nobody", "q=nowhere"],
    "/passages": ["order=desc", f"card={CARD}&filed=true", f"card={CARD}", "q=nowhere"],
    "/journal": ["style=story", "format=html", "style=story&chapter=1", "style=story&chapter=2"],
    "/dossier": ["kind=thread", "pinned=true", "q=nowhere"],
    "/outtakes": ["order=desc"],
}
"""These queries are timed too. Those that pick something out find little, which is the most work for them."""
SHORT_WAY_QUERIES = ["", "kind=thread", f"card={CARD}", "q=rain", "q=nowhere"]
AT_THE_START = {"answerPrologue": {"prologue": "guided"}, "rollOpening": {}}
"""These can only be done in a new game, which is started with these fields."""


def list_operations(document):
    """Yields each operation's name, the nouns of the games that it works in, and the operation."""
    special_operations = {
        ("post", "/import"): _prepare_import,
        ("delete", "/{id}"): _prepare_deletion,
        ("post", "/{id}/sequel"): _prepare_sequel,
        ("get", "/{id}/events"): _prepare_stream,
    }
    for path, methods in inlined(document)["paths"].items():
        for method, operation in methods.items():
            name = operation["operationId"]
            noun = path.split("/")[1].removesuffix("s")
            route = path.removeprefix(f"/{noun}s")
            if name in AT_THE_START:
                yield name, (), partial(_prepare_new_game, path, operation)
            elif (method, route) in special_operations:
                yield name, (noun,), special_operations[method, route]
            elif noun in ("session", "campaign") and "{id}" in path:
                yield name, (noun,), partial(_prepare_in_a_game, method.upper(), path, operation)
                for query in FILTERS.get(route.removeprefix("/{id}"), ()) if method == "get" else ():
                    yield f"{name}?{query}", (noun,), partial(_prepare_read, f"{path}?{query}")
            elif "{id}" not in path and name != "answerDiscord":
                yield name, (), partial(_prepare_outside_a_game, method.upper(), path, operation)


def list_short_way_operations():
    yield "look", BOTH, partial(_prepare_read, "/games/{id}")
    for query in SHORT_WAY_QUERIES:
        yield f"search?{query}".removesuffix("?"), BOTH, partial(_prepare_read, "/games/{id}/search?" + query)
    for nouns, action, inputs in list_actions():
        yield f"explain {action}", nouns, partial(_prepare_read, "/games/{id}/actions/" + action)
        yield f"act {action}", nouns, partial(_prepare_act, action, inputs)


def list_actions():
    """Lists a play of each game, and the actions that a model takes between plays."""
    return [
        (("session",), "face-danger", {}),
        (("campaign",), "fortune-roll", {"pool": 1}),
        (BOTH, "note", {"text": "The rain let up."}),
        (BOTH, "add-card", SPARE_CARD),
        (BOTH, "oracle", {"oracle": "omens-1"}),
    ]


def _send(client, token, method, path, **options):
    response = client.request(method, path, headers=bearer(token) | JSON, **options)
    assert response.is_success, f"{method} {path}: {response.text}"
    return response


def _prepare_read(path, sized):
    game = sized.game
    return partial(_send, game.client, game.token, "GET", path.format(id=game.id))


def _prepare_act(action, inputs, sized):
    game = sized.game
    return partial(
        _send, game.client, game.token, "POST", f"/games/{game.id}/actions/{action}", json={"inputs": inputs}
    )


def _prepare_in_a_game(method, path, operation, sized):
    game = sized.game
    name = operation["operationId"]
    if name.startswith(("undo", "redo")):
        game.do("/rolls", expression="2d6")
    if not name.startswith("list") and "/dossier" not in path:
        for route, verb, fields in BEFOREHAND.get(name, ()):
            game.do(route, verb, **_name_open_attempt(game, fields))

    values = _read_path_examples(operation) | {"id": game.id} | _make_target(game, path)
    body = _name_open_attempt(game, example_of(operation))
    if path.endswith("/erase"):
        body = {"entries": [values["seq"]]}
    if method == "POST" and path.endswith("/dossier"):
        body = SPARE_CARD
    return partial(_send, game.client, game.token, method, path.format(**values), json=body)


def _make_target(game, path):
    """Makes something new for an operation to change or remove, and returns the path's value that names it."""
    if "/dossier/" in path:
        return {"n": game.do("/dossier", **SPARE_CARD)["card"]["id"]}
    if "/notes/" in path or path.endswith("/erase"):
        return {"seq": game.do("/notes", text="A word too many.")["seq"]}
    if "/tokens/" in path:
        return {"token_id": game.invite("spectator").seat}
    if "/contracts/" in path:
        game.do("/moves/sign-a-contract", task="Find the missing archivist")
        return {"n": game.state["contracts"][-1]["id"]}
    if "/attempts/" in path:
        return {"n": game.state["attempts"][-1]["id"]}
    return {}


def _name_open_attempt(game, body):
    """The examples are about attempt 1, but an id is not used again once its attempt has been undone."""
    if body is None or "attempt" not in body:
        return body
    return body | {"attempt": game.state["attempts"][-1]["id"]}


def _prepare_outside_a_game(method, path, operation, client):
    body = example_of(operation)
    values = _read_path_examples(operation)
    if path.startswith("/webhooks"):
        # The key that these belong to has no game in play, so nothing is ever sent to them.
        for webhook in _send(client, KEY, "GET", "/webhooks").json()["items"]:
            _send(client, KEY, "DELETE", f"/webhooks/{webhook['id']}")
        receiver = {"url": "http://127.0.0.1:9/", "kinds": ["reveal"]}
        values["webhook_id"] = _send(client, KEY, "POST", "/webhooks", json=receiver).json()["id"]
        if method == "POST":
            body = receiver
    query = query_of(operation["operationId"])
    return partial(_send, client, KEY, method, path.format(**values), json=body, params=query)


def _prepare_new_game(path, operation, client):
    name = operation["operationId"]
    game = Game.create(client, key=KEY, **AT_THE_START[name])
    return partial(_send, client, game.token, "POST", path.format(id=game.id), json=example_of(operation))


def _prepare_import(sized):
    game = sized.game
    export = game.send("GET", "/export").content
    return partial(_send, game.client, KEY, "POST", f"/{game.noun}s/import", content=export)


def _copy_with_key(sized):
    return Game.created(sized.game.client, sized.game.noun, _prepare_import(sized)())


def _prepare_deletion(sized):
    copy = _copy_with_key(sized)
    return partial(_send, copy.client, KEY, "DELETE", copy.path)


def _prepare_sequel(sized):
    copy = _copy_with_key(sized)
    return partial(_send, copy.client, KEY, "POST", f"{copy.path}/sequel")


def _prepare_stream(sized):
    return partial(events_of, sized.game, 1, after=sized.game.state["version"] - 1)


def _read_path_examples(operation):
    return {
        parameter["name"]: parameter["schema"]["examples"][0]
        for parameter in operation.get("parameters", ())
        if parameter.get("in") == "path" and "examples" in parameter["schema"]
    }
