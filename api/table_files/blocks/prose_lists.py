"""Finds the lists in the prose between a file's pipe tables."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from api.table_files.intermediate import Block, Record, build_records
from api.table_files.syntax.comments import EMPTY_COMMENT
from api.table_files.syntax.list_items import is_list_item
from api.table_files.syntax.markup import parse_block_id
from api.table_files.syntax.titles import clean_title, ends_sentence, is_label


def find_lists_in_prose(lines: Sequence[str], start: int, end: int) -> Iterator[Block]:
    """Yields a block for every list of two lines or more in `lines[start:end]`.

    Some of those lists are only notes. It is left to `doubts.py` to say which.
    """
    records = build_records((index + 1, [lines[index]]) for index in range(start, end) if lines[index] != EMPTY_COMMENT)
    lines_above: tuple[str, ...] = ()
    for is_list, group in groupby(records, key=_is_item_or_indented):
        run = list(group)
        if not is_list:
            lines_above = tuple(record.first_cell for record in run[-2:])
        elif len(run) > 1 and is_list_item(run[0].first_cell):
            last_line = run[-1].line
            two_lines_below = lines[last_line : last_line + 2]
            yield Block(
                records=run,
                is_list=True,
                is_markdown=True,
                is_among_tables=True,
                lines_above=lines_above,
                title=_choose_list_title(lines_above),
                block_id=parse_block_id("".join(two_lines_below)),
            )


def _is_item_or_indented(record: Record) -> bool:
    return is_list_item(record.first_cell) or record.first_cell[0].isspace()


def _choose_list_title(lines_above: Sequence[str]) -> str | None:
    """Returns the nearest label as a title, or else the line just above the list, unless that is a sentence."""
    for line in reversed(lines_above):
        if is_label(line):
            return clean_title(line)
    if lines_above and not ends_sentence(lines_above[-1]):
        return clean_title(lines_above[-1])
    return None
