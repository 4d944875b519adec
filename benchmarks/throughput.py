"""Requests a second, on 32 connections. Each round runs every load once, and ratios are taken within a round."""

import sys
from pathlib import Path
from statistics import median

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
from tests.support.postgres import Postgres


def sqlite(seconds, rounds):
    with serving() as server, serving(program=[sys.executable, Path(__file__).with_name("baselines.py")]) as baseline:
        games = new_games(server)
        loads = {
            "Moves and choices": (server, asking(games), "play"),
            "Echo baseline": (baseline, [f"POST /echo - {QUESTION}"], "cycle"),
            "Ask the Devil": (server, asking(games), "cycle"),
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
    for name in ("Moves and choices", "Ask the Devil"):
        report_ratios(f"{name} ÷ echo", ratios(name, "Echo baseline"), at_least=0.25)
        report_ratios(f"{name} ÷ ORM", ratios(name, "ORM baseline"), at_least=2.5)
        report_ratios(f"{name}, p99 ÷ median", [run["p99"] / run["median"] for run in runs[name]], at_most=4)
    report_ratios("Oracle ÷ echo", ratios("Oracle", "Echo baseline"), at_least=0.7)
    report("Errors", sum(run["errors"] for results in runs.values() for run in results), at_most=0)


def postgresql(seconds, rounds):
    with Postgres() as cluster:
        url = cluster.new_database()
        with serving(database_url=url) as one, serving(database_url=url) as other:
            lines = asking(new_games(one))
            for name, replicas in (("one replica", [one]), ("two replicas", [one, other])):
                runs = [_together(replicas, lines, seconds) for _ in range(rounds)]
                errors = sum(each["errors"] for run in runs for each in run)
                rate = median(sum(each["rate"] for each in run) for run in runs)
                report(f"PostgreSQL, {name}: moves and choices a second", rate, f"{errors} errors")


def _together(replicas, lines, seconds):
    count = len(replicas)
    started = [start_wrk(each, lines[n::count], seconds, "play", 32 // count) for n, each in enumerate(replicas)]
    return [result_of(process) for process in started]
