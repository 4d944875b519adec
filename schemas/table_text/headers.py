"""What stands above the rows: a title, and the labels of the columns."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from schemas.table_text.ranges import tidied
from schemas.table_text.records import unreadable

Label = Literal["roll", "min", "max", "count", "text", "weight", "aside"]
_DIE = r"(\d{0,2})[dw](\d{1,7}|%)"
_LABELS: dict[Label, str] = {
    "min": r"(roll )?(min|minimum|low|from|start|floor)( roll)?",
    "max": r"(roll )?(max|maximum|high|to|end|ceiling)( roll)?",
    "roll": rf"((dice|die|rolls?|range) ?)+({_DIE})?|{_DIE}( roll)?",
    "count": r"#|no|nr|n|num|number|id|index",
    "text": r"results?|text|outcomes?|entry",
    "weight": r"weights?|chance|odds|probability|%",
    "aside": r"notes?|comments?|source|page",
}
_HEADING = re.compile(r"#{1,6}\s")


def label_of(cell: str) -> Label | None:
    words = _words(cell)
    return next((label for label, pattern in _LABELS.items() if re.fullmatch(pattern, words)), None)


def die_of(cells: Iterable[str], line: int) -> int | None:
    for cell in cells:
        if label_of(cell) == "roll" and (die := re.search(rf"(?<![a-z]){_DIE}", _words(cell))):
            if int(die[1] or 1) != 1:
                raise unreadable(line, f"the header asks for {die[0]}, but a table is rolled on one die")
            return 100 if die[2] in ("%", "00") else int(die[2])
    return None


def is_heading(line: str) -> bool:
    return bool(_HEADING.match(line.lstrip()))


def title_of(above: Sequence[str]) -> str | None:
    """The nearest heading, or else the first line."""
    headings = [line.strip().strip("#") for line in above if is_heading(line)]
    title = headings[-1] if headings else next(iter(above), "")
    return " ".join(title.split()).removesuffix(":").strip("*_ ").removesuffix(":") or None


def _words(cell: str) -> str:
    return " ".join(re.sub(r"[_:().-]", " ", tidied(cell)).split())
