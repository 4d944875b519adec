"""A table, and a roll on it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain import limits
from domain.dice import Dice
from domain.rolls import devil_at


@dataclass(frozen=True)
class Row:
    """What the faces from `min` to `max` give."""

    min: int
    max: int
    text: str


@dataclass(frozen=True)
class Table:
    """Rows from 1 without gap or overlap. The die is the last `max`."""

    id: str
    name: str
    rows: tuple[Row, ...]

    @property
    def die(self) -> int:
        return self.rows[-1].max

    def row_at(self, face: int) -> Row:
        return self.rows[bisect_left(self.rows, face, key=lambda row: row.max)]


@dataclass(frozen=True)
class OracleResult:
    """One die on one table."""

    table: str
    roll: int
    match: bool
    """Whether a d100 shows the same digit twice: 11, 22 … 99 and 100."""
    text: str


@dataclass(frozen=True)
class OracleRoll:
    """An oracle's answer, and each die that went into it."""

    oracle: str
    text: str
    results: tuple[OracleResult, ...]


def roll_on(table: Table, dice: Dice) -> OracleResult:
    face = dice.roll(table.die)
    return OracleResult(table.id, face, table.die == 100 and devil_at(face).match, table.row_at(face).text)


def row_faults(rows: Sequence[Row]) -> Iterator[tuple[int, str]]:
    """What is wrong with a table's rows, each with the index of its row."""
    due = 1
    for index, row in enumerate(rows):
        if row.max < row.min:
            yield index, f"the range {row.min}-{row.max} runs backwards"
        elif row.min > due:
            yield index, f"there is a gap: no row covers {_span(due, row.min - 1)}"
        elif row.min < 1:
            yield index, f"a table starts at 1, not {row.min}"
        elif row.min < due:
            yield (
                index,
                f"there is an overlap: an earlier row also covers {_span(row.min, min(row.max, due - 1))}",
            )
        elif row.max > limits.TABLE_DIE:
            yield index, f"a die has at most {limits.TABLE_DIE:,} sides"
        if not row.text.strip() or len(row.text) > limits.SENTENCE:
            yield index, f"a row needs a text of 1 to {limits.SENTENCE:,} characters"
        if index == limits.TABLE_ROWS:
            yield index, f"a table has at most {limits.TABLE_ROWS:,} rows"
        due = max(due, row.max + 1)


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"
