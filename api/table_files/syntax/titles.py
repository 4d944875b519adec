"""Tells titles, labels and captions from ordinary prose, and chooses a table's title from the lines above it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from api.table_files.syntax.comments import has_content
from api.table_files.syntax.dice import strip_title_dice
from api.table_files.syntax.markup import BULLET, HORIZONTAL_RULE, is_bold, is_heading, is_tag

_UNDERLINE = re.compile(r"={3,}|-{3,}")
_LIST_OR_QUOTE_MARK = re.compile(r"\d+[.)]|[-+>!|]|\* ")
_MAX_CAPTION_WORDS = 6


class ProseLine(NamedTuple):
    """A line above a table, which may turn out to be its title."""

    text: str
    is_underlined: bool = False


def ends_sentence(line: str) -> bool:
    return line.rstrip(" \t\"'”’)*_").endswith((".", "!", "?", "…"))


def is_label(line: str) -> bool:
    """Returns whether a line is set off like a title, as in "# Loot", "**Loot**", "Loot:", "[Loot]" or "LOOT"."""
    line = line.strip()
    if is_heading(line) or is_bold(line) or line.endswith(":"):
        return True
    first_and_last = line[:1] + line[-1:]
    is_enclosed = first_and_last in ("[]", "==", "--", "——")
    is_in_capitals = line.isupper() and len(line) > 3
    return (is_enclosed or is_in_capitals) and not ends_sentence(line)


def is_marked_title(line: ProseLine) -> bool:
    """Returns whether a line is marked up as a table's name. One that only names dice, as "**Roll 1d6:**", is not."""
    if is_heading(line.text):
        return True
    is_emphasised = is_bold(line.text) or line.is_underlined
    is_sentence = line.text.strip("*_ ").endswith(".")
    return is_emphasised and not is_sentence and strip_title_dice(line.text) is not None


def list_prose_lines(lines: Sequence[str]) -> list[ProseLine]:
    """Returns the lines that could name a table, leaving out blank lines, comments, tags and rules."""
    prose = []
    for index, line in enumerate(lines):
        if not has_content(line) or is_tag(line) or HORIZONTAL_RULE.fullmatch(line.strip()):
            continue
        has_underline = index + 1 < len(lines) and bool(_UNDERLINE.fullmatch(lines[index + 1].strip()))
        prose.append(ProseLine(text=line, is_underlined=has_underline and not BULLET.match(line)))
    return prose


def clean_title(line: str) -> str | None:
    """Returns a line as a title, without its markup or final colon, or None if nothing is left."""
    if is_heading(line):
        line = line.strip().strip("#")
    title = " ".join(line.split())
    # The colon may be inside or outside the emphasis.
    title = title.removesuffix(":").strip("*_ ").removesuffix(":")
    return title or None


def choose_title(lines_above: Sequence[str]) -> str | None:
    """Returns the nearest heading as a title, or else the first line."""
    if not lines_above:
        return None
    for line in reversed(lines_above):
        if is_heading(line):
            return clean_title(line)
    return clean_title(lines_above[0])


def choose_prose_title(prose: Sequence[ProseLine]) -> str | None:
    """Returns the nearest line that is marked as a title in any way, or else the first line."""
    if not prose:
        return None
    for line in reversed(prose):
        if is_marked_title(line):
            return clean_title(line.text)
    return clean_title(prose[0].text)


def find_caption(prose: Sequence[ProseLine]) -> str | None:
    """Returns the last line if it is a caption: a few unmarked words that are not a sentence, an item or just dice."""
    if not prose:
        return None
    text = prose[-1].text.strip()
    if len(text.split()) > _MAX_CAPTION_WORDS or ends_sentence(text) or _LIST_OR_QUOTE_MARK.match(text):
        return None
    if not strip_title_dice(text) or is_marked_title(prose[-1]):
        return None
    return clean_title(text)
