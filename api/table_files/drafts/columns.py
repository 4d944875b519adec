"""Reads an ordinary table in columns, which has results and perhaps rolls or weights."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from api.table_files.drafts.column_roles import ColumnKinds, find_result_columns, find_roll_columns, find_weight_column
from api.table_files.drafts.header_row import HeaderAndRows
from api.table_files.errors import make_line_error
from api.table_files.intermediate import Draft, DraftRow, Record
from api.table_files.syntax.dice import count_sides, find_dice, find_unsupported_dice
from api.table_files.syntax.headers import classify_column, find_header_dice
from api.table_files.syntax.roll_cells import is_roll, normalise_cell
from api.table_files.syntax.titles import choose_title, clean_title, ends_sentence
from api.table_files.syntax.wrapping import continues_line
from domain.core.text.wording import clip

_TOTAL = re.compile(r"(grand )?totals?|sum|summe|gesamt|totale?|suma|итого")
_DECIMAL_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_PERCENTAGE_TOLERANCE = 5


@dataclass(frozen=True, kw_only=True)
class _ColumnRoles:
    """Says which columns hold what."""

    kinds: ColumnKinds
    rolls: list[int]
    """This is empty, or one column of ranges, or a min column and a max column."""
    weight: int | None
    results: list[int]
    known: set[int]
    """These are all the columns that have a header or a role."""


def read_columns(table: HeaderAndRows, *, separate: bool) -> list[Draft]:
    """Returns one draft that joins the columns of results, or with `separate` a draft for each of those columns."""
    header = table.header
    kinds = {column: classify_column(cell) for column, cell in header.cells.items()}
    rows = _drop_total_rows(table.rows, kinds)
    roll_columns = find_roll_columns(kinds, rows, header.line)
    weight_column = None
    if roll_columns:
        rows = _resolve_lone_cells(rows, roll_columns[0])
    else:
        weight_column = find_weight_column(kinds, header.line)
    result_columns = find_result_columns(kinds, rows, roll_columns, header_width=header.width, separate=separate)
    roles = _ColumnRoles(
        kinds=kinds,
        rolls=roll_columns,
        weight=weight_column,
        results=result_columns,
        known={*kinds, *roll_columns, *result_columns},
    )

    table = replace(table, rows=rows)
    if not separate or len(result_columns) < 2:
        return [_build_draft(table, roles, title=choose_title(table.lines_above), separate=separate)]
    drafts = []
    for column in result_columns:
        title = clean_title(header.cells.get(column, ""))
        drafts.append(_build_draft(table, replace(roles, results=[column]), title=title, separate=separate))
    return drafts


def _build_draft(table: HeaderAndRows, roles: _ColumnRoles, *, title: str | None, separate: bool) -> Draft:
    header = table.header
    rows = table.rows
    if separate and not roles.rolls:
        # Each column is a list of its own, and some may be shorter than others.
        rows = [row for row in rows if any(column in row.cells for column in roles.results)]
    _refuse_cells_without_a_header(rows, roles.known)

    column_name = None
    if len(roles.results) == 1 and roles.kinds.get(roles.results[0]) is None:
        column_name = clean_title(header.cells.get(roles.results[0], ""))
    doubt = None
    if roles.weight is not None:
        doubt = _doubt_percentages(table, roles.weight)
    is_header_certain = bool(header.cells) and (bool(roles.rolls) or any(roles.kinds.values()) or not table.lines_above)
    return Draft(
        rows=[_read_row(row, roles) for row in rows],
        title=title,
        dice=_find_binding_dice(header, roles.rolls),
        header_line=header.line,
        lines_above=tuple(table.lines_above),
        column_name=column_name,
        is_header_certain=is_header_certain,
        has_roll_column=_has_certain_roll_column(roles),
        doubt=doubt,
    )


def _read_row(row: Record, roles: _ColumnRoles) -> DraftRow:
    text = " — ".join(row.cells[column].strip() for column in roles.results if column in row.cells)
    roll = None
    max_roll = None
    weight = None
    if roles.rolls:
        roll = row.cells.get(roles.rolls[0], "")
    if len(roles.rolls) > 1:
        max_roll = row.cells.get(roles.rolls[1])
    if roles.weight is not None:
        weight = row.cells.get(roles.weight, "")
    return DraftRow(line=row.line, text=text, roll=roll, max_roll=max_roll, weight=weight)


def _has_certain_roll_column(roles: _ColumnRoles) -> bool:
    """Returns whether the table clearly has rolls.

    Under a header that we do not know, such as "Level", numbers are read as rolls but do not prove that they are.
    """
    if not roles.rolls:
        return False
    column = roles.rolls[0]
    return column not in roles.kinds or roles.kinds[column] is not None


def _find_binding_dice(header: Record, roll_columns: list[int]) -> str | None:
    """Returns the dice in the header that the rows must fit."""
    dice = find_header_dice(header.cells.values())
    if dice or not roll_columns:
        return dice
    # Over the rolls, "2d6 Mood" binds the rows just as "2d6" does.
    cell = header.cells.get(roll_columns[0], "")
    unsupported_dice = find_unsupported_dice(cell)
    if unsupported_dice:
        return unsupported_dice
    # A single die does not, since it may have a bonus, as in "d20 + Wits".
    dice = find_dice(cell)
    if dice and not count_sides(dice):
        return dice
    return None


def _drop_total_rows(rows: Sequence[Record], kinds: ColumnKinds) -> Sequence[Record]:
    """Drops any row that only sums up the others, unless no row would be left."""
    if not any(kinds.values()):
        return rows
    has_weights = "weight" in kinds.values()
    other_rows = [row for row in rows if not _is_total_row(row, has_weights=has_weights)]
    if not other_rows:
        return rows
    return other_rows


def _is_total_row(row: Record, *, has_weights: bool) -> bool:
    """Returns whether a row's first words are "Total" or the like. If it has a roll, that is an ordinary result."""
    if not has_weights and any(is_roll(cell) for cell in row.cells.values()):
        return False
    for cell in row.cells.values():
        if any(character.isalpha() for character in cell):
            return bool(_TOTAL.fullmatch(normalise_cell(cell).rstrip(":")))
    return False


def _resolve_lone_cells(rows: Sequence[Record], roll_column: int) -> list[Record]:
    """Deals with the rows that have one cell and no roll.

    A wrapped line is joined to the row above, and the label of a group is dropped. Any other such row is kept, so
    that the next step refuses it.
    """
    kept: list[Record] = []
    for index, row in enumerate(rows):
        text = row.first_cell.strip()
        if row.has_several_cells or is_roll(text) or re.match(r"\d", row.cells.get(roll_column, "")):
            kept.append(row)
            continue
        if kept and text[0].islower():
            cells_above = dict(kept[-1].cells)
            last_column = max(cells_above)
            if continues_line(cells_above[last_column], text):
                cells_above[last_column] = f"{cells_above[last_column].rstrip()} {text}"
                kept[-1] = replace(kept[-1], cells=cells_above)
                continue
        is_above_a_roll = index + 1 < len(rows) and is_roll(rows[index + 1].cells.get(roll_column, ""))
        is_group_label = is_above_a_roll and not ends_sentence(text)
        if not is_group_label:
            kept.append(row)
    return kept


def _refuse_cells_without_a_header(rows: Sequence[Record], known_columns: set[int]) -> None:
    """Refuses a cell outside the table's columns, which usually means that a result's comma was not quoted."""
    if not known_columns:
        known_columns = {0}
    first_column = min(known_columns)
    for row in rows:
        for column, cell in row.cells.items():
            # To the left of the table, a number is a data frame's index.
            is_index = column < first_column and cell.strip().isdigit()
            if column not in known_columns and not is_index:
                raise make_line_error(
                    row.line,
                    f"“{clip(cell.strip(), 40)}” is in a column without a header. "
                    "Quote a result that has a comma or the like in it, or give each column a header",
                )


def _doubt_percentages(table: HeaderAndRows, weight_column: int) -> str | None:
    """Returns a doubt if the weights are percentages that do not add up to about 100."""
    heading = table.header.cells[weight_column].lower()
    cells = " ".join(row.cells.get(weight_column, "") for row in table.rows)
    numbers = [number.replace(",", ".") for number in _DECIMAL_NUMBER.findall(cells)]
    total = sum(float(number) for number in numbers)
    if all(number.startswith("0.") for number in numbers):
        total *= 100

    are_percentages = "%" in heading or "%" in cells or "percent" in heading
    are_chances = "chance" in heading or "probab" in heading
    is_too_high = total - 100 > _PERCENTAGE_TOLERANCE
    is_too_low = 100 - total > _PERCENTAGE_TOLERANCE
    if (are_percentages and (is_too_high or is_too_low)) or (are_chances and is_too_high):
        return f"Its chances add up to {total:g}%, not to 100%, and are taken as the weights of one table."
    return None
