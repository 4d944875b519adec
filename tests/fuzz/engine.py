"""Runs a seeded fuzzer against a target.

A target has `seeds`, `mutate(rng, case)` and `check(case)`. `check` raises on a fault, and otherwise returns whether
the case was accepted. Accepted cases are mutated further.
"""

import random
import signal
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field

MAX_KEPT_CASES = 2_000
SECONDS_FOR_A_CASE = 5


@dataclass
class Tally:
    """Counts what a run has tried and found."""

    inputs: int = 0
    accepted: int = 0
    faults: dict[str, object] = field(default_factory=dict)
    """The first case to fail at each place in the code."""


def fuzz(target, seed, should_continue: Callable[[Tally], bool], on_fault=lambda place, case: None):
    """Checks mutated cases for as long as `should_continue` says, and calls `on_fault` once for each failing place."""
    rng = random.Random(seed)
    tally = Tally()
    accepted_cases = []
    previous_handler = signal.signal(signal.SIGVTALRM, _raise_timeout)
    try:
        while should_continue(tally):
            parents = target.seeds
            if accepted_cases and rng.random() < 0.6:
                parents = accepted_cases
            case = target.mutate(rng, rng.choice(parents))
            tally.inputs += 1
            try:
                is_accepted = _check_with_timeout(target, case)
            except Exception as error:
                place = _locate_error(error)
                if place not in tally.faults:
                    tally.faults[place] = case
                    on_fault(place, case)
                continue
            if is_accepted:
                tally.accepted += 1
                _keep_case(rng, accepted_cases, case)
    finally:
        signal.signal(signal.SIGVTALRM, previous_handler)
    return tally


def check_sendable(refusal):
    """Checks that a refusal's message can be encoded, and is neither empty nor huge."""
    assert 0 < len(refusal.detail.encode()) < 5_000


def _keep_case(rng, cases, case):
    """Adds a case to the list. The fuller the list is, the likelier the case is to replace an older one."""
    index = rng.randrange(MAX_KEPT_CASES)
    if index < len(cases):
        cases[index] = case
    else:
        cases.append(case)


def _check_with_timeout(target, case):
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_FOR_A_CASE)
    try:
        return target.check(case)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _raise_timeout(*_):
    raise TimeoutError(f"One case took more than {SECONDS_FOR_A_CASE} seconds of processor time")


def _locate_error(error):
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
