"""Parses the cell that says which totals a row covers, and notices when a spreadsheet has made a date of it."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from api.table_files.errors import make_line_error
from domain.core.errors import InvalidRequest
from domain.core.text.wording import clip

DASH = r"[-\u2010-\u2015\u2212~\u301c]"
THROUGH = rf"(?:{DASH}{{1,2}}|\.{{2,3}}|to)"
AND_OVER = r" ?\+| (?:or|and|&) (?:more|higher|above|over|up|greater|better)"
AND_UNDER = r" (?:or|and|&) (?:less|lower|below|under|fewer|worse)"

# 7, 1-2, 3 to 5, or a spreadsheet's 7.0
_ZERO_DECIMALS = r"(?:[.,]0{1,2})?"
_RANGE = re.compile(
    rf"(?P<low>[0-9]{{1,9}}){_ZERO_DECIMALS}(?: ?{THROUGH} ?(?P<high>[0-9]{{1,9}}){_ZERO_DECIMALS})?[.):]?"
)
# -2 to +1
_SIGNED_RANGE = re.compile(
    rf"(?P<low>[-+−–]?[0-9]{{1,4}})(?: ?(?:{DASH}|\.{{2,3}}|to) ?(?P<high>[-+−–]?[0-9]{{1,4}}))?[.):]?"
)
# 3-6;1-2
_DIGIT_RANGES = re.compile(rf"[1-9](?:{DASH}[1-9])?(?: ?; ?[1-9](?:{DASH}[1-9])?){{1,2}}")
# 10+, at least 10, or > 9
_SIGNED_NUMBER = r"[-+−–]?[0-9]{1,9}"
_OPEN_UPWARDS = re.compile(
    rf"(?P<before_words>{_SIGNED_NUMBER})(?:{AND_OVER})[.):]?"
    rf"|(?:≥|>=|at least) ?(?P<after_words>{_SIGNED_NUMBER})"
    rf"|> ?(?P<excluded>{_SIGNED_NUMBER})"
)
# 3 or less, 3-, up to 3, or < 4
_OPEN_DOWNWARDS = re.compile(
    rf"(?P<before_words>{_SIGNED_NUMBER})(?:{AND_UNDER}| ?[-−–])[.):]?"
    rf"|(?:≤|<=|up to) ?(?P<after_words>{_SIGNED_NUMBER})"
    rf"|< ?(?P<excluded>{_SIGNED_NUMBER})"
)
# 1, 3-4 or 6
_LISTED_PART = rf"[1-9][0-9]?(?: ?{DASH} ?[1-9][0-9]?)?"
_LIST_SEPARATOR = r", ?(?:or |and )?| (?:or|and|&) "
_LISTED_ROLLS = re.compile(rf"{_LISTED_PART}(?:(?:{_LIST_SEPARATOR}){_LISTED_PART})+")
# 2-Jan, Jan-02, 2024-01-02 or 1/2, with the months of several languages
_MONTH = (
    r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|mrt|a[pbv]r|ma[yig]|mei|jun|jui|giu|jul|lug|aug|ago|aoû|se[pt]|o[ckut]t"
    r"|nov|d[eéi][cz])(?:uary|uar|ruary|ruar|ch|il|ust|tember|ober|ember|[a-z])?\.?"
)
_DATE = re.compile(
    rf"(?:\d\d?[-./ ]{{0,2}}{_MONTH}(?:[-./ ]\d{{2,4}})?|{_MONTH}[-./ ]\d{{1,4}}(?:, \d{{4}})?"
    r"|\d{1,4}[-./]\d\d?[-./]\d{1,4}|\d\d?/\d{1,4}|\d\d?\.\d\d?\.|(?:\d+[年月日]){2,3})(?:[ t][\d:.]+ ?(?:[ap]m|z)?)?"
)
_ROLL_PATTERNS = (_RANGE, _SIGNED_RANGE, _DIGIT_RANGES, _DATE, _OPEN_UPWARDS, _OPEN_DOWNWARDS, _LISTED_ROLLS)

_SCIENTIFIC_NOTATION = re.compile(r"[0-9](\.[0-9]+)?e\+0[0-6]")
_DATE_SERIAL_NUMBERS = range(10_000, 60_000)
"""These are the days from 1927 to 2064, as spreadsheets count them."""
_MAX_CELL_LENGTH = 40


class Bounds(NamedTuple):
    """The lowest and the highest total of a range."""

    low: int
    high: int


class OpenRange(NamedTuple):
    """A range such as "10+" or "3 or less", whose other end depends on the dice."""

    limit: int
    runs_upwards: bool


def normalise_cell(cell: str) -> str:
    """Prepares a cell for matching, or returns an empty string if it is too long to be a roll or a header.

    It removes capitals, odd spaces, emphasis, and the quotes or `=` that stop a spreadsheet from changing a cell.
    """
    cell = " ".join(cell.split())
    if len(cell) > _MAX_CELL_LENGTH:
        return ""
    cell = unicodedata.normalize("NFKC", cell).lower().strip("'\"=*_`\u200b ")
    if _SCIENTIFIC_NOTATION.fullmatch(cell):
        return f"{Decimal(cell):f}"
    return cell


def is_roll(cell: str) -> bool:
    """Returns whether a cell is a roll, or a date that a spreadsheet may have made of one."""
    if cell.isalpha():
        return False
    cell = normalise_cell(cell)
    return any(pattern.fullmatch(cell) for pattern in _ROLL_PATTERNS)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(normalise_cell(cell)))


def starts_at_one(cell: str) -> bool:
    """Returns whether a cell could be a table's first roll, as "1", "1-3" and "3 or less" could."""
    first_roll = split_listed_rolls(cell)[0]
    match = _RANGE.fullmatch(normalise_cell(first_roll))
    if match:
        return int(match["low"]) == 1
    return bool(_OPEN_DOWNWARDS.fullmatch(normalise_cell(cell)))


def split_listed_rolls(cell: str) -> list[str]:
    """Splits a cell such as "1, 3-4 or 6" into its rolls. Any other cell is returned as the only item."""
    text = normalise_cell(cell)
    if _LISTED_ROLLS.fullmatch(text):
        return re.split(_LIST_SEPARATOR, text)
    return [cell]


def parse_open_range(cell: str) -> OpenRange | None:
    text = normalise_cell(cell)
    match = _OPEN_UPWARDS.fullmatch(text)
    if match:
        return OpenRange(limit=_parse_limit(match, step=1), runs_upwards=True)
    match = _OPEN_DOWNWARDS.fullmatch(text)
    if match:
        return OpenRange(limit=_parse_limit(match, step=-1), runs_upwards=False)
    return None


def parse_digit_ranges(cell: str) -> list[range] | None:
    """Returns the faces of each die in a cell such as "3-6;1-2"."""
    text = normalise_cell(cell)
    if not _DIGIT_RANGES.fullmatch(text):
        return None
    parts = text.replace(" ", "").split(";")
    return [range(int(part[0]), int(part[-1]) + 1) for part in parts]


def parse_bounds(cell: str) -> Bounds | None:
    """Returns the lowest and highest number of a roll as it is written, without knowing the table's dice."""
    text = normalise_cell(cell)
    match = _RANGE.fullmatch(text) or _SIGNED_RANGE.fullmatch(text)
    if match:
        return Bounds(low=_parse_signed(match["low"]), high=_parse_signed(match["high"] or match["low"]))

    open_range = parse_open_range(text)
    if open_range:
        if open_range.runs_upwards:
            return Bounds(low=open_range.limit, high=open_range.limit)
        return Bounds(low=1, high=open_range.limit)

    if _LISTED_ROLLS.fullmatch(text):
        numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
        return Bounds(low=min(numbers), high=max(numbers))
    return None


def parse_bounds_or_zero(cell: str) -> Bounds:
    """Returns a roll's bounds, or zeros for a cell that is not a roll."""
    bounds = parse_bounds(cell)
    if bounds is None:
        return Bounds(low=0, high=0)
    return bounds


def parse_roll(cell: str, *, line: int, expected: int, is_signed: bool) -> Bounds:
    """Returns the totals that a number or a range covers, or raises `InvalidRequest` if the cell is neither.

    `expected` is the total that follows the previous row. `is_signed` says that the dice can give 0 or less.
    """
    if is_signed:
        bounds = parse_bounds(cell)
        if bounds:
            return bounds

    excerpt = clip(cell.strip(), _MAX_CELL_LENGTH)
    match = _RANGE.fullmatch(normalise_cell(cell))
    if match is None:
        if is_date(cell):
            raise make_date_error(line, excerpt)
        problem = f"“{excerpt}” is not a roll" if excerpt else "the roll is missing"
        raise make_line_error(line, f"{problem}. Write a number or a range, such as 7 or 1-2, or remove the line")

    low = int(match["low"])
    if not match["high"] and low in _DATE_SERIAL_NUMBERS and expected < _DATE_SERIAL_NUMBERS.start:
        raise make_date_error(line, excerpt)
    # A zero that opens the first row is really zero.
    if expected > 1:
        low = _parse_face(match["low"], expected)
    high = _parse_face(match["high"] or match["low"], expected)
    return Bounds(low=low, high=high)


def make_date_error(line: int, cell: str) -> InvalidRequest:
    """Returns the error for a roll such as 1-2 that a spreadsheet has turned into a date."""
    return make_line_error(
        line,
        f"“{cell}” looks like a range that a spreadsheet turned into a date. "
        "Format the column as text and type it again, or use min and max columns",
    )


def _parse_limit(match: re.Match[str], *, step: int) -> int:
    """Returns the known end of an open range. A number after `>` or `<` is itself one step outside the range."""
    if match["excluded"]:
        return _parse_signed(match["excluded"]) + step
    return _parse_signed(match["before_words"] or match["after_words"])


def _parse_signed(number: str) -> int:
    return int(re.sub("[−–]", "-", number))


def _parse_face(digits: str, expected: int) -> int:
    """Parses a face, in which zeros may stand for the top of the die.

    Percentile dice show 100 as 00, which a spreadsheet shortens to 0. A d10 shows 10 as 0.
    """
    if digits == "0":
        if 10 < expected <= 100:
            return 100
        if 1 < expected <= 10:
            return 10
        return 0
    if int(digits) == 0:
        return int("1" + digits)
    return int(digits)
