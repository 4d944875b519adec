"""The longest that another game waits while one caller asks for something heavy."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, cycle

import httpx

from benchmarks import heavy
from benchmarks.rig import KEY, report, serving
from benchmarks.streams import allow_many_files
from tests.support.games import Game
from tests.support.postgres import Postgres

MOST_ROUNDS = 3
LONGEST_WAIT = 250


def neighbours(seconds, rounds):
    allow_many_files()
    rounds = min(rounds, MOST_ROUNDS)
    with serving() as server:
        loads = (heavy.erasures, heavy.notes, heavy.largest_game, heavy.tables, heavy.sequels)
        _measure(server, chain.from_iterable(each(server) for each in loads), rounds)
    with serving(api_keys=f"bench:{KEY}") as server:
        _measure(server, heavy.games_of_a_key(server, KEY), rounds, key=KEY)
    with Postgres() as cluster, serving(database_url=cluster.new_database()) as server:
        _measure(server, heavy.crowds(server, seconds), rounds, " on PostgreSQL")


def _measure(server, loads, rounds, where="", key=None):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        neighbour = Game.create(client, key=key)
        for name, work in loads:
            waits, successes = zip(*(each for _ in range(rounds) for each in _beside(work, neighbour)), strict=True)
            errors = successes.count(False)
            measure, detail = f"Longest wait{where} beside {name}, ms", f"{len(waits):,} requests, {errors} errors"
            report(measure, max(waits), detail, at_most=LONGEST_WAIT, sound=not errors)


def _beside(work, neighbour):
    """How long each of the neighbour's requests took, and whether it succeeded, for as long as the work lasts."""
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        for request in cycle([("POST", "/moves/ask-the-devil"), ("GET", "")]):
            began = time.perf_counter()
            answer = neighbour.send(*request)
            yield (time.perf_counter() - began) * 1000, answer.is_success
            if working.done():
                break
            time.sleep(0.005)
    working.result()
