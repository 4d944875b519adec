"""A seeded fuzzer. A target has `seeds`, `mutate(rng, case)`, and `check(case)`, which raises on a fault and
otherwise returns whether the case was accepted. Accepted cases are mutated further."""

import random
import signal
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field

POOL = 2_000
SECONDS_FOR_A_CASE = 5


@dataclass
class Tally:
    inputs: int = 0
    accepted: int = 0
    faults: dict[str, object] = field(default_factory=dict)
    """The first case to fail at each place."""


def fuzz(target, seed, goes_on: Callable[[Tally], bool], on_fault=lambda place, case: None):
    rng, tally, grown = random.Random(seed), Tally(), []
    previous = signal.signal(signal.SIGVTALRM, _too_slow)
    try:
        while goes_on(tally):
            case = target.mutate(rng, rng.choice(grown if grown and rng.random() < 0.6 else target.seeds))
            tally.inputs += 1
            try:
                accepted = _timed(target.check, case)
            except Exception as error:
                if (place := _place_of(error)) not in tally.faults:
                    tally.faults[place] = case
                    on_fault(place, case)
                continue
            if accepted:
                tally.accepted += 1
                at = rng.randrange(POOL)
                grown[at : at + 1] = [case]
    finally:
        signal.signal(signal.SIGVTALRM, previous)
    return tally


def check_sendable(refusal):
    assert 0 < len(refusal.detail.encode()) < 5_000


def _timed(check, case):
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_FOR_A_CASE)
    try:
        return check(case)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _too_slow(*_):
    raise TimeoutError(f"One case took more than {SECONDS_FOR_A_CASE} seconds of processor time")


def _place_of(error):
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
