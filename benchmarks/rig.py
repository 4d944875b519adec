"""What every measure is made with. All load goes to loopback, and each run of it is bounded in time."""

import json
import mmap
import re
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles

from tests.support.games import Game
from tests.support.server import Server

QUESTION = '{"question": "Is the door locked?", "odds": "likely"}'
JSON = {"Content-Type": "application/json"}
KEY = "a-key-for-the-benchmark"
SESSIONS = 500
missed = []


@contextmanager
def serving(**options):
    """In the working folder, since /tmp may be memory, where a sync costs nothing."""
    with tempfile.TemporaryDirectory(prefix="bench-", dir=Path.cwd()) as folder, Server(folder, **options) as server:
        yield server


def start_wrk(server, lines, seconds, mode="cycle", connections=32):
    requests = server.folder / "requests.txt"
    requests.write_text("\n".join(lines))
    script = Path(__file__).with_name("load.lua")
    options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "30s", "-s", script]
    return subprocess.Popen(["wrk", *options, server.url, "--", mode, requests], stdout=subprocess.PIPE, text=True)


def result_of(process):
    result = json.loads(process.communicate()[0].splitlines()[-1])
    # The requests that wrk left in flight must not be charged to the next run.
    time.sleep(0.3)
    return result


def wrk(*arguments, **options):
    return result_of(start_wrk(*arguments, **options))


def new_games(server, count=SESSIONS):
    return [Game.create(server.client) for _ in range(count)]


def export_of(server, entries):
    """A few real entries, repeated to that length."""
    game = Game.create(server.client, dice={"d6": [6] * 8})
    game.do("/moves/face-danger", note="I go out the window before the door comes in.", dice={"d6": [4, 2, 1]})
    game.do("/choice", option="new-danger")
    game.do("/moves/ask-the-devil", question="Is the door locked?")
    game.do("/notes", text="It was raining, and the rain was going up.")
    export = game.read("/export")
    start, *rest = export["log"]
    export["log"] = [start, *(rest[seq % len(rest)] | {"seq": seq} for seq in range(2, entries + 1))]
    export["session"]["version"] = entries
    return json.dumps(export, separators=(",", ":"))


def make_cards(count, text_length=500):
    """Cards of every kind, of which a few are pinned, closed or secret."""
    kinds = ("person", "person", "place", "clue", "thing", "faction", "thread")
    return [
        {
            "id": number,
            "kind": kinds[number % len(kinds)],
            "name": f"Number{number} Street",
            "text": ("It is said that " * text_length)[:text_length],
            "status": "closed" if number % 13 == 0 else "open",
            "secret": number % 17 == 0,
            "pinned": number in (3, 6),
        }
        for number in range(1, count + 1)
    ]


def export_with_cards(server, count, text_length=500):
    export = json.loads(export_of(server, 20))
    return json.dumps(export | {"dossier": make_cards(count, text_length), "last_card": count})


def imported(server, file):
    return Game.created(server.client, "session", server.client.post("/sessions/import", content=file, headers=JSON))


def asking(games):
    return [f"POST {game.path}/moves/ask-the-devil {game.token} {QUESTION}" for game in games]


def median_of(runs, figure="rate"):
    return median(run[figure] for run in runs)


def report_ratios(measure, ratios, **target):
    low, middle, high = quantiles(ratios, method="inclusive") if len(ratios) > 1 else ratios * 3
    report(measure, middle, f"quartiles {low:.2f} to {high:.2f}", **target)


def milliseconds(work):
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6


def tree_megabytes(server):
    """What the server and its processes aside hold now."""
    pids = [server.process.pid]
    pages = 0
    for thread in Path(f"/proc/{server.process.pid}/task").iterdir():
        with suppress(OSError):
            pids += (thread / "children").read_text().split()
    for pid in pids:
        with suppress(OSError):
            # Until it runs a program of its own, a child shows the server's memory as its own.
            if pid == server.process.pid or "worker_main" in Path(f"/proc/{pid}/cmdline").read_text():
                pages += int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * mmap.PAGESIZE / 1e6


def report(measure, figure, detail="", *, at_least=None, at_most=None, sound=True):
    target = f"≥ {at_least}" if at_least is not None else f"≤ {at_most}" if at_most is not None else ""
    holds = sound and (at_least is None or figure >= at_least) and (at_most is None or figure <= at_most)
    missed.extend([] if holds else [measure])
    shown = f"{figure:,.0f}" if figure >= 20 or isinstance(figure, int) else f"{figure:.{2 if holds else 3}f}"
    print(f"| {measure} | {shown}{'' if holds else ' (missed)'} | {target} | {detail} |", flush=True)
