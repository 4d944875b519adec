"""Step five: whatever a sheet says that is in none of its tables is named.

It trusts no earlier step to own up to what it dropped, and instead looks for each line's words in what came out.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from api.table_files.parts import Draft, Sheet
from domain.core import limits
from domain.core.wording import clip
from schemas.tables import Skipped

_WORD = re.compile(r"[^\W_]+|[\u2600-\u2bff\U0001f000-\U0001faff]")
_DECORATION = '-=_*|:`~>,;"#–— \t\xa0'
_OUTSIDE = "It is not a row, a header or a title."
_IN_PART = "The row is read without some of this, which is in no column of results."


def unaccounted(sheet: Sheet, drafts: Sequence[Draft], reasons: Mapping[int, str]) -> Iterator[Skipped]:
    """`drafts` are those that became tables, and `reasons` says by line what is known to be wrong."""
    for reason, run in groupby(_verdicts(sheet, drafts, reasons), key=lambda verdict: verdict[1]):
        if reason:
            yield describe_lines(sheet, [line for line, _ in run], reason)


def describe_lines(sheet: Sheet, lines: Sequence[int], reason: str) -> Skipped:
    text = clip("\n".join(sheet.lines[line - 1].strip() for line in lines), limits.SENTENCE)
    return Skipped(lines[0], text, f"In the sheet “{sheet.tab}”: {reason}" if sheet.tab else reason, len(lines))


def _verdicts(sheet: Sheet, drafts: Sequence[Draft], reasons: Mapping[int, str]) -> Iterator[tuple[int, str | None]]:
    """Each line that says something, with why it is passed over, or None."""
    written: dict[int, list[str]] = {}
    for draft in drafts:
        for item in draft.items:
            cells = (item.roll, item.most, item.weight, item.text, item.also)
            written.setdefault(item.line, []).extend(filter(None, cells))
        written[draft.items[-1].line].append(draft.block_id or "")
    headers = {draft.line for draft in drafts if draft.is_header_sure}
    titles = {tuple(_WORD.findall(title)) for draft in drafts for title in (draft.title, draft.block_id) if title}
    unspent: Counter[str] = Counter()
    for line, text in enumerate(sheet.lines, 1):
        if not text.strip(_DECORATION):
            continue
        if line in written:
            unspent = Counter(_WORD.findall(" ".join(written[line])))
        words = _WORD.findall(text)
        # A row that was wrapped goes on spending its words on the lines below.
        left = Counter(words) - unspent
        unspent -= Counter(words)
        if line in reasons:
            yield line, reasons[line]
        elif line in written:
            # A number that opens the line only counts the rows.
            left -= Counter(word for word in words[:1] if word.isdigit())
            yield line, _IN_PART if left else None
        else:
            is_used = line in headers or (bool(words) and (not left or tuple(words) in titles))
            yield line, None if is_used else _OUTSIDE
