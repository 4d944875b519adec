"""What stands above the rows: a title, and the labels of the columns."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from api.table_files.text.dice import DICE, notation_in, sides_of
from api.table_files.text.ranges import tidied
from api.table_files.text.records import unreadable

Label = Literal["roll", "min", "max", "count", "text", "weight", "aside"]
_LABELS: dict[Label, str] = {
    "min": r"(roll )?(min|minimum|low|from|start|floor)( roll)?",
    "max": r"(roll )?(max|maximum|high|to|end|ceiling)( roll)?",
    "roll": rf"((dice|die|rolls?|range) ?)+({DICE})?|{DICE}( roll| total)?",
    "count": r"#|no|nr|n|num|number|id|index",
    "text": r"results?|text|outcomes?|entry",
    "weight": r"(weights?|weighting|wt|chances?|odds|probability|frequency|likelihood|percent)( %)?|%",
    "aside": r"notes?|comments?|source|page",
}
_HEADING = re.compile(r"#{1,6}\s")


def label_of(cell: str) -> Label | None:
    words = _words(cell)
    return next((label for label, pattern in _LABELS.items() if re.fullmatch(pattern, words)), None)


def dice_of(cells: Iterable[str]) -> str | None:
    return next(filter(None, (notation_in(_words(cell)) for cell in cells if label_of(cell) == "roll")), None)


def die_of(cells: Iterable[str], line: int) -> int | None:
    dice = dice_of(cells)
    if dice and sides_of(dice) is None:
        raise unreadable(line, f"the header asks for {dice}, but a table is rolled on one die")
    return sides_of(dice)


def is_heading(line: str) -> bool:
    return bool(_HEADING.match(line.lstrip()))


def title_of(above: Sequence[str]) -> str | None:
    """The nearest heading, or else the first line."""
    headings = [line.strip().strip("#") for line in above if is_heading(line)]
    title = headings[-1] if headings else next(iter(above), "")
    return " ".join(title.split()).removesuffix(":").strip("*_ ").removesuffix(":") or None


def _words(cell: str) -> str:
    return " ".join(re.sub(r"[_:().`]|(?<!\d)-|-(?!\d)", " ", tidied(cell).replace("−", "-")).split())
