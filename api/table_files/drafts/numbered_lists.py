"""Decides whether the numbers that open a list's lines are rolls, and separates them from the results."""

import re
from collections.abc import Sequence
from itertools import pairwise

from api.table_files.intermediate import DraftRow, Record
from api.table_files.syntax.dice import find_dice
from api.table_files.syntax.list_items import DASHED_ITEM, DIGIT_DICE_ITEM, NUMBERED_ITEM, SIGNED_ITEM
from api.table_files.syntax.markup import has_bullet, strip_bullet
from api.table_files.syntax.roll_cells import is_date, make_date_error, starts_at_one
from api.table_files.syntax.wrapping import continues_line

_MAX_LINES_ABOVE_ROWS = 10

_MatchesByLine = dict[int, re.Match[str]]


def read_numbered_rows(records: Sequence[Record]) -> list[DraftRow]:
    """Returns a row for each line that opens with a roll.

    Returns nothing if the numbers belong to the results, as in "2 goblins" among lines that have no number.
    """
    texts = {record.line: strip_bullet(record.first_cell) for record in records}
    pattern = _choose_item_pattern(list(texts.values()))
    matches = {}
    for line, text in texts.items():
        match = pattern.match(text)
        if match:
            matches[line] = match

    has_bullets = any(has_bullet(record.first_cell) for record in records)
    if not has_bullets:
        _refuse_dates(texts, matches)
    if not matches or not _are_rolls(matches, _list_unwrapped_lines(records, matches), has_bullets=has_bullets):
        return []

    rows = _build_rows(matches)
    if _opens_with_a_title(rows):
        return rows[1:]
    return rows


def _choose_item_pattern(texts: list[str]) -> re.Pattern[str]:
    """Chooses by the dice above the rows. "+1 sword" opens with a roll only under dice that can give such a total."""
    dice_above = []
    for text in texts[:_MAX_LINES_ABOVE_ROWS]:
        if SIGNED_ITEM.match(text) or DIGIT_DICE_ITEM.match(text):
            break
        dice = find_dice(text)
        if dice:
            dice_above.append(dice)
    if any(";" in dice for dice in dice_above):
        return DIGIT_DICE_ITEM
    if any("df" in dice or "-" in dice for dice in dice_above):
        return SIGNED_ITEM
    return NUMBERED_ITEM


def _refuse_dates(texts: dict[int, str], matches: _MatchesByLine) -> None:
    """Refuses a list that is mostly numbered, if a spreadsheet has turned some of its rolls into dates."""
    dates = {}
    for line, text in texts.items():
        first_word = text.partition(" ")[0].rstrip(":")
        if is_date(first_word):
            dates[line] = first_word
    numbered_lines = set(dates).union(matches)
    if dates and 2 * len(numbered_lines) > len(texts):
        first_line = min(dates)
        raise make_date_error(first_line, dates[first_line])


def _list_unwrapped_lines(records: Sequence[Record], matches: _MatchesByLine) -> list[int]:
    """Lists the lines that do not merely continue the line above. Only they decide whether a list is numbered."""
    lines = [records[0].line]
    for previous, record in pairwise(records):
        if record.line in matches or not continues_line(previous.first_cell, record.first_cell):
            lines.append(record.line)
    return lines


def _are_rolls(matches: _MatchesByLine, lines: list[int], *, has_bullets: bool) -> bool:
    """Returns whether the numbers that open some of these lines are rolls."""
    first_line = min(matches)
    first_match = matches[first_line]
    line_count_from_first = sum(1 for line in lines if line >= first_line)
    # A mark, such as the dot in "1. Rain", is good evidence of a roll.
    marked_matches = [match for match in matches.values() if match["mark"] or match["tight_mark"]]
    if 2 * len(marked_matches) >= len(lines):
        return True

    # Signed rolls and digit dice need not start at 1, since the dice above the list vouch for them.
    has_a_first_roll = (
        first_match.re is not NUMBERED_ITEM
        or starts_at_one(first_match["roll"])
        or any(starts_at_one(match["roll"]) for match in marked_matches)
    )
    most_are_numbered = len(matches) > 1 and 2 * len(matches) > line_count_from_first
    if has_a_first_roll and (marked_matches or most_are_numbered):
        return True

    all_are_numbered = len(matches) == line_count_from_first
    return all_are_numbered and not has_bullets and 2 * line_count_from_first > len(lines)


def _build_rows(matches: _MatchesByLine) -> list[DraftRow]:
    """Splits each numbered line into its roll and its result."""
    uses_spaced_dashes = any(DASHED_ITEM.fullmatch(match[0]) for match in matches.values())
    lines_with_a_tight_dash = [line for line, match in matches.items() if match["mark"] in ("-", "–")]
    rows = []
    for line, match in matches.items():
        text = match.string
        # In a list whose numbers are followed by a dash, "2 - 3 wolves" is row 2 and not the range 2-3.
        if uses_spaced_dashes and not match["mark"]:
            dashed_match = DASHED_ITEM.match(text)
            if dashed_match:
                match = dashed_match
        roll = match["roll"]
        # If no other row has such a dash, "6- A miss" means six or less.
        if lines_with_a_tight_dash == [line] and roll.isdecimal() and int(roll) > 1:
            roll += "-"
        rows.append(DraftRow(line=line, roll=roll, text=text[match.end() :].strip()))
    return rows


def _opens_with_a_title(rows: list[DraftRow]) -> bool:
    """Returns whether the first row is really a title that counts the others, such as "20 things in a pocket"."""
    if len(rows) < 2 or rows[0].roll == "1":
        return False
    return rows[0].roll == rows[-1].roll and starts_at_one(rows[1].roll or "")
