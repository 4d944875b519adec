"""Step two: from a block to its tables' rows, as they were written."""

from dataclasses import replace

from api.table_files.drafts.layouts import drafts_in
from api.table_files.drafts.lists import read_list
from api.table_files.parts import Block, Draft


def drafts_of(block: Block, *, separate: bool) -> list[Draft]:
    if block.fault:
        raise block.fault
    drafts = [read_list(block.records, is_markdown=block.is_markdown)] if block.is_list else drafts_in(block, separate)
    return [_placed(draft, block) for draft in drafts if draft.items]


def _placed(draft: Draft, block: Block) -> Draft:
    """With what stands round its block."""
    own = draft.title or (draft.column if block.shares_title else None)
    title = (own or block.title) if not block.is_list or not block.title else block.title
    above = (*block.above, *draft.above)
    return replace(draft, title=title, above=above, block_id=block.block_id, is_markdown=block.is_markdown)
