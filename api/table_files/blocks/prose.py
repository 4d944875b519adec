"""The lists that are tables, among the prose between pipe tables."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from api.table_files.looks.dice import die_in_title
from api.table_files.looks.headers import title_of
from api.table_files.looks.marks import BLOCK_ID, BULLET, ends_a_sentence, is_label
from api.table_files.looks.numbering import number_of
from api.table_files.parts import Block, Record, filled


def lists_among(lines: Sequence[str], start: int, end: int) -> Iterator[Block]:
    """A list counts if its title names dice, or if it is numbered under a title with no colon. The rest are notes."""
    records = filled((at + 1, [lines[at]]) for at in range(start, end) if lines[at] != "//")
    at = 0
    while at < len(records):
        items = _list_at(records, at)
        above = [record.first for record in records[max(at - 2, 0) : at]]
        titles = [line for line in above if is_label(line)] or [
            line for line in above[-1:] if not ends_a_sentence(line)
        ]
        has_dice = any(die_in_title(line.rstrip("."))[1] for line in above[-1:] + titles)
        is_named = titles[-1:] == above[-1:] != [] and not above[-1].rstrip("*_ ").endswith(":")
        if len(items) > 1 and (has_dice or (is_named and number_of(items[0].first))):
            below = "".join(record.first.strip() for record in records[at + len(items) :][:1])
            named = BLOCK_ID.fullmatch(below)
            yield Block(
                items,
                is_list=True,
                is_markdown=True,
                title=title_of(titles[-1:]),
                above=tuple(above),
                block_id=named and named[1],
            )
        at += len(items) or 1


def _list_at(records: Sequence[Record], start: int) -> list[Record]:
    def goes_on(at: int) -> bool:
        text = records[at].first
        return bool(number_of(text) or BULLET.match(text.lstrip()) or (at > start and text[0].isspace()))

    return [records[at] for at in takewhile(goes_on, range(start, len(records)))]
