"""An earlier commit beside the working tree, in alternating rounds."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.rig import export_of, imported, milliseconds, report, serving
from tests.support.server import ROOT

RELEASE = "7c36a123b9f8c17759d22558a004ec225168ef67"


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
    with serving(program=installed(commit)) as old, serving() as new:
        for entries in (20, 20_000):
            file = export_of(old, entries)
            games = [imported(server, file) for server in (old, new)]
            times = [[_a_move(game) for game in games] for _ in range(100 * rounds)]
            before, now = map(median, zip(*times, strict=True))
            detail = f"{now:.2f} ms, {before:.2f} ms"
            report(f"A move's time at {entries:,} entries ÷ {commit[:7]}'s", now / before, detail, at_most=1.0)


def _a_move(game):
    took = milliseconds(lambda: game.send("POST", "/moves/reflect").raise_for_status())
    game.do("/undo")
    return took
