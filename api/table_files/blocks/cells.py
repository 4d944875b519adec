"""Splitting a spreadsheet's lines into cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from api.table_files.looks.headers import dice_of, label_of
from api.table_files.looks.marks import is_sheet_comment, shielded, unshielded
from api.table_files.looks.ranges import is_roll, starts_at_one
from api.table_files.parts import Record, filled, unreadable
from domain.core.errors import Malformed

_DELIMITERS = "\t;,|"
_HINT = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_THOUSANDS = re.compile(r"\s*\d{1,3}(,\d{3})+ ")
_SAMPLE_LINES, _SAMPLE_CELLS = 100, 20


def hinted(lines: Sequence[str]) -> str | None:
    """The delimiter that Excel's `sep=;` line names."""
    hint = _HINT.fullmatch(lines[0])
    return hint[1] if hint and hint[1] in _DELIMITERS else None


def delimiter_of(lines: Sequence[str], *, is_sheet: bool) -> str | None:
    """The one that best sets rolls apart from results. In other text than a sheet's, a comma may be only a comma."""
    sample = _sample(lines)
    scores = {each: _score([_roughly(line, each) for line in sample], is_sheet) for each in _DELIMITERS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else _even_delimiter(sample, is_sheet)


def _even_delimiter(lines: Sequence[str], is_sheet: bool) -> str | None:
    """One that parts every line alike. Prose puts a space after a comma, and a sheet does not."""
    sample = [shielded(re.sub(r'"[^"]*"', "x", line.strip(" "))) for line in lines]
    for each in _DELIMITERS:
        rows = sample if sample and each in sample[0] else sample[1:]
        counts = [line.count(each) for line in rows]
        if len(rows) < 3 or 2 * sum(map(bool, counts)) <= len(rows):
            continue
        # Under a sheet's header, rows may stop early.
        if len(set(counts)) == 1 or (is_sheet and counts[0] == max(counts)):
            # In a sheet, a title may stand above the header, padded with empty cells.
            cells = next((row for row in rows[: 3 if is_sheet else 0] if each in row.strip(each)), rows[0]).split(each)
            is_spaced = 2 * sum(f"{each} " in row for row in rows) > sum(each in row for row in rows)
            is_prose = each in ",;" and (is_spaced or any(cell[:1].isdigit() for cell in cells[1:]))
            fewest = 2 if is_sheet or each in "\t|" else 3
            if sum(bool(cell.strip()) for cell in cells) >= fewest and cells[0] and not is_prose:
                return each
    return None


def split(lines: Sequence[str], delimiter: str) -> list[Record]:
    try:
        return filled(_rows(lines, delimiter, quoted=True))
    except Malformed:
        if delimiter in ",;":
            raise
        # Between tabs, many programs write a quotation mark as it is.
        return filled(_rows(lines, delimiter, quoted=False))


def split_without_rolls(lines: Sequence[str], usual: str) -> list[Record] | None:
    """A sheet's records, or None if its lines are a list with a comma here and there."""
    padded = (each for each in "\t;," if all(each in (line[0], line[-1]) for line in lines if line.strip()))
    records = split(lines, next(padded, usual))
    widths = {len(record.cells) for record in records}
    has_quotes = any(line.startswith('"') for line in lines)
    return records if len(widths) == 1 or has_quotes or usual == "\t" else None


def _sample(lines: Sequence[str]) -> list[str]:
    written = (line for line in lines if line.strip(f'{_DELIMITERS}" ') and not is_sheet_comment(line))
    return list(islice(written, _SAMPLE_LINES))


def _roughly(line: str, delimiter: str) -> list[str]:
    if _THOUSANDS.match(line):
        return [line]
    return list(islice((cell for cell in shielded(line).split(delimiter) if cell.strip('" ')), _SAMPLE_CELLS))


def _score(rows: list[list[str]], is_sheet: bool) -> int:
    wide = [cells for cells in rows if len(cells) > 1]
    leading = [cells[0] for cells in wide if is_roll(cells[0])]
    headers = sum(any(label_of(cell) in ("roll", "min", "weight") for cell in cells) for cells in wide[:5])
    # The semicolons of “1d6;1d6” part digits, not cells.
    headers += len(rows) * any(";" in (dice_of(cells) or "") for cells in wide[:5])
    has_weights = any(label_of(cell) == "weight" for cells in wide[:5] for cell in cells)
    # A decimal comma parts every weight, but not their header.
    headers += 2 * len(rows) * has_weights
    anywhere = has_weights + sum(any(map(is_roll, cells)) for cells in wide)
    likely = 2 * len(leading) >= len(rows) or any(map(starts_at_one, leading[:1])) or (headers and anywhere)
    return len(leading) + anywhere + headers if is_sheet or likely else 0


def _rows(lines: Sequence[str], delimiter: str, *, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    line = 1

    def fed() -> Iterator[str]:
        for at, text in enumerate(lines, 1):
            # Only where a record starts: a quoted cell may have a line that looks like a comment.
            yield "\n" if not text or (at == line and is_sheet_comment(text)) else shielded(text.rstrip(" ")) + "\n"

    reader = csv.reader(
        fed(),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for cells in reader:
            if cells:
                yield line, [unshielded(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        why = 'a quoted cell does not end where it should, or a cell is far too long. Close it, and double any " in it'
        raise unreadable(line, why) from None
