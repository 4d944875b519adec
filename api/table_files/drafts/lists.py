"""Reads a list, whose rows may be numbered, bulleted, weighted or bare."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from api.table_files.drafts.bare_lists import read_bare_rows
from api.table_files.drafts.numbered_lists import read_numbered_rows
from api.table_files.errors import make_line_error
from api.table_files.intermediate import Draft, DraftRow, Record
from api.table_files.syntax.headers import classify_column, find_header_dice, is_list_header
from api.table_files.syntax.list_items import WEIGHTED_ITEM
from api.table_files.syntax.markup import has_bullet, is_heading, strip_bullet
from api.table_files.syntax.roll_cells import is_roll
from api.table_files.syntax.titles import ProseLine, choose_prose_title, ends_sentence, is_label
from api.table_files.syntax.wrapping import continues_line
from domain.core.text.wording import clip

_MAY_BE_WRAPPED = "Each line is taken as a row, though some seem to continue the line above."


def read_list(records: Sequence[Record], *, is_markdown: bool) -> Draft:
    """Returns the draft of a list, with any title and header that stand above its rows."""
    _refuse_rolls_without_results(records)
    rows, doubt = _read_rows(records, is_markdown=is_markdown)
    # Markdown counts a list by itself when every item says "1.".
    if is_markdown and all(row.roll == "1" for row in rows):
        rows = [replace(row, roll=None) for row in rows]

    records_above = [record for record in records if not rows or record.line < rows[0].line]
    dice = None
    header_line = 0
    if records_above and is_list_header(records_above[-1].first_cell):
        header = records_above.pop()
        header_line = header.line
        # The dice may be the whole header, or one of its words, as in "d6 Result".
        dice = find_header_dice([header.first_cell, *header.first_cell.split()])
    prose = [ProseLine(text=record.first_cell, is_underlined=record.is_underlined) for record in records_above]
    return Draft(
        rows=rows,
        title=choose_prose_title(prose),
        dice=dice,
        header_line=header_line,
        lines_above=tuple(line.text for line in prose),
        doubt=doubt,
    )


def _refuse_rolls_without_results(records: Sequence[Record]) -> None:
    first, *rest = records
    if rest and classify_column(first.first_cell) == "roll" and all(is_roll(record.first_cell) for record in rest):
        raise make_line_error(first.line, "there are rolls, but no results. Add a column for them")


def _read_rows(records: Sequence[Record], *, is_markdown: bool) -> tuple[list[DraftRow], str | None]:
    """Tries each kind of list in turn. Returns the rows, and a doubt if they may have been misread."""
    rows = read_numbered_rows(records)
    if not rows:
        rows = _read_bulleted_rows(records)
    if rows:
        return _join_wrapped_lines(rows, records, is_markdown=is_markdown), None

    # Without numbers or bullets, nothing shows for certain where a row ends.
    rows = _read_weighted_rows(records)
    if not rows:
        rows = read_bare_rows(records)
    if any(_seems_wrapped(previous.text, row.text) for previous, row in pairwise(rows)):
        return rows, _MAY_BE_WRAPPED
    return rows, None


def _seems_wrapped(previous: str, text: str) -> bool:
    is_one_sentence = previous[0].isupper() and text[0].islower() and not ends_sentence(previous)
    return is_one_sentence and continues_line(previous, text)


def _read_bulleted_rows(records: Sequence[Record]) -> list[DraftRow]:
    bulleted_records = [record for record in records if has_bullet(record.first_cell)]
    if not bulleted_records:
        return []
    has_heading = any(is_heading(record.first_cell) for record in records)
    if 2 * len(bulleted_records) < len(records) and not has_heading:
        raise make_line_error(
            bulleted_records[0].line, "a row has a bullet, but most have none. Give one to all, or to none"
        )
    return [DraftRow(line=record.line, text=strip_bullet(record.first_cell)) for record in bulleted_records]


def _read_weighted_rows(records: Sequence[Record]) -> list[DraftRow]:
    """Reads lines such as "Oak,3", which may have a title above them. Returns nothing for any other list."""
    rows: list[DraftRow] = []
    weights = []
    has_title = False
    for record in records:
        match = WEIGHTED_ITEM.fullmatch(record.first_cell.strip())
        if match:
            rows.append(DraftRow(line=record.line, text=match["text"], weight=match["weight"]))
            weights.append(int(match["weight"]))
        elif rows or "," in record.first_cell:
            # A title comes before the rows, and a line there with a comma is a header rather than a title.
            return []
        else:
            has_title = True
    if len(rows) < 2:
        return []

    # Numbers that count from 1 may be rolls. Without a title, that goes for any order.
    if not has_title:
        weights.sort()
    if weights == list(range(1, len(rows) + 1)):
        raise make_line_error(
            rows[0].line, "the numbers may be weights or rolls. Add a header, “Result,Weight” or “Result,Roll”"
        )
    return rows


def _join_wrapped_lines(rows: list[DraftRow], records: Sequence[Record], *, is_markdown: bool) -> list[DraftRow]:
    """Joins each indented or wrapped line to the row above it.

    Of the other lines without a number or a bullet, it skips the labels of groups and any prose after a Markdown
    list, and refuses the rest.
    """
    rows_by_line = {row.line: row for row in rows}
    pieces_by_line = {row.line: [row.text] for row in rows}
    records = [record for record in records if record.line >= rows[0].line]
    current_line = records[0].line
    current_indent = _measure_indent(records[0])
    for index in range(1, len(records)):
        previous = records[index - 1]
        record = records[index]
        indent = _measure_indent(record)
        if record.line in rows_by_line:
            if indent > current_indent + 1 and rows_by_line[record.line].roll is None:
                raise make_line_error(record.line, "the list is nested. Put every row at the same depth")
            current_line = record.line
            current_indent = indent
            continue

        text = record.first_cell.strip()
        is_apart = record.is_apart_from(previous)
        if indent > current_indent or (not is_apart and continues_line(previous.first_cell, text)):
            pieces_by_line[current_line].append(text)
            continue

        is_above_a_row = index + 1 < len(records) and records[index + 1].line in rows_by_line
        is_group_label = bool(rows[0].roll) and is_above_a_row and (is_label(text) or is_apart)
        is_closing_prose = is_markdown and is_apart and record.line > rows[-1].line and ends_sentence(text)
        if not is_group_label and not is_closing_prose:
            raise make_line_error(
                record.line,
                f"“{clip(text, 40)}” has no number or bullet, unlike the other rows. Add one, or remove the line. "
                "If it continues the row above, indent it",
            )
    return [replace(row, text=" ".join(pieces_by_line[row.line])) for row in rows]


def _measure_indent(record: Record) -> int:
    return len(record.first_cell) - len(record.first_cell.lstrip())
