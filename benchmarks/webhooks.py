"""What webhooks cost commands, and how soon they are heard."""

import socket
import time
from statistics import median

from benchmarks.rig import KEY, SESSIONS, asking, median_of, report, report_ratios, serving, wrk
from tests.support.games import Game, bearer
from tests.support.receiver import Receiver, eventually

SETTINGS = {"api_keys": f"bench:{KEY}", "webhooks_private": "true"}


def _register(server, url):
    server.client.post("/webhooks", json={"url": url}, headers=bearer(KEY)).raise_for_status()


def _games(server):
    return [Game.create(server.client, key=KEY) for _ in range(SESSIONS)]


def quiet_delays(server, receiver):
    game, delays = Game.create(server.client, key=KEY), []
    _register(server, receiver.url)
    for count in range(1, 21):
        time.sleep(0.037 * count % 0.5)
        began = time.monotonic()
        game.do("/oracles/mystery")
        delays.append((receiver.wait_for(count)[-1].at - began) * 1000)
    return delays


def webhooks(seconds, rounds):
    with serving(**SETTINGS) as plain, serving(**SETTINGS) as hooked, socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        loads = [(server, asking(_games(server))) for server in (hooked, plain)]
        _register(hooked, f"http://127.0.0.1:{dead.getsockname()[1]}")
        runs = [[wrk(*load, seconds)["rate"] for load in loads] for _ in range(rounds)]
    report_ratios("Commands with a dead receiver ÷ with none", [ours / theirs for ours, theirs in runs], at_least=0.9)

    with serving(**SETTINGS) as server, Receiver() as receiver:
        games, delays = _games(server), quiet_delays(server, receiver)
        report("Slowest of 20 deliveries when quiet, ms", max(delays), f"median {median(delays):.0f} ms", at_most=1000)
        runs = [_deliver_under_load(server, receiver, games, 3 * seconds) for _ in range(min(rounds, 5))]
    report("Commands with a live receiver, a second", median_of(runs))
    report_ratios("Deliveries ÷ commands, while those last", [run["share"] for run in runs], at_least=0.9)


def _deliver_under_load(server, receiver, games, seconds):
    """Returns wrk's result, with the share of its commands that had been delivered when it stopped."""
    receiver.heard.clear()
    began = time.monotonic()
    run = wrk(server, asking(games), seconds)
    eventually(lambda: len(receiver.heard) >= run["requests"], 300)
    time.sleep(0.5)
    delivered = [heard for heard in receiver.heard if heard.at <= began + seconds]
    return run | {"share": len(delivered) / run["requests"]}
