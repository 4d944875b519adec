import argparse
import shutil
import sys

from benchmarks import (
    neighbours,
    operations,
    release,
    rig,
    round_trips,
    scaling,
    short_way,
    slow_work,
    streams,
    tables,
    throughput,
    webhooks,
)

PARTS = {
    "sqlite": throughput.sqlite,
    "campaigns": throughput.campaigns,
    "release": lambda seconds, rounds: release.beside_a_release(seconds, rounds, asked.commit),
    "light": release.light_answers,
    "operations": lambda seconds, rounds: operations.operations(seconds, rounds, asked.only),
    "long-log": scaling.long_log,
    "many-games": scaling.many_games,
    "story": scaling.story,
    "short-way": short_way.short_way,
    "streams": streams.streams,
    "stalled": streams.stalled,
    "stalled-sheets": streams.stalled_on_full_sheets,
    "unread": streams.unread_pages,
    "unread-tables": streams.unread_tables,
    "tables": tables.tangles,
    "webhooks": webhooks.webhooks,
    "postgresql": throughput.postgresql,
    "round-trips": round_trips.round_trips,
    "neighbours": neighbours.neighbours,
    "odds": slow_work.odds,
    "tangled": slow_work.tangled,
    "slow-work": slow_work.beside_slow_work,
}

parser = argparse.ArgumentParser(
    "scripts/bench", description="Prints a Markdown table, and exits 1 on a missed target."
)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument("--seconds", type=int, default=2, help="the length of each run of load")
parser.add_argument("--rounds", type=int, default=15, help="how often each load is run; figures are medians")
parser.add_argument("--commit", default=release.RELEASE, help="what `release` runs beside the working tree; 1.2.0")
parser.add_argument("--only", default="", help="makes `operations` time only those whose names have this text")
asked = parser.parse_args()
if unknown := set(asked.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")
if not shutil.which("wrk"):
    parser.error("wrk is not installed")

print("| Measure | Figure | Target | Detail |\n|---|---|---|---|")
for part in asked.parts or PARTS:
    PARTS[part](asked.seconds, asked.rounds)
sys.exit(bool(rig.missed))
