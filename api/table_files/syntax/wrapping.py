"""Recognises a row that was wrapped onto a second line, as happens to text that is copied from a PDF."""

from api.table_files.syntax.markup import BULLET
from api.table_files.syntax.titles import ends_sentence, is_label

_MIN_WRAPPED_LENGTH = 25
_MAX_WRAPPED_LENGTH = 2_000


def continues_line(previous: str, line: str) -> bool:
    """Returns whether `line` seems to be the rest of the previous line."""
    line = line.strip()
    if not _MIN_WRAPPED_LENGTH <= len(previous) <= _MAX_WRAPPED_LENGTH or BULLET.match(line):
        return False
    if line[0].islower():
        return True
    is_prose = (ends_sentence(line) or len(line) >= _MIN_WRAPPED_LENGTH) and not is_label(line)
    previous_is_unfinished = previous.endswith(" ") or not ends_sentence(previous)
    return is_prose and previous_is_unfinished
