"""What a model pays to play: the size of each answer over random play, and of the documents."""

import random
from statistics import median

from benchmarks.rig import asking, new_games, peak_megabytes, report, report_ratios, serving, wrk
from tests.support.short import ShortGame, at_random

PLAYS = 300
MCP = {"Accept": "application/json, text/event-stream"}


def short_way(seconds, rounds):
    with serving() as server:
        report("An idle server that has not been asked for MCP, MB", peak_megabytes(server), at_most=150)
        for path, most in (("/openapi/short.json", 24), ("/openapi.json", 900), ("/llms.txt", 4)):
            report(f"`{path}`, KB", len(server.client.get(path).content) / 1000, at_most=most)
        games = new_games(server)
        inputs = '{"inputs": {"question": "Is the door locked?", "odds": "likely"}}'
        acting = [f"POST /games/{game.id}/actions/ask-the-devil:yes-no {game.token} {inputs}" for game in games]
        rates = [[wrk(server, lines, seconds)["rate"] for lines in (acting, asking(games))] for _ in range(rounds)]
        report_ratios("`act` ÷ the full answer, a second", [short / full for short, full in rates], at_least=1)
        report("`act` in a session, median bytes", _median_size(server, "devils-dice", _by_http), at_most=1500)
        report(
            "`act` in a campaign of three, median bytes", _median_size(server, "band-of-blades", _by_http), at_most=2800
        )
        report(
            "The `act` tool in a session, median characters", _median_size(server, "devils-dice", _by_mcp), at_most=900
        )


def _median_size(server, name, send):
    rng, sizes = random.Random(0), []
    while len(sizes) < PLAYS:
        game = ShortGame.start(server.client, name)
        for soldier in ("Vey", "Osk", "Ilse") if name == "band-of-blades" else ():
            game.act("add-character", {"name": soldier, "actions.skirmish": 2, "actions.scout": 1})
        for _ in range(40):
            if "next" in (turn := game.read()):
                action, inputs = at_random(game, turn, rng)
                sizes += send(game, action["id"], inputs)
    return median(sizes)


def _by_http(game, action, inputs):
    response = game.attempt(action, inputs)
    return [len(response.content)] if response.is_success else []


def _by_mcp(game, action, inputs):
    arguments = {"id": game.id, "token": game.token, "action": action, "inputs": inputs}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "act", "arguments": arguments}}
    return [len(game.client.post("/mcp", json=call, headers=MCP).json()["result"]["content"][0]["text"])]
