"""How long the worst table file keeps the reader busy."""

from functools import partial

from benchmarks.rig import milliseconds, new_games, report, serving
from tests.rules.tables.tangled import UNITS, tangle_of
from tests.support.games import problem


def tangles(seconds, rounds):
    with serving() as server:
        (game,) = new_games(server, 1)
        times = [
            milliseconds(partial(_refuse, game, tangle_of(unit), media_type))
            for unit in UNITS
            for media_type in ("text/csv", "text/markdown")
        ]
        of_json = milliseconds(partial(_refuse_json, game))
    report(f"Slowest refusal of {len(times)} tangled table files, ms", max(times), at_most=1500)
    report("Refusal of 8 MiB of tangled JSON, ms", of_json, at_most=1500)


def _refuse(game, text, media_type):
    problem(game.send("PUT", "/tables/tangle", headers={"Content-Type": media_type}, content=text), 422)


def _refuse_json(game):
    content = b"[" + b"[[]]," * (8 * 2**20 // 5 - 1) + b"[]]"
    problem(
        game.send("POST", "/tables?dry_run=true", headers={"Content-Type": "application/json"}, content=content), 422
    )
