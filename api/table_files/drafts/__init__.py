"""Step two: from a block to its tables' rows, as they were written."""

from collections.abc import Iterator
from dataclasses import replace

from api.table_files.drafts.layouts import drafts_in
from api.table_files.drafts.lists import read_list
from api.table_files.looks.headers import is_header, label_of, title_of
from api.table_files.looks.numbering import is_item
from api.table_files.parts import Block, Draft, Item, Sheet
from domain.core.errors import Malformed


def draft_tables(sheet: Sheet, separate: bool) -> Iterator[Draft]:
    """Gives each block's drafts, with what stands round that block."""
    for block in sheet.blocks:
        if not block.records:
            continue
        try:
            if block.fault:
                raise block.fault
            drafts = [read_list(block.records, block.is_markdown)] if block.is_list else drafts_in(block, separate)
        except Malformed as fault:
            drafts = [_sketch(block, fault)]
        for draft in drafts:
            title = draft.title or (draft.column if block.shares_title else None)
            if block.is_among_tables or not title:
                title = block.title or title
            draft = replace(
                draft,
                title=title,
                dice=draft.dice or (None if block.is_among_tables or draft.fault else sheet.dice),
                above=(*block.above, *draft.above),
                doubt=draft.doubt or block.doubt,
                block_id=block.block_id,
                is_markdown=block.is_markdown,
            )
            if draft.items:
                yield draft


def _sketch(block: Block, fault: Malformed) -> Draft:
    """Tells what can be told of a block that could not be read: its lines, its title, and its rolls."""
    first = block.records[0]
    is_titled = len(first.cells) == 1 and not (first is block.header or is_item(first.first) or label_of(first.first))
    items = [Item(record.line, record.first.strip().partition(" ")[0], "") for record in block.records]
    has_header = any(map(is_header, block.records[:10]))
    return Draft(items, title_of([first.first]) if is_titled else None, has_roll_column=has_header, fault=fault)
