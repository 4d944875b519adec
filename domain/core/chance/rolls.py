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
    """A source is one reason for the size of a pool of dice."""

    reason: str
    """This names what adds or removes the dice, such as `bruised`, `skirmish` or `push`."""
    dice: int
    """The pool gains this many dice from it. A negative number takes dice away."""


@dataclass(frozen=True)
class Devil:
    """In Devil's Dice, the Devil rolls two ten-sided dice, which are read together as a number from 1 to 100."""

    value: int
    """The two dice make this number, from 1 to 100. Two zeros make 100."""
    tens: int
    """The die for the tens shows this digit, from 0 to 9."""
    ones: int
    """The die for the ones shows this digit, from 0 to 9."""
    match: bool
    """It is true if both dice show the same digit. That calls for a twist in the story, and changes no number."""


@dataclass(frozen=True)
class Roll:
    """A roll throws a pool of six-sided dice, and one of them decides the outcome."""

    pool: int
    """The pool has this many dice, which is the sum of `sources` and at least 0. A pool of 0 rolls two dice and keeps
    the lower."""
    sources: tuple[Source, ...]
    """These explain the size of the pool, one reason at a time."""
    faces: tuple[int, ...]
    """The six-sided dice showed these numbers, in the order in which they were rolled."""
    kept: int
    """This face decides the outcome. It is the highest one, or the lower of the two if the pool is 0."""
    outcome: Outcome
    """A kept 1 to 3 is a `failure`, 4 or 5 is `mixed`, and 6 is a `success`. Two sixes are a `critical`, unless the
    pool is 0. In Devil's Dice, a `devils-bargain` entry repeats the roll with the outcome one step better."""
    devil: Devil | None
    """In Devil's Dice, the Devil's two dice are rolled beside every pool. It is null in other games."""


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
