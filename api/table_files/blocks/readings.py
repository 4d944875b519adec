"""Shows a person the ways in which a file can be read, when its encoding is unclear, so that they can choose."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from api.table_files.errors import make_line_error
from domain.core.errors import Reading, UnclearEncoding
from domain.core.text.wording import list_ids

_MAX_READINGS = 4
_EXCERPT_LENGTH = 100
_CONTEXT_BEFORE_DIFFERENCE = 20
_REPLACEMENT_CHARACTER = "\ufffd"


class _Place(NamedTuple):
    """The start of an excerpt. Both numbers count from 0."""

    line: int
    column: int


def require_one_reading(lines_by_codec: Mapping[str, Sequence[str]]) -> None:
    """Raises `UnclearEncoding` if the likely codecs, of which the likeliest is first, give different texts."""
    codecs = _list_distinct_codecs(lines_by_codec)
    if len(codecs) == 1:
        return
    # Two readings may agree on the line where a third differs, so each pair needs a place that tells it apart.
    places = set()
    for codec, other_codec in combinations(codecs, 2):
        place = _find_difference(lines_by_codec[codec], lines_by_codec[other_codec])
        if place is not None:
            places.add(place)
    # Windows-1252 is offered first, since it is by far the commonest.
    codecs.sort(key=lambda codec: codec != "cp1252")
    codecs = codecs[:_MAX_READINGS]
    readings = [Reading(charset=codec, text=_quote(lines_by_codec[codec], sorted(places))) for codec in codecs]
    raise _explain(min(places).line + 1, readings)


def _list_distinct_codecs(lines_by_codec: Mapping[str, Sequence[str]]) -> list[str]:
    """Returns the likeliest codec for each different text."""
    codecs: list[str] = []
    for codec, lines in lines_by_codec.items():
        is_new = all(_find_difference(lines_by_codec[earlier], lines) is not None for earlier in codecs)
        if is_new:
            codecs.append(codec)
    return codecs


def _find_difference(lines: Sequence[str], other_lines: Sequence[str]) -> _Place | None:
    """Finds the first line that the other codec can decode, but to a different text."""
    for line, (text, other_text) in enumerate(zip(lines, other_lines, strict=False)):
        if text != other_text and _REPLACEMENT_CHARACTER not in other_text:
            return _Place(line=line, column=_choose_excerpt_start(text, other_text))
    return None


def _choose_excerpt_start(text: str, other_text: str) -> int:
    """A short line is shown whole, and a long one from a little before the place where its readings differ."""
    if len(text) <= _EXCERPT_LENGTH:
        return 0
    for column, (character, other_character) in enumerate(zip(text, other_text, strict=False)):
        if character != other_character:
            return max(column - _CONTEXT_BEFORE_DIFFERENCE, 0)
    return 0


def _quote(lines: Sequence[str], places: Sequence[_Place]) -> str:
    excerpts = []
    for line, column in places:
        if line < len(lines):
            excerpts.append(lines[line][column : column + _EXCERPT_LENGTH])
    return " … ".join(excerpts)


def _explain(line: int, readings: Sequence[Reading]) -> UnclearEncoding:
    texts = " or ".join(f"“{reading.text}”" for reading in readings)
    charsets = list_ids([f"; charset={reading.charset}" for reading in readings], last="or")
    error = make_line_error(
        line,
        f"the encoding is unclear: the file reads either {texts}. Save it as UTF-8. "
        f"Or choose a reading by adding {charsets} to the `Content-Type`, in the same order",
    )
    return UnclearEncoding(error.code, error.detail, error.faults, readings=tuple(readings))
