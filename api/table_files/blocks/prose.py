"""The lists among the prose between pipe tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from api.table_files.looks.headers import title_of
from api.table_files.looks.marks import BLOCK_ID, ends_a_sentence, is_label
from api.table_files.looks.numbering import is_item
from api.table_files.parts import Block, filled


def lists_among(lines: Sequence[str], start: int, end: int) -> Iterator[Block]:
    """Every list of two lines or more is a block. Which of them are only notes is left to doubt."""
    records = filled((at + 1, [lines[at]]) for at in range(start, end) if lines[at] != "//")
    above: tuple[str, ...] = ()
    for is_list, run in groupby(records, key=lambda record: is_item(record.first) or record.first[0].isspace()):
        own = list(run)
        if not is_list:
            above = tuple(record.first for record in own[-2:])
        elif len(own) > 1 and is_item(own[0].first):
            captions = [line for line in above[-1:] if not ends_a_sentence(line)]
            titles = [*captions, *filter(is_label, above)]
            named = BLOCK_ID.fullmatch("".join(lines[own[-1].line : own[-1].line + 2]).strip())
            block = Block(own, is_list=True, is_markdown=True, is_among_tables=True, above=above)
            yield replace(block, title=title_of(titles[-1:]), block_id=named[1] if named else None)
