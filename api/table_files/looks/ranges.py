"""The faces that a row covers, and what spreadsheets make of them."""

import re
import unicodedata
from decimal import Decimal

from api.table_files.parts import unreadable
from domain.core.wording import clip

DASH = r"[-\u2010-\u2015\u2212~\u301c]"
THROUGH = rf"(?:{DASH}{{1,2}}|\.{{2,3}}|to)"
_LONGEST = 40
_NUMBER = r"([0-9]{1,9})(?:[.,]0{1,2})?"
_RANGE = re.compile(rf"{_NUMBER}(?: ?{THROUGH} ?{_NUMBER})?[.):]?")
_SIGNED = re.compile(rf"([-+−–]?[0-9]{{1,4}})(?: ?(?:{DASH}|\.{{2,3}}|to) ?([-+−–]?[0-9]{{1,4}}))?[.):]?")
_BY_DIGIT = re.compile(rf"[1-9](?:{DASH}[1-9])?(?: ?; ?[1-9](?:{DASH}[1-9])?){{1,2}}")
AND_OVER = r" ?\+| (?:or|and|&) (?:more|higher|above|over|up|greater|better)"
AND_UNDER = r" (?:or|and|&) (?:less|lower|below|under|fewer|worse)"
_SIGNED_NUMBER = r"[-+−–]?[0-9]{1,9}"
_OVER = re.compile(
    rf"({_SIGNED_NUMBER})(?:{AND_OVER})[.):]?|(?:≥|>=|at least) ?({_SIGNED_NUMBER})|> ?({_SIGNED_NUMBER})"
)
_UNDER = re.compile(
    rf"({_SIGNED_NUMBER})(?:{AND_UNDER}| ?[-−–])[.):]?|(?:≤|<=|up to) ?({_SIGNED_NUMBER})|< ?({_SIGNED_NUMBER})"
)
_PART = rf"[1-9][0-9]?(?: ?{DASH} ?[1-9][0-9]?)?"
_COMMA = r", ?(?:or |and )?| (?:or|and|&) "
_LISTED = re.compile(rf"{_PART}(?:(?:{_COMMA}){_PART})+")
_SCIENTIFIC = re.compile(r"[0-9](\.[0-9]+)?e\+0[0-6]")
_MONTH = (
    r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|mrt|a[pbv]r|ma[yig]|mei|jun|jui|giu|jul|lug|aug|ago|aoû|se[pt]|o[ckut]t"
    r"|nov|d[eéi][cz])(?:uary|uar|ruary|ruar|ch|il|ust|tember|ober|ember|[a-z])?\.?"
)
_DATE = re.compile(
    rf"(?:\d\d?[-./ ]{{0,2}}{_MONTH}(?:[-./ ]\d{{2,4}})?|{_MONTH}[-./ ]\d{{1,4}}(?:, \d{{4}})?"
    r"|\d{1,4}[-./]\d\d?[-./]\d{1,4}|\d\d?/\d{1,4}|\d\d?\.\d\d?\.|(?:\d+[年月日]){2,3})(?:[ t][\d:.]+ ?(?:[ap]m|z)?)?"
)
# The days from 1927 to 2064, as spreadsheets count them.
_SERIALS = range(10_000, 60_000)


def tidied(cell: str) -> str:
    """A short cell without its case, odd spaces, emphasis, or the guards that keep a spreadsheet's hands off."""
    cell = " ".join(cell.split())
    if len(cell) > _LONGEST:
        return ""
    cell = unicodedata.normalize("NFKC", cell).lower().strip("'\"=*_`\u200b ")
    return f"{Decimal(cell):f}" if _SCIENTIFIC.fullmatch(cell) else cell


def is_roll(cell: str) -> bool:
    """Whether it is a range, or once was."""
    if cell.isalpha():
        return False
    cell = tidied(cell)
    return any(form.fullmatch(cell) for form in (_RANGE, _SIGNED, _BY_DIGIT, _DATE, _OVER, _UNDER, _LISTED))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(tidied(cell)))


def starts_at_one(cell: str) -> bool:
    match = _RANGE.fullmatch(tidied(listed_in(cell)[0]))
    return int(match[1]) == 1 if match else bool(_UNDER.fullmatch(tidied(cell)))


def listed_in(cell: str) -> list[str]:
    """Each roll of “1, 3-4 or 6”."""
    return re.split(_COMMA, tidy) if _LISTED.fullmatch(tidy := tidied(cell)) else [cell]


def open_ends_of(cell: str) -> tuple[int | None, int | None] | None:
    """The least and the most of “10+” or “3 or less”, with None at the end that the dice decide."""
    if match := _OVER.fullmatch(cell := tidied(cell)):
        return _signed(match[1] or match[2] or match[3]) + bool(match[3]), None
    if match := _UNDER.fullmatch(cell):
        return None, _signed(match[1] or match[2] or match[3]) - bool(match[3])
    return None


def _signed(number: str) -> int:
    return int(re.sub("[−–]", "-", number))


def bounds_of(cell: str) -> tuple[int, int] | None:
    """A roll's numbers as they are written, with their signs."""
    cell = tidied(cell)
    if match := _RANGE.fullmatch(cell) or _SIGNED.fullmatch(cell):
        return _signed(match[1]), _signed(match[2] or match[1])
    if ends := open_ends_of(cell):
        return 1 if ends[0] is None else ends[0], (ends[0] or 0) if ends[1] is None else ends[1]
    numbers = [int(each) for each in re.findall("[0-9]+", cell)] if _LISTED.fullmatch(cell) else []
    return (min(numbers), max(numbers)) if numbers else None


def digits_of(cell: str) -> list[range] | None:
    """The faces of each die in “3-6;1-2”."""
    if not _BY_DIGIT.fullmatch(cell := tidied(cell)):
        return None
    return [range(int(part[0]), int(part[-1]) + 1) for part in cell.replace(" ", "").split(";")]


def span_of(cell: str, line: int, due: int, is_signed: bool) -> tuple[int, int]:
    """`due` is the face after the last row's. `is_signed` says that the dice can give 0 or less."""
    bounds = bounds_of(cell)
    if is_signed and bounds:
        return bounds
    match, shown = _RANGE.fullmatch(tidied(cell)), clip(cell.strip(), _LONGEST)
    is_serial = match and not match[2] and int(match[1]) in _SERIALS and due < _SERIALS.start
    if is_serial or (not match and is_date(cell)):
        raise became_a_date(shown, line)
    if not match:
        what = f"“{shown}” is not a roll" if shown else "the roll is missing"
        raise unreadable(line, f"{what}. Write a number or a range, such as 7 or 1-2, or remove the line")
    return _face(match[1], due) if due > 1 else int(match[1]), _face(match[2] or match[1], due)


def became_a_date(cell: str, line: int) -> Exception:
    return unreadable(
        line,
        f"“{cell}” looks like a range that a spreadsheet turned into a date. "
        "Format the column as text and type it again, or use min and max columns",
    )


def _face(digits: str, due: int) -> int:
    """Percentile dice show 100 as 00, which a spreadsheet shortens to 0. A d10 shows 10 as 0."""
    if digits == "0":
        return 100 if 10 < due <= 100 else 10 if 1 < due <= 10 else 0
    return int(digits) or int("1" + digits)
