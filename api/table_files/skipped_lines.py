"""Step five lists every line of a sheet that did not end up in one of its tables.

It does not trust the earlier steps to report what they dropped. Instead it looks for each line's words in the drafts.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from api.table_files.intermediate import Draft, SourceSheet
from domain.core import limits
from domain.core.text.wording import clip
from schemas.resources.tables import Skipped

_WORD_OR_EMOJI = re.compile(r"[^\W_]+|[\u2600-\u2bff\U0001f000-\U0001faff]")
_DECORATION = '-=_*|:`~>,;"#–— \t\xa0'
_NOT_IN_A_TABLE = "It is not a row, a header or a title."
_PARTLY_READ = "Part of this row was skipped, because it is not in a column of results."


def find_skipped_lines(
    sheet: SourceSheet, drafts: Sequence[Draft], line_problems: Mapping[int, str]
) -> Iterator[Skipped]:
    """Yields each run of lines that were skipped for the same reason.

    `drafts` are those that became tables, and `line_problems` says by line what is already known to be wrong.
    """
    reasons = _find_reasons(sheet, drafts, line_problems)
    for reason, lines in groupby(reasons, key=reasons.get):
        if reason:
            yield describe_lines(sheet, list(lines), reason)


def describe_lines(sheet: SourceSheet, lines: Sequence[int], reason: str) -> Skipped:
    """Returns the report that quotes these lines of a sheet and gives the reason for leaving them out."""
    text = "\n".join(sheet.lines[line - 1].strip() for line in lines)
    if sheet.tab_name:
        reason = f"In the sheet “{sheet.tab_name}”: {reason}"
    return Skipped(line=lines[0], text=clip(text, limits.SENTENCE), reason=reason, lines=len(lines))


def _find_reasons(
    sheet: SourceSheet, drafts: Sequence[Draft], line_problems: Mapping[int, str]
) -> dict[int, str | None]:
    """Maps each line that has any content to the reason why it was skipped, or to None if it was used."""
    row_texts = _collect_row_texts(drafts)
    header_lines = {draft.header_line for draft in drafts if draft.is_header_certain}
    titles = _collect_titles(drafts)
    reasons: dict[int, str | None] = {}
    # These are the words of the latest row that no line has matched yet. A wrapped row matches over several lines.
    unmatched_row_words: Counter[str] = Counter()
    for line, text in enumerate(sheet.lines, 1):
        if not text.strip(_DECORATION):
            continue
        if line in row_texts:
            unmatched_row_words = Counter(_WORD_OR_EMOJI.findall(" ".join(row_texts[line])))
        words = _WORD_OR_EMOJI.findall(text)
        unused_words = Counter(words) - unmatched_row_words
        unmatched_row_words -= Counter(words)

        if line in line_problems:
            reasons[line] = line_problems[line]
        elif line in row_texts:
            # A number that opens the line only counts the rows.
            if words and words[0].isdigit():
                unused_words -= Counter([words[0]])
            reasons[line] = _PARTLY_READ if unused_words else None
        elif line in header_lines or (words and (not unused_words or tuple(words) in titles)):
            reasons[line] = None
        else:
            reasons[line] = _NOT_IN_A_TABLE
    return reasons


def _collect_row_texts(drafts: Sequence[Draft]) -> dict[int, list[str]]:
    """Returns everything that the drafts' rows took from the file, by the line on which each row starts."""
    row_texts: dict[int, list[str]] = {}
    for draft in drafts:
        for row in draft.rows:
            cells = (row.roll, row.max_roll, row.weight, row.text, row.other_text)
            row_texts.setdefault(row.line, []).extend(cell for cell in cells if cell)
        # A block id may be written at the end of the last row.
        if draft.block_id:
            row_texts[draft.rows[-1].line].append(draft.block_id)
    return row_texts


def _collect_titles(drafts: Sequence[Draft]) -> set[tuple[str, ...]]:
    """Returns the words of each draft's title, and of each block id."""
    titles = set()
    for draft in drafts:
        for title in (draft.title, draft.block_id):
            if title:
                titles.add(tuple(_WORD_OR_EMOJI.findall(title)))
    return titles
