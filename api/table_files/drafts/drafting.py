"""Turns each of a sheet's blocks into drafts, and gives them the title and dice that stand around the block."""

from collections.abc import Iterator
from dataclasses import replace

from api.table_files.drafts.layouts import read_column_block
from api.table_files.drafts.lists import read_list
from api.table_files.intermediate import Block, Draft, DraftRow, SourceSheet
from api.table_files.syntax.headers import classify_column, is_header
from api.table_files.syntax.list_items import is_list_item
from api.table_files.syntax.titles import clean_title
from domain.core.errors import InvalidRequest


def draft_tables(sheet: SourceSheet, *, separate: bool) -> Iterator[Draft]:
    """Yields the drafts of every block. A block that cannot be read gives one draft, which holds the error."""
    for block in sheet.blocks:
        if not block.records:
            continue
        for draft in _read_block(block, separate=separate):
            if draft.rows:
                yield _add_context(draft, block, sheet)


def _read_block(block: Block, *, separate: bool) -> list[Draft]:
    if block.error:
        return [_draft_unreadable_block(block, block.error)]
    try:
        if block.is_list:
            return [read_list(block.records, is_markdown=block.is_markdown)]
        return read_column_block(block, separate=separate)
    except InvalidRequest as error:
        return [_draft_unreadable_block(block, error)]


def _add_context(draft: Draft, block: Block, sheet: SourceSheet) -> Draft:
    """Fills in whatever the draft's own records did not say."""
    title = draft.title
    if not title and block.shares_title:
        title = draft.column_name
    if block.title and (block.is_among_tables or not title):
        title = block.title

    dice = draft.dice
    if not dice and not block.is_among_tables and not draft.error:
        dice = sheet.dice
    return replace(
        draft,
        title=title,
        dice=dice,
        lines_above=block.lines_above + draft.lines_above,
        doubt=draft.doubt or block.doubt,
        block_id=block.block_id,
        is_markdown=block.is_markdown,
    )


def _draft_unreadable_block(block: Block, error: InvalidRequest) -> Draft:
    """Records what later steps need in order to report a block: its lines, its title, and whether it has rolls."""
    rows = []
    for record in block.records:
        first_word = record.first_cell.strip().partition(" ")[0]
        rows.append(DraftRow(line=record.line, roll=first_word, text=""))
    has_header = any(is_header(record) for record in block.records[:10])
    return Draft(rows=rows, title=_guess_title(block), has_roll_column=has_header, error=error)


def _guess_title(block: Block) -> str | None:
    """Returns a block's first record as a title, if it is a single cell and is neither a header nor an item."""
    record = block.records[0]
    if record.has_several_cells or record is block.header:
        return None
    if is_list_item(record.first_cell) or classify_column(record.first_cell):
        return None
    return clean_title(record.first_cell)
