"""Requests a second, on 32 connections. Each round runs every load once, and ratios are taken within a round."""

import sys
from pathlib import Path

from benchmarks.rig import (
    QUESTION,
    SESSIONS,
    asking,
    median_of,
    new_games,
    report,
    report_ratios,
    result_of,
    serving,
    start_wrk,
    wrk,
)
from tests.support.games import Game
from tests.support.postgres import Postgres


def sqlite(seconds, rounds):
    with serving() as server, serving(program=[sys.executable, Path(__file__).with_name("baselines.py")]) as baseline:
        games = new_games(server)
        loads = {
            "Moves and choices": (server, asking(games), "play"),
            "Echo baseline": (baseline, [f"POST /echo - {QUESTION}"], "cycle"),
            "Ask the Devil": (server, asking(games), "cycle"),
            "Ask the Devil, light": (server, asking(games), "light"),
            "Oracle": (server, ["GET /oracles/secret-location -"], "cycle"),
            "ORM baseline": (baseline, [f"POST /orm/{game} - {QUESTION}" for game in range(SESSIONS)], "cycle"),
        }
        runs = {name: [] for name in loads}
        for _ in range(rounds):
            for name, (target, lines, mode) in loads.items():
                runs[name].append(wrk(target, lines, seconds, mode))

    def ratios(name, to):
        return [ours["rate"] / theirs["rate"] for ours, theirs in zip(runs[name], runs[to], strict=True)]

    for name, results in runs.items():
        latency = f"median {median_of(results, 'median'):.0f} ms, p99 {median_of(results, 'p99'):.0f} ms"
        report(f"{name}, a second", median_of(results), latency)
    report_ratios("Ask the Devil, light ÷ echo", ratios("Ask the Devil, light", "Echo baseline"), at_least=0.2)
    for name in ("Moves and choices", "Ask the Devil"):
        report_ratios(f"{name} ÷ echo", ratios(name, "Echo baseline"))
        report_ratios(f"{name} ÷ ORM", ratios(name, "ORM baseline"))
        report_ratios(f"{name}, p99 ÷ median", [run["p99"] / run["median"] for run in runs[name]], at_most=4)
    report_ratios("Oracle ÷ echo", ratios("Oracle", "Echo baseline"), at_least=0.35)
    report("Errors", sum(run["errors"] for results in runs.values() for run in results), at_most=0)


def campaigns_of(server, soldiers, count):
    lines = []
    for _ in range(count):
        game = Game.create(server.client, "campaign")
        game.do("/clocks", name="The gate")
        for number in range(soldiers):
            game.do("/characters", name=f"Soldier {number}", playbook="soldier", actions={"skirmish": 2, "scout": 1})
        lines.append(f'POST {game.path}/moves/fortune-roll {game.token} {{"pool": 1}}')
    return lines


def campaigns(seconds, rounds):
    with serving() as server:
        sessions, lines = asking(new_games(server)), campaigns_of(server, 12, 100)
        runs = [(wrk(server, lines, seconds, "march"), wrk(server, sessions, seconds, "play")) for _ in range(rounds)]
    report_ratios(
        "A campaign of twelve ÷ a session, a second",
        [ours["rate"] / theirs["rate"] for ours, theirs in runs],
        at_least=0.4,
    )
    report("Errors in it", sum(ours["errors"] for ours, _ in runs), at_most=0)


def postgresql(seconds, rounds):
    with Postgres() as cluster:
        url = cluster.new_database()
        with serving(database_url=url) as one, serving(database_url=url) as other, serving() as on_sqlite:
            lines, sqlite_lines = asking(new_games(one)), asking(new_games(on_sqlite))
            alone, paired, ratios = [], [], []
            for _ in range(rounds):
                baseline = wrk(on_sqlite, sqlite_lines, seconds, "play")
                alone.append(_together([one], lines, seconds))
                paired.append(_together([one, other], lines, seconds))
                ratios.append(alone[-1]["rate"] / baseline["rate"])
    for name, runs in (("one replica", alone), ("two replicas", paired)):
        errors = sum(run["errors"] for run in runs)
        report(f"PostgreSQL, {name}: moves and choices a second", median_of(runs), f"{errors} errors")
    report_ratios("PostgreSQL, one replica ÷ SQLite", ratios, at_least=0.5)


def _together(replicas, lines, seconds):
    count = len(replicas)
    started = [start_wrk(each, lines[n::count], seconds, "play", 32 // count) for n, each in enumerate(replicas)]
    results = [result_of(process) for process in started]
    return {figure: sum(result[figure] for result in results) for figure in ("rate", "errors")}
