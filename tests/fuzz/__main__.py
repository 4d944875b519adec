"""Fuzzes one target under a cap on time and memory. Each fault's first case is saved, as a Python literal."""

import argparse
import resource
import sys
import tempfile
import time
from pathlib import Path

from tests.fuzz.engine import fuzz
from tests.fuzz.imports import Imports
from tests.fuzz.tables import Tables
from tests.support.server import Server

MEMORY = 1 << 30


def build_target(name):
    if name == "tables":
        return Tables()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        return Imports(server.client, rounds=6)


def save_fault(place, case):
    with tempfile.NamedTemporaryFile("w", prefix="devils-dice-fault-", suffix=".txt", delete=False) as file:
        file.write(ascii(case))
    print(f"{place}: {Path(file.name)}", flush=True)


parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
parser.add_argument("target", choices=("tables", "imports"))
parser.add_argument("--seconds", type=int, default=600)
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()

target = build_target(options.target)
resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
resource.setrlimit(resource.RLIMIT_CPU, (options.seconds + 60,) * 2)
deadline = time.monotonic() + options.seconds
tally = fuzz(target, options.seed, lambda _: time.monotonic() < deadline, save_fault)
print(f"{tally.inputs:,} inputs, {tally.accepted:,} accepted, {len(tally.faults)} faults")
sys.exit(bool(tally.faults))
