"""Walks the OpenAPI document. A route that these tables do not name fails until someone decides who may call it."""

import re

import pytest

from tests.http.kinds import BOT, JSON, KINDS, VTT
from tests.support.games import bearer, problem

ROLES = ["reader", "spectator", "player", "owner"]
OPEN = (
    r"GET /(moves|moves/\{\}|prologue|attributes|rules/band-of-blades|health|metrics)"
    r"|GET /(oracles|oracles/yes-no|oracles/\{\}|oracles/\{\}/tables|dice/\{\}|dice/\{\}/odds|rolls/odds)"
    r"|GET /exports/(datasworn|foundry/\{\})|POST /discord/interactions"
)
SHARED = {
    "reader": r"GET /journal",
    "spectator": r"GET (|/log|/log/\{\}|/passages|/outtakes|/recap|/dossier|/dossier/\{\}|/events"
    r"|/chapters|/tables|/tables/\{\})",
    "player": r"GET /(export|seats)|POST /(erase|rolls|undo|redo|notes|oracles/\{\}|dossier|dossier/draw)"
    r"|(PUT|DELETE) /notes/\{\}|(PATCH|DELETE) /dossier/\{\}",
    "owner": r"(PATCH|DELETE) (|/tokens/\{\})|POST /reveal|(GET|POST) /tokens|POST /tables|(PUT|DELETE) /tables/\{\}",
}
OWN = {
    "session": {
        "spectator": r"GET /odds",
        "player": r"POST /(moves/[a-z-]+|choice|prologue|end-fight|waive|ending|opening)"
        r"|PATCH /(character|contracts/\{\})",
        "key": r"POST /sequel",
    },
    "campaign": {
        "spectator": r"GET /(consequences/\{\}/odds|characters/\{\})",
        "player": r"POST /preview.*|POST /moves/(action-roll|teamwork|setup|assist|flashback|fortune-roll"
        r"|resist|use-armor|protect|suffer|declare|offer-bargain|join|roll|drop|use-specialist|improve)"
        r"|POST /attempts/\{\}/preview|PATCH /characters/\{\}",
        "owner": r"POST /(characters|clocks|moves/(inflict|pass-time|advance|judge|engagement|debrief"
        r"|campaign-action))|PATCH /tracks"
        r"|DELETE /characters/\{\}|(PATCH|DELETE) /(clocks|consequences|setups)/\{\}",
    },
}


@pytest.fixture(scope="module")
def routes(api):
    paths = api.get("/openapi.json").json()["paths"]
    return [(method.upper(), re.sub(r"\{\w+\}", "{}", path)) for path in paths for method in paths[path]]


@pytest.fixture
def game_routes(routes, kind):
    prefix = f"{kind.base}/{{}}"
    found = [(method, path.removeprefix(prefix)) for method, path in routes if path.startswith(prefix)]
    assert len(found) > 20
    return found


def least_role(noun, method, path):
    for role, pattern in [*SHARED.items(), *OWN.get(noun, {}).items()]:
        if re.fullmatch(pattern, f"{method} {path}"):
            return role
    raise AssertionError(f"Say who may {method} {path} of a {noun}, in OWN in tests/http/test_every_route.py")


def knock(client, method, path, secret):
    """A request with so much wrong that it changes nothing, even where it is let in."""
    headers = JSON | {"If-Match": '"0"'} | (bearer(secret) if secret else {})
    content = b"{" if method in ("POST", "PUT", "PATCH") else None
    with client.stream(method, path.replace("{}", "999"), content=content, headers=headers) as response:
        if not response.headers.get("content-type", "").startswith("text/event-stream"):
            response.read()
        return response


def test_only_reference_routes_stand_outside_the_games(routes):
    bases = "|".join(kind.base for kind in KINDS)
    guarded = rf"(GET|POST) ({bases}|/games)|POST ({bases})/import|\w+ ({bases}|/games)/\{{\}}.*|\w+ /webhooks.*"
    assert [route for route in routes if not re.fullmatch(f"{OPEN}|{guarded}", " ".join(route))] == []


def test_reference_routes_need_no_credential(routes, keyed):
    for method, path in routes:
        if method == "GET" and re.fullmatch(OPEN, f"GET {path}"):
            assert knock(keyed, method, path, None).status_code in (200, 404, 422), path


@pytest.mark.parametrize("secret", [None, "no-such-token"])
def test_every_route_wants_a_known_credential(kind, game, game_routes, keyed, secret):
    creating = [("GET", kind.base), ("POST", kind.base), ("POST", f"{kind.base}/import")]
    for method, path in creating + [(method, game.path + path) for method, path in game_routes]:
        response = knock(keyed, method, path, secret)
        assert (method, path, response.status_code) == (method, path, 401)
        assert response.headers["www-authenticate"].startswith("Bearer")


def test_to_a_stranger_a_game_looks_like_one_that_does_not_exist(kind, game_routes, keyed):
    game = kind.start(keyed, BOT)
    for secret in [VTT, *(other_kind.start(keyed, BOT).token for other_kind in KINDS)]:
        missing = problem(knock(keyed, "GET", f"{kind.base}/{'0' * len(game.id)}", secret), 404)
        for method, path in game_routes:
            assert knock(keyed, method, game.path + path, secret).json() == missing, (method, path)


@pytest.mark.parametrize("role", [*ROLES, "key"])
def test_each_role_gets_exactly_as_far_as_it_may(kind, game_routes, keyed, role):
    game = kind.start(keyed, BOT)
    ranks = [*ROLES, "key"]
    secret = BOT if role == "key" else game.invite(role).token
    missing = knock(keyed, "GET", f"{kind.base}/0", secret).json()
    for method, path in game_routes:
        response = knock(keyed, method, game.path + path, secret)
        if ranks.index(role) < ranks.index(least_role(kind.noun, method, path)):
            assert (method, path, response.status_code) == (method, path, 403)
        else:
            assert response.status_code in (200, 404, 412, 422), (method, path, response.text)
            assert response.status_code != 404 or response.json() != missing, (method, path)


@pytest.mark.parametrize("role", ROLES)
def test_a_token_is_no_api_key(kind, game, keyed, role):
    token = game.invite(role).token
    for method, path in [("GET", kind.base), ("POST", kind.base), ("POST", f"{kind.base}/import")]:
        problem(knock(keyed, method, path, token), 403)
