"""Issuing, changing and revoking a game's tokens."""

import pytest

from tests.http.kinds import BOT, CAMPAIGN
from tests.http.wire import listening
from tests.support.games import problem
from tests.support.server import run_cli


def test_a_token_is_shown_once_and_leaves_no_entry(game):
    before = game.state
    issued = game.send("POST", "/tokens", {"role": "player", "label": "Zoë"}).json()
    listing = game.send("GET", "/tokens")
    assert {
        "id": issued["id"],
        "role": "player",
        "label": "Zoë",
        "characters": [],
        "external_id": None,
    } in listing.json()["items"]
    assert issued["token"] not in listing.text
    assert game.state == before
    entry = game.through(token=issued["token"]).do("/notes", text="Here")
    assert entry["actor"] == {"id": issued["id"], "role": "player", "label": "Zoë", "external_id": None}


def test_a_change_or_a_revocation_holds_at_once_in_every_process(kind, game, keyed):
    issued = game.send("POST", "/tokens", {"role": "player", "label": "Sam"}).json()
    guest = game.through(keyed, issued["token"])
    path = f"/tokens/{issued['id']}"
    kind.roll(guest)
    changed = game.send("PATCH", path, {"role": "spectator"}).json()
    assert (changed["role"], changed["label"]) == ("spectator", "Sam")
    problem(kind.send_roll(guest), 403)
    assert guest.state["next"] == []
    assert game.send("DELETE", path).status_code == 204
    problem(guest.send("GET"), 401)
    problem(game.send("DELETE", path), 404)


def test_a_player_acts_for_the_characters_that_their_token_now_has(api, keyed):
    game = CAMPAIGN.start(api)
    game.do("/characters", name="Vey")
    issued = game.send("POST", "/tokens", {"role": "player", "characters": [1]}).json()
    player = game.through(keyed, issued["token"])
    flashback = {"stress": 0, "text": "A plan"}
    player.do("/moves/flashback", character=1, **flashback)
    game.send("PATCH", f"/tokens/{issued['id']}", {"characters": [2]})
    player.refused(403, "forbidden", "/moves/flashback", character=1, **flashback)
    player.do("/moves/flashback", character=2, **flashback)


def test_an_owner_cannot_touch_another_games_token(kind, game, api):
    other = kind.start(api)
    path = f"/tokens/{other.read('/tokens')['items'][0]['id']}"
    problem(game.send("PATCH", path, {"role": "spectator"}), 404)
    problem(game.send("DELETE", path), 404)
    assert other.read("/tokens")["items"][0]["role"] == "owner"


def test_a_tokens_characters_must_exist(game):
    problem(game.send("POST", "/tokens", {"role": "player", "characters": [42]}), 409)
    (own,) = game.read("/tokens")["items"]
    problem(game.send("PATCH", f"/tokens/{own['id']}", {"characters": [42]}), 409)


def test_the_command_line_lets_a_locked_out_owner_back_in(game, server):
    done = run_cli("token", game.id, database_url=server.settings["database_url"])
    rescued = game.through(token=done.stdout.strip())
    assert rescued.send("DELETE", f"/tokens/{game.state['you']['id']}").status_code == 204
    problem(game.send("GET"), 401)
    assert [token["role"] for token in rescued.read("/tokens")["items"]] == ["owner"]


def test_the_command_line_has_no_token_for_a_game_that_is_not_there(server):
    done = run_cli("token", "abc123", database_url=server.settings["database_url"])
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr


def test_erasing_a_game_ends_its_tokens_and_no_others(kind, game, api):
    player = game.invite("player")
    other = kind.start(api)
    assert game.send("DELETE").status_code == 204
    problem(game.send("GET"), 401)
    problem(player.send("GET"), 401)
    assert other.state["id"] == other.id


@pytest.mark.parametrize("role", ["owner", "player", "key"])
def test_only_a_spectators_token_may_go_in_the_query(kind, keyed, role):
    game = kind.start(keyed, BOT)
    secret = BOT if role == "key" else game.invite(role).token
    with keyed.stream("GET", f"{game.path}/events", params={"token": secret}) as response:
        assert response.status_code == 401


def test_a_token_in_the_query_opens_only_its_own_games_events(kind, game, api):
    token = game.invite("spectator").token
    with listening(game, token=token, after=0) as events:
        assert events.seqs(1) == [1]
    for path in ("", "/log", "/journal"):
        problem(api.get(game.path + path, params={"token": token}), 401)
    with api.stream("GET", f"{kind.start(api).path}/events", params={"token": token}) as response:
        assert response.status_code == 404


def test_no_secret_reaches_the_log_and_no_credential_the_database(kind, twin, keyed):
    game = kind.start(keyed, BOT, seed="a seed to keep quiet")
    spectator = game.invite("spectator").token
    with listening(game, token=spectator):
        kind.roll(game)
    for path in (game.path, f"{game.path}/events", f"/{game.token}", f"{kind.base}/{game.token}"):
        last = keyed.get(path, params={"token": game.token})
    output = twin.log_through(last)
    stored = b"".join(file.read_bytes() for file in twin.folder.glob("games.db*"))
    assert game.id in output
    assert game.id.encode() in stored
    assert "a seed to keep quiet" not in output
    for secret in (BOT, game.token, spectator):
        assert secret not in output
        assert secret.encode() not in stored
