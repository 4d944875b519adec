"""Provokes a real refusal for each status, and for the commonest 409 code of each operation."""

from unittest.mock import AsyncMock, patch

from api.shared.rate_limits import RateLimits
from domain.core.errors import make_unavailable_error
from tests.http.openapi.live import DECLARED, KEY, MIXED, campaign, session
from tests.support.games import Game, bearer

IN_A_SESSION = [
    ("/opening", "POST", {}),
    ("/moves/heart-to-heart", "POST", {}),
    ("/choice", "POST", {"option": "gear"}),
    ("/end-fight", "POST", {}),
    ("/prologue", "POST", {}),
    ("/redo", "POST", {}),
    ("/dossier/draw", "POST", {}),
    ("/notes", "POST", {"text": "It was Pell.", "about": [7]}),
    ("/notes", "POST", {"text": "And then it rained.", "follows": 70}),
    ("/tables/mystery", "DELETE", None),
    ("/erase", "POST", {"entries": [70]}),
]
IN_A_CAMPAIGN = [
    ("/moves/flashback", "POST", {"character": 9, "stress": 1, "text": "We hid a rope here."}),
    ("/moves/drop", "POST", {"attempt": 9}),
    ("/moves/use-armor", "POST", {"consequence": 9}),
    ("/moves/debrief", "POST", {}),
    ("/moves/advance", "POST", {"horses": 3}),
    ("/moves/fortune-roll", "POST", {"pool": 2, "clock": 9}),
    ("/moves/improve", "POST", {"character": 3, "action": "sway"}),
    ("/moves/use-specialist", "POST", {"character": 3, "text": "She takes aim."}),
]


def provoke_refusals(client):
    """Returns the problem documents, each of which has a code of its own."""
    problems = []
    for provoke in (_refuse_for_each_status, _refuse_in_a_session, _refuse_in_a_campaign, _refuse_to_manage):
        problems.extend(response.json() for response in provoke(client))
    codes = [problem.get("code") for problem in problems]
    assert len(set(codes)) == len(codes), codes
    assert None not in codes, codes
    return problems


def _refuse_for_each_status(client):
    game = session(client)
    yield client.get(game.path)
    yield game.invite("spectator").send("POST", "/moves/face-danger")
    yield client.get("/sessions/unknown", headers=bearer(KEY))
    yield game.send("POST", "/moves/face-danger", headers={"If-Match": '"1"'})
    yield game.send("POST", "/notes", {"text": "Rain. " * 100_000})
    yield game.send("POST", "/notes", content="text=Rain", headers={"Content-Type": "text/plain"})
    yield game.send("POST", "/notes", {"text": "Rain.", "chaptr": True})
    # The other three would take a stalled connection, a flood and an outage, so their causes are stood in for.
    with patch("starlette.requests.Request.receive", AsyncMock(side_effect=TimeoutError)):
        yield game.send("POST", "/notes", {"text": "Rain."})
    with patch.object(client.app.state.gate, "limits", RateLimits(1200)), patch("time.time", return_value=0):
        for _ in range(1200):
            client.app.state.gate.limits.count_request("testclient")
        yield client.get("/oracles")
    with patch("api.http.routes.service.try_a_read", side_effect=make_unavailable_error()):
        yield client.get("/health")


def _refuse_in_a_session(client):
    game = Game.create(client, key=KEY, external_id="channel-7", dice={"d6": [6] * 8})
    yield client.post("/sessions", json={"external_id": "channel-7"}, headers=bearer(KEY))
    yield game.send("POST", "/undo", {"for_seq": 70})
    yield game.send("POST", "/waive")
    yield game.send("POST", "/moves/devils-bargain")
    yield client.get(f"/games/{game.id}/actions/end-fight", headers=bearer(KEY))
    game = session(client)
    for path, method, body in IN_A_SESSION:
        yield game.send(method, path, body)
    game.do(MIXED[0], **MIXED[2])
    yield game.send("POST", "/moves/stake-out")
    with patch("domain.core.game.Game.has_room_for", return_value=False):
        yield game.send("POST", "/notes", {"text": "Rain."})


def _refuse_in_a_campaign(client):
    game = campaign(client)
    game.do("/characters", name="Ilse")
    game.do("/tracks", "PATCH", stores={"horses": 1})
    for path, method, body in IN_A_CAMPAIGN:
        yield game.send(method, path, body)
    assist = ("/moves/assist", "POST", {"character": 2, "target": 3})
    declare = ("/moves/declare", "POST", DECLARED[2] | {"character": 3})
    engage = ("/moves/engagement", "POST", {"goal": "The bridge", "squad": [1], "pool": 1})
    for path, method, body in (assist, declare, engage):
        game.do(path, method, **body)
        yield game.send(method, path, body)
    yield game.send("POST", "/attempts/1/preview")


def _refuse_to_manage(client):
    game = session(client)
    for _ in range(10):
        client.post("/webhooks", json={"url": "https://bot.example/dice", "kinds": ["ending"]}, headers=bearer(KEY))
    yield client.post("/webhooks", json={"url": "https://bot.example/dice"}, headers=bearer(KEY))
    # Only a game that no API key owns must keep an owner's token.
    owner_id = game.read("/tokens")["items"][0]["id"]
    with patch("domain.services.seating.tokens.BOT_KEY", "docs"):
        yield game.send("DELETE", f"/tokens/{owner_id}")
