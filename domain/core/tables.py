"""A table, and a roll on it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from domain.core import limits
from domain.core.dice import Dice
from domain.core.rolls import devil_at
from domain.core.throws import Throw, one_die, throw_of

SLUG = r"^[a-z0-9]+(-[a-z0-9]+)*$"
SLUG_LENGTH = 64


class Span(Protocol):
    @property
    def min(self) -> int: ...
    @property
    def max(self) -> int: ...
    @property
    def text(self) -> str: ...


@dataclass(frozen=True)
class Row:
    """What the totals from `min` to `max` give."""

    min: int
    max: int
    text: str
    rolls: tuple[str, ...] = ()
    """The tables or built-in oracles that it goes on to roll."""
    chance: float | None = None
    """Exact, from 0 to 1. An export leaves it null."""


@dataclass(frozen=True)
class Table:
    """Rows that cover every total of its dice, without gap or overlap."""

    id: str
    name: str
    rows: tuple[Row, ...]
    dice: str | None = None
    """Such as `d8`, `2d6`, `d66` or `4df`. Null is one die of the last `max`."""

    @property
    def die(self) -> int:
        return self.rows[-1].max

    @property
    def throw(self) -> Throw:
        return (throw_of(self.dice, self.rows[0].min) if self.dice else None) or one_die(self.die)

    def row_at(self, face: int) -> Row:
        return self.rows[bisect_left(self.rows, face, key=lambda row: row.max)]


@dataclass(frozen=True)
class OracleResult:
    """One roll on one table."""

    table: str
    roll: int
    """The total of its dice."""
    match: bool
    """Whether a d100 shows the same digit twice: 11, 22 … 99 and 100."""
    text: str
    dice: str | None = None
    """How the total was made, unless it is simply one die's face."""


@dataclass(frozen=True)
class OracleRoll:
    """An oracle's answer, and each die that went into it."""

    oracle: str
    text: str
    results: tuple[OracleResult, ...]


def roll_on(table: Table, dice: Dice) -> OracleResult:
    throw = table.throw
    total = throw.total([dice.roll(sides) for sides in throw.sides])
    match = throw.notation == "d100" and devil_at(total).match
    return OracleResult(table.id, total, match, table.row_at(total).text, None if throw.is_one_die else throw.notation)


def with_chances(table: Table) -> Table:
    throw = table.throw
    rows = tuple(Row(row.min, row.max, row.text, row.rolls, throw.chance(row.min, row.max)) for row in table.rows)
    return Table(table.id, table.name, rows, throw.notation)


def row_faults(rows: Sequence[Span], throw: Throw | None = None) -> Iterator[tuple[int, str]]:
    """What is wrong with a table's rows, each with the index of its row. No `throw` is one die of the last `max`."""
    totals = throw.totals if throw else range(1, limits.TABLE_DIE + 1)
    covered = 0
    for index, row in enumerate(rows):
        if fault := _range_fault(row, totals, covered, throw):
            yield index, fault
        elif throw and index == len(rows) - 1 and row.max < totals[-1]:
            yield index, f"the rows end at {row.max}, but {throw.notation} goes up to {totals[-1]}"
        if not row.text.strip() or len(row.text) > limits.ROW_TEXT:
            yield index, f"a row needs a text of 1 to {limits.ROW_TEXT:,} characters"
        if index == limits.TABLE_ROWS:
            yield index, f"a table has at most {limits.TABLE_ROWS:,} rows"
        covered = max(covered, bisect_right(totals, row.max))


def _range_fault(row: Span, totals: Sequence[int], covered: int, throw: Throw | None) -> str | None:
    """`covered` is how many of the totals the earlier rows took."""
    first, after = bisect_left(totals, row.min), bisect_right(totals, row.max)
    if row.max < row.min:
        return f"the range {row.min}-{row.max} runs backwards"
    if first > covered:
        return f"there is a gap: no row covers {_span(totals[covered], totals[first - 1])}"
    if row.min < totals[0]:
        return f"a table {f'on {throw.notation} ' if throw else ''}starts at {totals[0]}, not {row.min}"
    if first < min(covered, after):
        shared = _span(totals[first], totals[min(after, covered) - 1])
        return f"there is an overlap: an earlier row also covers {shared}"
    if row.max > totals[-1] or first == after:
        return f"{throw.notation} cannot roll {row.max}" if throw else f"a die has at most {limits.TABLE_DIE:,} sides"
    return None


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def lean(table: Table) -> dict[str, Any]:
    """Without what its rows leave empty, so that a game holds as many rows as it did in format 1."""
    rows = [
        {"min": row.min, "max": row.max, "text": row.text} | ({"rolls": row.rolls} if row.rolls else {})
        for row in table.rows
    ]
    return vars(table) | {"rows": rows}
