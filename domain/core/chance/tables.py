"""Defines random tables, rolls on them, and checks that their rows fit their dice."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from domain.core import limits
from domain.core.chance.dice import Dice
from domain.core.chance.rolls import split_d100
from domain.core.chance.throws import Throw, make_single_die, parse_throw

SLUG = r"^[a-z0-9]+(-[a-z0-9]+)*$"
SLUG_LENGTH = 64


class RowLike(Protocol):
    """Anything that has a row's range and text, such as a row that is still being read from a file."""

    @property
    def min(self) -> int: ...
    @property
    def max(self) -> int: ...
    @property
    def text(self) -> str: ...


@dataclass(frozen=True)
class Row:
    """A row of a table gives the result for every total from `min` to `max`."""

    min: int
    """This is the lowest total of the table's dice that gives the row."""
    max: int
    """This is the highest total of the table's dice that gives the row."""
    text: str
    """The table gives this result when the row comes up."""
    rolls: tuple[str, ...] = ()
    """When the row comes up, the tables or built-in oracles with these ids are rolled next, in order."""
    chance: float | None = None
    """The row comes up with this exact probability, from 0 to 1. An export leaves it null."""


@dataclass(frozen=True)
class Table:
    """A table gives a random result. Its rows cover every total of its dice, without a gap or an overlap."""

    id: str
    """This slug identifies the table. To roll one of a game's own tables, put it in the path after `/oracles/`."""
    name: str
    """People see the table under this name, such as in the summary of a roll."""
    rows: tuple[Row, ...]
    """The possible results are listed in order, from the lowest total to the highest."""
    dice: str | None = None
    """The table is rolled on these dice, such as `d8`, `2d6`, `d66` or `4df`. Null means one die with as many sides as
    the last row's `max`."""

    @property
    def highest_total(self) -> int:
        return self.rows[-1].max

    @property
    def throw(self) -> Throw:
        """The table's dice, parsed."""
        if self.dice:
            throw = parse_throw(self.dice, self.rows[0].min)
            if throw is not None:
                return throw
        return make_single_die(self.highest_total)

    def find_row(self, total: int) -> Row:
        """Returns the row that covers a total."""
        index = bisect_left(self.rows, total, key=lambda row: row.max)
        return self.rows[index]


@dataclass(frozen=True)
class OracleResult:
    """This is the result of one roll on one table."""

    table: str
    """This is the rolled table's id. It is `yes-no` at any odds, and `dossier` if a card was drawn."""
    roll: int
    """The table's dice came to this total."""
    match: bool
    """It is true if the table is rolled on a d100, and that shows the same digit twice: 11, 22 … 99 or 100."""
    text: str
    """The row that came up has this text. If a card was drawn, this is its name."""
    dice: str | None = None
    """These dice made the total, such as `2d6`. It is null if the total is simply one die's face."""


@dataclass(frozen=True)
class OracleRoll:
    """An oracle answers a question at random, by rolling on one or more tables."""

    oracle: str
    """The built-in oracle or the game's own table with this id was rolled. A move may give `opening` or `spark`
    instead, and drawing a card gives `dossier`."""
    text: str
    """This is the whole answer, put together from the results and ready to show."""
    results: tuple[OracleResult, ...]
    """Every roll that went into the answer is listed in order, including any rerolls."""


def roll_on(table: Table, dice: Dice) -> OracleResult:
    """Rolls once on a table, without following the row's links to other tables."""
    throw = table.throw
    total = throw.compute_total([dice.roll(sides) for sides in throw.sides])
    is_match = throw.notation == "d100" and split_d100(total).match
    notation = None if throw.is_one_die else throw.notation
    return OracleResult(table=table.id, roll=total, match=is_match, text=table.find_row(total).text, dice=notation)


def add_chances(table: Table) -> Table:
    """Returns the table with each row's chance filled in, and with its dice named."""
    throw = table.throw
    rows = tuple(
        Row(min=row.min, max=row.max, text=row.text, rolls=row.rolls, chance=throw.compute_chance(row.min, row.max))
        for row in table.rows
    )
    return Table(id=table.id, name=table.name, rows=rows, dice=throw.notation)


def find_row_faults(rows: Sequence[RowLike], throw: Throw | None = None) -> Iterator[tuple[int, str]]:
    """Yields each thing that is wrong with a table's rows, as the index of the row and a reason.

    Without a `throw`, the table is rolled on one die with as many sides as the last `max`.
    """
    totals: Sequence[int] = range(1, limits.TABLE_DIE + 1)
    if throw:
        totals = throw.totals
    covered_count = 0
    for index, row in enumerate(rows):
        range_fault = _find_range_fault(row, totals, covered_count, throw)
        if range_fault:
            yield index, range_fault
        elif throw and index == len(rows) - 1 and row.max < totals[-1]:
            yield index, f"the rows end at {row.max}, but {throw.notation} goes up to {totals[-1]}"
        if not row.text.strip() or len(row.text) > limits.ROW_TEXT:
            yield index, f"a row needs a text of 1 to {limits.ROW_TEXT:,} characters"
        if index == limits.TABLE_ROWS:
            yield index, f"a table has at most {limits.TABLE_ROWS:,} rows"
        covered_count = max(covered_count, bisect_right(totals, row.max))


def _find_range_fault(row: RowLike, totals: Sequence[int], covered_count: int, throw: Throw | None) -> str | None:
    """Returns what is wrong with a row's range, given that earlier rows cover the first `covered_count` totals."""
    if row.max < row.min:
        return f"the range {row.min}-{row.max} runs backwards"

    # The row covers `totals[start:end]`.
    start = bisect_left(totals, row.min)
    end = bisect_right(totals, row.max)
    if start > covered_count:
        gap = _format_range(totals[covered_count], totals[start - 1])
        return f"there is a gap: no row covers {gap}"
    if row.min < totals[0]:
        if throw:
            return f"a table on {throw.notation} starts at {totals[0]}, not {row.min}"
        return f"a table starts at {totals[0]}, not {row.min}"
    overlap_end = min(covered_count, end)
    if start < overlap_end:
        overlap = _format_range(totals[start], totals[overlap_end - 1])
        return f"there is an overlap: an earlier row also covers {overlap}"
    if row.max > totals[-1] or start == end:
        if throw:
            return f"{throw.notation} cannot roll {row.max}"
        return f"a die has at most {limits.TABLE_DIE:,} sides"
    return None


def _format_range(low: int, high: int) -> str:
    if low == high:
        return str(low)
    return f"{low}-{high}"


def to_stored_table(table: Table) -> dict[str, object]:
    """Returns a table as it is stored and exported.

    The rows leave out their chances and any empty `rolls`, so that a game can hold as many rows as in format 1.
    """
    rows = []
    for row in table.rows:
        fields: dict[str, object] = {"min": row.min, "max": row.max, "text": row.text}
        if row.rolls:
            fields["rolls"] = row.rolls
        rows.append(fields)
    return {"id": table.id, "name": table.name, "rows": rows, "dice": table.dice}
