"""Works out which character separates a text's cells, and splits its lines into records.

Here `is_sheet` means that the file was sent as CSV or TSV. In any other text, a comma may be only a comma.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from api.table_files.errors import make_line_error
from api.table_files.intermediate import Record, build_records
from api.table_files.syntax.comments import is_sheet_comment
from api.table_files.syntax.headers import classify_column, find_header_dice, sets_chances
from api.table_files.syntax.markup import hide_inner_pipes, restore_inner_pipes
from api.table_files.syntax.roll_cells import is_roll, starts_at_one
from domain.core.errors import InvalidRequest

_DELIMITERS = "\t;,|"
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_OPENS_WITH_THOUSANDS = re.compile(r"\s*\d{1,3}(,\d{3})+ ")
_QUOTED_CELL = re.compile(r'"[^"]*"')
_SAMPLE_LINES = 100
_SAMPLE_CELLS = 20
_POSSIBLE_HEADER_ROWS = 5


def find_declared_delimiter(first_line: str) -> str | None:
    """Returns the delimiter that Excel names in a first line such as `sep=;`."""
    match = _DECLARED_DELIMITER.fullmatch(first_line)
    if match and match[1] in _DELIMITERS:
        return match[1]
    return None


def detect_delimiter(lines: Sequence[str], *, is_sheet: bool) -> str | None:
    """Returns the delimiter that best sets rolls apart from results, or else one that divides every line alike."""
    sample = _take_sample(lines)
    scores = {delimiter: _score_delimiter(sample, delimiter, is_sheet=is_sheet) for delimiter in _DELIMITERS}
    best = max(scores, key=lambda delimiter: scores[delimiter])
    if scores[best] > 0:
        return best

    masked_sample = [hide_inner_pipes(_QUOTED_CELL.sub("x", line.strip(" "))) for line in sample]
    for delimiter in _DELIMITERS:
        if _divides_evenly(masked_sample, delimiter, is_sheet=is_sheet):
            return delimiter
    return None


def split_records(lines: Sequence[str], delimiter: str) -> list[Record]:
    """Splits lines into records by the rules of CSV."""
    try:
        return build_records(_read_csv(lines, delimiter, honour_quotes=True))
    except InvalidRequest:
        if delimiter in ",;":
            raise
        # Between tabs or pipes, many programs write a quotation mark as it is.
        return build_records(_read_csv(lines, delimiter, honour_quotes=False))


def split_sheet_without_rolls(lines: Sequence[str], default_delimiter: str) -> list[Record] | None:
    """Splits a sheet in which no delimiter was detected. Returns None if it is a list with a comma here and there."""
    delimiter = _find_padding_delimiter(lines) or default_delimiter
    records = split_records(lines, delimiter)
    widths = {len(record.cells) for record in records}
    has_quotes = any(line.startswith('"') for line in lines)
    if len(widths) == 1 or has_quotes or default_delimiter == "\t":
        return records
    return None


def _find_padding_delimiter(lines: Sequence[str]) -> str | None:
    """Returns a delimiter that opens or ends every line, as it does when a spreadsheet saves an empty column."""
    for delimiter in "\t;,":
        if all(line.startswith(delimiter) or line.endswith(delimiter) for line in lines if line.strip()):
            return delimiter
    return None


def _take_sample(lines: Sequence[str]) -> list[str]:
    """Returns the first lines that are neither empty nor comments."""
    written_lines = (line for line in lines if line.strip(f'{_DELIMITERS}" ') and not is_sheet_comment(line))
    return list(islice(written_lines, _SAMPLE_LINES))


def _split_roughly(line: str, delimiter: str) -> list[str]:
    """Returns a line's first filled cells, without regard to quotes. A line such as "1,000 gold" is one cell."""
    if _OPENS_WITH_THOUSANDS.match(line):
        return [line]
    filled_cells = (cell for cell in hide_inner_pipes(line).split(delimiter) if cell.strip('" '))
    return list(islice(filled_cells, _SAMPLE_CELLS))


def _score_delimiter(sample: Sequence[str], delimiter: str, *, is_sheet: bool) -> int:
    """Scores a delimiter by how many rolls, and headers over rolls, it puts into cells of their own."""
    rows = [_split_roughly(line, delimiter) for line in sample]
    divided_rows = [cells for cells in rows if len(cells) > 1]
    leading_rolls = [cells[0] for cells in divided_rows if is_roll(cells[0])]
    roll_score = sum(1 for cells in divided_rows if any(map(is_roll, cells)))

    header_score = 0
    has_digit_dice = False
    has_weights = False
    for cells in divided_rows[:_POSSIBLE_HEADER_ROWS]:
        if any(sets_chances(cell) for cell in cells):
            header_score += 1
        if ";" in (find_header_dice(cells) or ""):
            has_digit_dice = True
        if any(classify_column(cell) == "weight" for cell in cells):
            has_weights = True
    if has_digit_dice:
        # This outweighs the semicolons of "1d6;1d6", which separate digits and not cells.
        header_score += len(rows)
    if has_weights:
        # This outweighs a decimal comma, which splits every weight but not their header.
        header_score += 2 * len(rows)
        roll_score += 1

    is_convincing = (
        2 * len(leading_rolls) >= len(rows)
        or (len(leading_rolls) > 0 and starts_at_one(leading_rolls[0]))
        or (header_score > 0 and roll_score > 0)
    )
    if not is_sheet and not is_convincing:
        return 0
    return len(leading_rolls) + roll_score + header_score


def _divides_evenly(lines: Sequence[str], delimiter: str, *, is_sheet: bool) -> bool:
    """Returns whether a delimiter divides the lines into the same number of cells, below any title."""
    if lines and delimiter not in lines[0]:
        lines = lines[1:]
    counts = [line.count(delimiter) for line in lines]
    divided_count = sum(1 for count in counts if count)
    if len(lines) < 3 or 2 * divided_count <= len(lines):
        return False
    # Under a sheet's header, rows may stop early.
    header_is_widest = is_sheet and counts[0] == max(counts)
    if len(set(counts)) > 1 and not header_is_widest:
        return False

    header_cells = _find_header_line(lines, delimiter, is_sheet=is_sheet).split(delimiter)
    if delimiter in ",;":
        # Prose puts a space after a comma, and a sheet does not.
        spaced_count = sum(1 for line in lines if f"{delimiter} " in line)
        if 2 * spaced_count > divided_count or any(cell[:1].isdigit() for cell in header_cells[1:]):
            return False
    fewest_columns = 2 if is_sheet or delimiter in "\t|" else 3
    filled_count = sum(1 for cell in header_cells if cell.strip())
    return filled_count >= fewest_columns and header_cells[0] != ""


def _find_header_line(lines: Sequence[str], delimiter: str, *, is_sheet: bool) -> str:
    """Returns the likely header. In a sheet, a title that is padded with empty cells may stand above it."""
    if is_sheet:
        for line in lines[:3]:
            if delimiter in line.strip(delimiter):
                return line
    return lines[0]


def _read_csv(lines: Sequence[str], delimiter: str, *, honour_quotes: bool) -> Iterator[tuple[int, list[str]]]:
    """Yields the cells of each record, with the number of the line on which it starts."""
    record_start = 1

    def feed_lines() -> Iterator[str]:
        for line, text in enumerate(lines, 1):
            # A comment counts only where a record starts, since a line inside a quoted cell may look like one.
            if not text or (line == record_start and is_sheet_comment(text)):
                yield "\n"
            else:
                yield hide_inner_pipes(text.rstrip(" ")) + "\n"

    reader = csv.reader(
        feed_lines(),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if honour_quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for cells in reader:
            if cells:
                yield record_start, [restore_inner_pipes(cell) for cell in cells]
            record_start = reader.line_num + 1
    except csv.Error:
        raise make_line_error(
            record_start,
            'a quoted cell does not end where it should, or a cell is far too long. Close it, and double any " in it',
        ) from None
