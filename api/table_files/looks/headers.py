"""What stands above the rows: a title, and the labels of the columns."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from api.table_files.looks.dice import DICE, notation_in, odd_dice_in
from api.table_files.looks.ranges import is_roll, tidied
from api.table_files.parts import Record

Label = Literal["roll", "min", "max", "count", "text", "weight", "aside", "table"]
MOST_COLUMNS = 50
_LABELS: dict[Label, str] = {
    "min": r"(roll )?(min|minimum|low|from|start|floor)( roll)?",
    "max": r"(roll )?(max|maximum|high|to|end|ceiling)( roll)?",
    "roll": rf"((dice|die|rolls?|range) ?)+({DICE})?|{DICE}( roll| total)?",
    "count": r"#|no|nr|n|num|number|id|index",
    "text": r"results?|text|outcomes?|entry",
    "weight": r"(weights?|weighting|wt|chances?|odds|probability|frequency|likelihood|percent)( %)?|%",
    "aside": r"notes?|comments?|source|page",
    "table": r"table( name)?",
}
_HEADING = re.compile(r"#{1,6}\s")


def label_of(cell: str) -> Label | None:
    words = _words(cell)
    if (
        (odd := odd_dice_in(words))
        and re.fullmatch(r"((dice|die|roll) )*", words.partition(odd)[0])
        and words.endswith(odd)
    ):
        return "roll"
    return next((label for label, pattern in _LABELS.items() if re.fullmatch(pattern, words)), None)


def dice_of(cells: Iterable[str]) -> str | None:
    rolls = (_words(cell) for cell in cells if label_of(cell) == "roll")
    return next(filter(None, (odd_dice_in(words) or notation_in(words) for words in rolls)), None)


def is_header(record: Record) -> bool:
    cells = record.cells.values()
    is_known = (label_of(cell) in ("roll", "min", "weight") for cell in cells)
    return 1 < len(cells) <= MOST_COLUMNS and not any(map(is_roll, cells)) and any(is_known)


def is_heading(line: str) -> bool:
    return bool(_HEADING.match(line.lstrip()))


def title_of(above: Sequence[str]) -> str | None:
    """The nearest heading, or else the first line."""
    headings = [line.strip().strip("#") for line in above if is_heading(line)]
    title = headings[-1] if headings else next(iter(above), "")
    return " ".join(title.split()).removesuffix(":").strip("*_ ").removesuffix(":") or None


def _words(cell: str) -> str:
    return " ".join(re.sub(r"[_:().`]|(?<!\d)-|-(?!\d)", " ", tidied(cell).replace("−", "-")).split())
