"""An earlier commit beside the working tree, in alternating rounds."""

import compileall
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.rig import asking, export_of, imported, milliseconds, new_games, report, report_ratios, serving, wrk
from benchmarks.throughput import campaigns_of
from benchmarks.webhooks import SETTINGS, quiet_delays
from tests.support.receiver import Receiver
from tests.support.server import DEVILS_DICE, ROOT

RELEASE = "5ccca5d61be49adb62784756afc3e310a3a67118"


def installed(commit):
    """Its `devils-dice`, in an environment of its own that is kept for the next run."""
    commit = subprocess.check_output(["git", "rev-parse", commit], cwd=ROOT, text=True).strip()
    home = Path(tempfile.gettempdir()) / f"devils-dice-{commit[:12]}"
    if not (program := home / "venv/bin/devils-dice").exists():
        (source := home / "source").mkdir(parents=True, exist_ok=True)
        files = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-xC", source], input=files, check=True)
        subprocess.run([sys.executable, "-m", "venv", home / "venv"], check=True)
        subprocess.run([home / "venv/bin/pip", "install", "-qq", "-c", "constraints.txt", "."], cwd=source, check=True)
    return (program,)


def beside_a_release(seconds, rounds, commit=RELEASE):
    # pip has compiled the other side.
    for package in ("api", "domain", "schemas"):
        compileall.compile_dir(ROOT / package, quiet=1)
    programs, name = ({"program": installed(commit)}, {}), commit[:7]

    def gain(measure, rate_of, sides, **target):
        """`rate_of` is higher for the better side. The sides take turns, so that the machine's drift cancels out."""
        rates = [[rate_of(side) for side in sides] for _ in range(rounds)]
        report_ratios(f"{measure} ÷ {name}'s", [new / old for old, new in rates], **target)

    with serving(**programs[0]) as old, serving() as new:
        loads = [(each, asking(new_games(each, 200)), seconds, "play") for each in (old, new)]
        gain("Moves in a session, a second", lambda load: wrk(*load)["rate"], loads, at_least=0.9)
        loads = [(each, campaigns_of(each, 6, 40), seconds, "march") for each in (old, new)]
        gain("Moves in a campaign of six, a second", lambda load: wrk(*load)["rate"], loads, at_least=0.9)
        file = export_of(old, 10_000)
        games = [imported(each, file) for each in (old, new)]
        gain("Exports, a second", lambda game: 1 / milliseconds(lambda: _export(game)), games, at_least=0.9)
    gain("Starts of `serve`, a second", _serve_starts, programs)
    gain("Starts of `mcp` to its list of tools, a second", _mcp_starts, programs, at_least=1.4)
    delays = []
    for program in programs:
        with serving(**program, **SETTINGS) as server, Receiver() as receiver:
            delays.append(median(quiet_delays(server, receiver)))
    report(f"A quiet webhook's delay ÷ {name}'s", delays[1] / delays[0], f"{delays[1]:.0f} ms")


def light_answers(seconds, rounds):
    """Release 1.2 ignores `Prefer`, so the same requests get its full answer and our light one."""
    with serving(program=installed(RELEASE)) as old, serving() as new:
        fortune_rolls = {server: campaigns_of(server, 6, 40) for server in (old, new)}
        ratios = []
        ratios_to_full = []
        for _ in range(rounds):
            old_rate = wrk(old, fortune_rolls[old], seconds, "light")["rate"]
            full_rate = wrk(new, fortune_rolls[new], seconds, "cycle")["rate"]
            light = wrk(new, fortune_rolls[new], seconds, "light")
            assert light["errors"] == 0
            ratios.append(light["rate"] / old_rate)
            ratios_to_full.append(light["rate"] / full_rate)
    report_ratios("Light answers in a campaign of six, a second ÷ full ones", ratios_to_full)
    report_ratios("Light answers in a campaign of six, a second ÷ 1.2's full ones", ratios, at_least=1.5)


def _export(game):
    game.send("GET", "/export", headers={"Accept-Encoding": "identity"}).raise_for_status()


def _serve_starts(program):
    began = time.perf_counter()
    with serving(**program):
        return 1 / (time.perf_counter() - began)


def _mcp_starts(program):
    command = [*program.get("program", [DEVILS_DICE]), "mcp"]
    with tempfile.TemporaryDirectory() as home:
        began, env = time.perf_counter(), {"DEVILS_DICE_DATABASE_URL": f"sqlite:///{home}/games.db"}
        with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as host:
            client = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}
            _tell(host, id=1, method="initialize", params=client)
            host.stdout.readline()
            _tell(host, method="notifications/initialized")
            _tell(host, id=2, method="tools/list")
            assert json.loads(host.stdout.readline())["result"]["tools"]
            return 1 / (time.perf_counter() - began)


def _tell(host, **message):
    print(json.dumps({"jsonrpc": "2.0", **message}), file=host.stdin, flush=True)
