"""Step two: from a block to its tables' rows, as they were written."""

from dataclasses import replace

from api.table_files.drafts.layouts import drafts_in
from api.table_files.drafts.lists import read_list
from api.table_files.looks.headers import is_header, label_of, title_of
from api.table_files.looks.numbering import is_item
from api.table_files.parts import Block, Draft, Item


def drafts_of(block: Block, *, separate: bool) -> list[Draft]:
    if block.fault:
        raise block.fault
    drafts = [read_list(block.records, is_markdown=block.is_markdown)] if block.is_list else drafts_in(block, separate)
    return [_placed(draft, block) for draft in drafts if draft.items]


def sketch(block: Block) -> Draft:
    """Tells what can be told of a block that could not be read: its lines, its title, and its rolls."""
    first = block.records[0]
    is_titled = len(first.cells) == 1 and not (first is block.header or is_item(first.first) or label_of(first.first))
    items = [Item(record.line, record.first.strip().partition(" ")[0], "") for record in block.records]
    has_header = any(map(is_header, block.records[:10]))
    return _placed(Draft(items, title_of([first.first]) if is_titled else None, has_roll_column=has_header), block)


def _placed(draft: Draft, block: Block) -> Draft:
    """Adds what stands round its block."""
    title = draft.title or (draft.column if block.shares_title else None) or block.title
    if block.is_among_tables:
        title = block.title or title
    above = (*block.above, *draft.above)
    doubt = draft.doubt or block.doubt
    return replace(draft, title=title, above=above, doubt=doubt, block_id=block.block_id, is_markdown=block.is_markdown)
