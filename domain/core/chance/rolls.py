"""Rolls a pool of six-sided dice, and the Devil's two ten-sided dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from domain.core.chance.dice import Dice
from domain.core.text.wording import format_count

Outcome = Literal["failure", "mixed", "success", "critical"]
OUTCOMES: tuple[Outcome, ...] = ("failure", "mixed", "success", "critical")
OUTCOME_NAMES: dict[Outcome, str] = {
    "failure": "failure",
    "mixed": "mixed success",
    "success": "success",
    "critical": "critical success",
}
_DICE_FOR_AN_EMPTY_POOL = 2


@dataclass(frozen=True)
class Source:
    """One reason for the size of a pool, with the number of dice that it adds or takes away."""

    reason: str
    dice: int


@dataclass(frozen=True)
class Devil:
    """The Devil's two d10, which are read as a d100. A value of 100 shows as 0 and 0."""

    value: int
    tens: int
    ones: int
    match: bool


@dataclass(frozen=True)
class Roll:
    """The result of rolling a pool of six-sided dice."""

    pool: int
    """The sum of the sources, which is at least 0. An empty pool rolls two dice and keeps the lower."""
    sources: tuple[Source, ...]
    faces: tuple[int, ...]
    kept: int
    outcome: Outcome
    devil: Devil | None


@cache
def split_d100(value: int) -> Devil:
    """Splits a d100's value into the Devil's two dice."""
    tens, ones = divmod(value % 100, 10)
    return Devil(value=value, tens=tens, ones=ones, match=tens == ones)


def sum_pool(sources: Sequence[Source]) -> int:
    """Returns the size of the pool that these sources make, which is never below 0."""
    return max(0, sum(source.dice for source in sources))


def read_faces(pool: int, faces: Sequence[int]) -> tuple[int, Outcome]:
    """Returns the face that counts, and the outcome that it gives."""
    kept = max(faces) if pool else min(faces)
    if kept == 6:
        if pool and faces.count(6) > 1:
            return kept, "critical"
        return kept, "success"
    if kept >= 4:
        return kept, "mixed"
    return kept, "failure"


def roll_pool(sources: Sequence[Source], dice: Dice, *, with_devil: bool = False) -> Roll:
    """Rolls the pool that these sources make, and then the Devil's dice if they are wanted."""
    pool = sum_pool(sources)
    dice_count = pool
    if pool == 0:
        dice_count = _DICE_FOR_AN_EMPTY_POOL
    faces = tuple(dice.roll(6) for _ in range(dice_count))
    devil = None
    if with_devil:
        devil = split_d100(dice.roll(100))
    kept, outcome = read_faces(pool, faces)
    return Roll(pool=pool, sources=tuple(sources), faces=faces, kept=kept, outcome=outcome, devil=devil)


def describe_faces(roll: Roll) -> str:
    """Lists a roll's faces, as in `6, 2, 3`."""
    return ", ".join(map(str, roll.faces))


def describe_dice(roll: Roll) -> str:
    """Describes a roll's pool and faces, as in `3 dice: 6, 2, 3`."""
    if roll.pool:
        return f"{format_count(roll.pool, 'die', 'dice')}: {describe_faces(roll)}"
    return f"no dice, so the lower of two: {describe_faces(roll)}"
