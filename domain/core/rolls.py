"""A pool of six-sided dice, and the Devil's two ten-sided ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from domain.core.dice import Dice
from domain.core.wording import counted

Outcome = Literal["failure", "mixed", "success", "critical"]
OUTCOMES: tuple[Outcome, ...] = ("failure", "mixed", "success", "critical")
OUTCOME_NAMES: dict[Outcome, str] = {
    "failure": "failure",
    "mixed": "mixed success",
    "success": "success",
    "critical": "critical success",
}


@dataclass(frozen=True)
class Source:
    """One reason for the size of a pool."""

    reason: str
    dice: int


@dataclass(frozen=True)
class Devil:
    """The Devil's two d10, read as a d100. 100 shows as 0 and 0."""

    value: int
    tens: int
    ones: int
    match: bool


@dataclass(frozen=True)
class Roll:
    """A rolled pool."""

    pool: int
    """The sum of the sources, at least 0. An empty pool rolls two dice and keeps the lower."""
    sources: tuple[Source, ...]
    faces: tuple[int, ...]
    kept: int
    outcome: Outcome
    devil: Devil | None


@cache
def devil_at(value: int) -> Devil:
    tens, ones = divmod(value % 100, 10)
    return Devil(value, tens, ones, tens == ones)


def pool_of(sources: Sequence[Source]) -> int:
    return max(0, sum(source.dice for source in sources))


def read_faces(pool: int, faces: Sequence[int]) -> tuple[int, Outcome]:
    kept = max(faces) if pool else min(faces)
    if kept == 6:
        return kept, "critical" if pool and faces.count(6) > 1 else "success"
    return kept, "mixed" if kept >= 4 else "failure"


def roll_pool(sources: Sequence[Source], dice: Dice, *, with_devil: bool = False) -> Roll:
    pool = pool_of(sources)
    faces = tuple(dice.roll(6) for _ in range(pool or 2))
    devil = devil_at(dice.roll(100)) if with_devil else None
    return Roll(pool, tuple(sources), faces, *read_faces(pool, faces), devil)


def faces_told(roll: Roll) -> str:
    return ", ".join(map(str, roll.faces))


def dice_told(roll: Roll) -> str:
    if roll.pool:
        return f"{counted(roll.pool, 'die', 'dice')}: {faces_told(roll)}"
    return f"no dice, so the lower of two: {faces_told(roll)}"
