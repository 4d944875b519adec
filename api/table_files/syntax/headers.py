"""Recognises a header row, and what each of its cells says that the column holds."""

import re
from collections.abc import Iterable
from typing import Literal

from api.table_files.intermediate import Record
from api.table_files.syntax.dice import DICE, find_dice, find_unsupported_dice
from api.table_files.syntax.roll_cells import is_roll, normalise_cell

ColumnKind = Literal["roll", "min", "max", "index", "result", "weight", "notes", "table"]
MAX_COLUMNS = 50
_HEADER_PATTERNS: dict[ColumnKind, str] = {
    "min": r"(roll )?(min|minimum|low|from|start|floor)( roll)?",
    "max": r"(roll )?(max|maximum|high|to|end|ceiling)( roll)?",
    "roll": rf"((dice|die|rolls?|range) ?)+({DICE})?|{DICE}( roll| total)?",
    "index": r"#|no|nr|n|num|number|id|index",
    "result": r"results?|text|outcomes?|entry",
    "weight": r"(weights?|weighting|wt|chances?|odds|probability|frequency|likelihood|percent)( %)?|%",
    "notes": r"notes?|comments?|source|page",
    "table": r"table( name)?",
}
_PUNCTUATION = re.compile(r"[_:().`]|(?<!\d)-|-(?!\d)")
"""A hyphen between digits does not count, since it belongs to dice such as 2d6-1."""


def classify_column(header_cell: str) -> ColumnKind | None:
    """Returns what a column holds, going by its header, or None if the header is not one that we know."""
    words = _normalise_header(header_cell)
    if _names_unsupported_dice(words):
        return "roll"
    for kind, pattern in _HEADER_PATTERNS.items():
        if re.fullmatch(pattern, words):
            return kind
    return None


def sets_chances(header_cell: str) -> bool:
    """Returns whether a header cell stands over rolls or weights, which is a sure sign of a random table."""
    return classify_column(header_cell) in ("roll", "min", "weight")


def find_header_dice(header_cells: Iterable[str]) -> str | None:
    """Returns the first dice that are named over a column of rolls, whether or not they can be rolled."""
    for cell in header_cells:
        if classify_column(cell) != "roll":
            continue
        words = _normalise_header(cell)
        dice = find_unsupported_dice(words) or find_dice(words)
        if dice:
            return dice
    return None


def is_header(record: Record) -> bool:
    """Returns whether a record holds no roll, and names a column of rolls or weights."""
    cells = record.cells.values()
    if not 1 < len(cells) <= MAX_COLUMNS:
        return False
    if any(is_roll(cell) for cell in cells):
        return False
    return any(sets_chances(cell) for cell in cells)


def is_list_header(line: str) -> bool:
    """Returns whether a line of a list is a header, such as "Result", "Roll Result" or "d6".

    "Die" or "Range" alone does not count, since it may well be a result.
    """
    kinds = [classify_column(word) for word in line.split(maxsplit=2)]
    if kinds in (["result"], ["roll", "result"]):
        return True
    return classify_column(line) == "roll" and any(character.isdigit() for character in line)


def _names_unsupported_dice(words: str) -> bool:
    """Returns whether a header is nothing but dice such as "3d6r1", perhaps after a word such as "roll"."""
    dice = find_unsupported_dice(words)
    if not dice or not words.endswith(dice):
        return False
    words_before = words.partition(dice)[0]
    return bool(re.fullmatch(r"((dice|die|roll) )*", words_before))


def _normalise_header(cell: str) -> str:
    """Reduces a header cell to words in lower case, with single spaces between them."""
    text = normalise_cell(cell).replace("−", "-")
    return " ".join(_PUNCTUATION.sub(" ", text).split())
