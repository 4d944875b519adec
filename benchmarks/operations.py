"""Times every operation through every interface, in a small game and in a large one, one request at a time."""

import re
from statistics import median

import httpx

from benchmarks.chat_operations import list_discord_operations, list_mcp_operations
from benchmarks.http_operations import list_operations, list_short_way_operations
from benchmarks.rig import KEY, milliseconds, report, serving
from benchmarks.sized_games import LARGE, SMALL, SizedGame
from tests.adapters.discord.chat import PUBLIC_KEY
from tests.adapters.discord.stand_in import StandIn

MOST_ROUNDS = 5
FLAT = 3
"""An operation may take this many times as long in the large game, unless it is one of the following."""
GROWS_WITH_THE_GAME = re.compile(
    r"import|export|delete|Sequel|erase\w+Words|[Jj]ournal|q=nowhere|actor=|withdrawn=|Outtakes|\bcard=2`"
    r"|list\w+(Cards|Tables|Chapters)"
)
"""These read or write all of the log or of the dossier, or search it for what no index can find."""
READS_THE_LATEST_PLAYS = re.compile(r"[Rr]ecap|look|`erase`")


def operations(seconds, rounds, only=""):
    rounds = min(rounds, MOST_ROUNDS)
    with StandIn() as stand_in:
        settings = {
            "api_keys": f"bench:{KEY}",
            "webhooks_private": "true",
            "discord_public_key": PUBLIC_KEY,
            "discord_api_url": stand_in.url,
        }
        with serving(**settings) as server, httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
            interfaces = {
                "HTTP": list_operations(client.get("/openapi.json").json()),
                "Short way": list_short_way_operations(),
                "MCP": list_mcp_operations(),
                "Discord": list_discord_operations(stand_in),
            }
            games = _Games(client)
            for interface, listed in interfaces.items():
                for name, nouns, prepare in listed:
                    if only in f"{interface} {name}":
                        _measure(f"{interface}: `{name}`", nouns, prepare, games, rounds)
        stand_in.shutdown()


class _Games:
    """Hands out a small and a large game of each kind. A small one is replaced once the timing has made it grow."""

    def __init__(self, client):
        self.client = client
        self._games = {}

    def get(self, noun, size):
        sized = self._games.get((noun, size))
        if sized is None or sized.game.state["version"] > size.entries * 1.5:
            sized = SizedGame(self.client, noun, size)
            self._games[noun, size] = sized
        return sized


def _measure(name, nouns, prepare, games, rounds):
    if not nouns:
        times = [milliseconds(prepare(games.client)) for _ in range(rounds + 1)]
        report(f"{name}, ms", median(times[1:]))
    for noun in nouns:
        pair = [games.get(noun, SMALL), games.get(noun, LARGE)]
        if READS_THE_LATEST_PLAYS.search(name):
            # Otherwise the large game would end with the tidying up after the operations before this one.
            for sized in pair:
                sized.play_until(sized.game.state["version"] + 40)
        # The first use of an operation loads its code, which would be charged to the small game alone.
        _time(prepare, pair[0])
        times = [[_time(prepare, sized) for sized in pair] for _ in range(rounds)]
        small, large = map(median, zip(*times, strict=True))
        target = None if GROWS_WITH_THE_GAME.search(name) else FLAT
        report(f"{name} in a {noun}, large ÷ small", large / small, f"{large:,.1f} ms, {small:,.1f} ms", at_most=target)


def _time(prepare, sized):
    time = milliseconds(prepare(sized))
    sized.put_back()
    return time
