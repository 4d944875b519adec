"""Divides a file of lists into one block for each list. A list starts at a title, or where the numbers start again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from api.table_files.intermediate import Block, Record
from api.table_files.syntax.dice import find_title_dice, fit_dice_to_row_count
from api.table_files.syntax.list_items import WEIGHTED_ITEM, are_numbered, parse_item_number
from api.table_files.syntax.markup import BULLET, HORIZONTAL_RULE, has_bullet, is_heading, is_tag, parse_block_id
from api.table_files.syntax.roll_cells import Bounds
from api.table_files.syntax.titles import ends_sentence, is_label
from api.table_files.syntax.wrapping import continues_line

_MAY_BE_PROSE = "Its lines have no bullets or numbers, as the other lists have, so they may be prose."
_NUMBER_LOOKAHEAD = 3


@dataclass(kw_only=True)
class _ListLine:
    """A line of the file, with the part that it seems to play in a list."""

    record: Record
    number: Bounds | None
    is_item: bool
    """Whether it has a number, a bullet or a weight."""
    is_title: bool = False

    @property
    def text(self) -> str:
        return self.record.first_cell


def split_into_lists(records: Sequence[Record], *, is_markdown: bool) -> Iterator[Block]:
    """Yields a block for each list in a file whose records all have a single cell."""
    block_ids = {record.line: parse_block_id(record.first_cell) for record in records}
    lines = _classify_lines(_drop_comments(records, is_markdown=is_markdown))
    file_has_items = any(line.is_item for line in lines)
    sections = _split_sections(lines)
    has_several_sections = len(sections) > 1
    for section in sections:
        is_bare = has_several_sections and not any(line.is_item for line in section)
        if is_bare and _is_short_prose(section):
            continue

        section_records = [line.record for line in section]
        first_line = section[0]
        doubt = None
        if is_heading(first_line.text):
            if is_bare and file_has_items:
                doubt = _MAY_BE_PROSE
        elif _needs_heading_mark(section, has_several_sections=has_several_sections):
            heading = f"# {first_line.text.strip('[]=- ')}"
            section_records[0] = replace(first_line.record, cells={0: heading})

        last_line = section_records[-1].line
        block_id = block_ids.get(last_line + 1) or block_ids.get(last_line + 2)
        yield Block(records=section_records, is_list=True, is_markdown=is_markdown, block_id=block_id, doubt=doubt)


def _is_short_prose(section: Sequence[_ListLine]) -> bool:
    """Returns whether a section has, apart from titles, at most two sentences that each stand alone."""
    rows = [line.record for line in section if not line.is_title]
    if len(rows) > 2 or any(row.follows_previous for row in rows[1:]):
        return False
    return all(ends_sentence(row.first_cell) for row in rows)


def _needs_heading_mark(section: Sequence[_ListLine], *, has_several_sections: bool) -> bool:
    """Returns whether only the rest of the file shows that a section's first line is a title.

    The next step sees one block at a time, so such a title must be passed on to it as a heading.
    """
    first_line = section[0]
    if not first_line.is_title:
        return False
    if first_line.record.is_underlined:
        return True
    return has_several_sections and (is_label(first_line.text) or not section[-1].is_item)


def _drop_comments(records: Sequence[Record], *, is_markdown: bool) -> list[Record]:
    """Drops comments, tags and rules, and sets `follows_previous` and `is_underlined` on the records that are left."""
    kept: list[Record] = []
    # In a list of hashtags or colour codes, those are the rows.
    tag_count = sum(1 for record in records if is_tag(record.first_cell))
    hashes_are_markup = 2 * tag_count < len(records)
    follows_previous = False
    for index, record in enumerate(records):
        text = record.first_cell.strip()
        follows_previous = follows_previous and record.line == records[index - 1].line + 1
        if HORIZONTAL_RULE.fullmatch(text):
            if follows_previous:
                kept[-1] = replace(kept[-1], is_underlined=True)
            follows_previous = False
            continue

        if hashes_are_markup and not is_markdown and text.startswith("#") and not parse_item_number(text):
            is_comment = not _is_heading_in_plain_text(records, index, kept, follows_previous=follows_previous)
        else:
            is_comment = text.startswith("//") or (hashes_are_markup and is_tag(text))
        if not is_comment:
            kept.append(replace(record, follows_previous=follows_previous))
            follows_previous = True
    return kept


def _is_heading_in_plain_text(
    records: Sequence[Record], index: int, kept: Sequence[Record], *, follows_previous: bool
) -> bool:
    """Returns whether a `#` in plain text opens a heading rather than a comment. It takes two of three signs."""
    if not is_heading(records[index].first_cell.strip()):
        return False
    file_opens_with_a_heading = not kept or is_heading(kept[0].first_cell)
    is_above_a_list = index + 1 < len(records) and _may_start_list(records[index + 1].first_cell)
    is_after_a_break = not follows_previous
    return sum([file_opens_with_a_heading, is_above_a_list, is_after_a_break]) >= 2


def _may_start_list(line: str) -> bool:
    number = parse_item_number(line)
    if number:
        return number.low == 1
    return bool(BULLET.match(line))


def _classify_lines(records: Sequence[Record]) -> list[_ListLine]:
    """Works out which lines are items, and which of the others are titles."""
    has_numbers = are_numbered([record.first_cell for record in records])
    lines = []
    for record in records:
        text = record.first_cell
        number = parse_item_number(text) if has_numbers else None
        is_item = bool(number or has_bullet(text) or WEIGHTED_ITEM.fullmatch(text.strip()))
        lines.append(_ListLine(record=record, number=number, is_item=is_item))
    for index, line in enumerate(lines):
        line.is_title = not line.is_item and _is_title(lines, index)
    return lines


def _is_title(lines: Sequence[_ListLine], index: int) -> bool:
    """Returns whether a line that is not an item is the title of what follows it."""
    record = lines[index].record
    text = record.first_cell.rstrip()
    if is_heading(text):
        return True
    if index + 1 == len(lines) or text[0].isspace():
        return False
    if record.follows_previous:
        # With no break above it, it must end in a colon, as the file's first title does.
        return text.endswith(":") and lines[0].text.rstrip().endswith(":")

    next_line = lines[index + 1]
    if record.is_underlined or (is_label(text) and not is_label(next_line.text)):
        return True
    if next_line.is_item:
        return not ends_sentence(text)
    dice = find_title_dice(text)
    if dice is None:
        return False
    return fit_dice_to_row_count(dice, _count_unbroken_lines(lines, index + 1)) is not None


def _count_unbroken_lines(lines: Sequence[_ListLine], start: int) -> int:
    """Counts the lines from `start` to the next break."""
    end = start + 1
    while end < len(lines) and lines[end].record.follows_previous:
        end += 1
    return end - start


def _split_sections(lines: Sequence[_ListLine]) -> list[list[_ListLine]]:
    """Groups the lines into sections, each with its titles and then its rows."""
    sections: list[list[_ListLine]] = []
    last_number = None
    section_has_rows = False
    for index, line in enumerate(lines):
        next_number = _find_next_number(lines, index)
        if not sections or (section_has_rows and _starts_section(lines, index, last_number, next_number)):
            sections.append([])
            last_number = None
            section_has_rows = False
        sections[-1].append(line)
        if line.number:
            last_number = line.number
        # Just above a numbered list, lines without a number are still its titles.
        is_above_first_number = last_number is None and next_number is not None
        if not line.is_title and not is_above_first_number:
            section_has_rows = True
    return sections


def _find_next_number(lines: Sequence[_ListLine], index: int) -> Bounds | None:
    """Returns the number of this line, or else of one just below it."""
    for line in lines[index : index + _NUMBER_LOOKAHEAD]:
        if line.number:
            return line.number
    return None


def _starts_section(
    lines: Sequence[_ListLine], index: int, last_number: Bounds | None, next_number: Bounds | None
) -> bool:
    """Returns whether a line starts a new list, given the nearest numbers above and below it."""
    line = lines[index]
    if last_number is None or next_number is None:
        return line.is_title
    if next_number.low > last_number.high:
        # Between numbers that count on, a title is only the label of a group, unless it names dice.
        return line.is_title and find_title_dice(line.text) is not None
    if next_number.low == 1 and last_number.high > 1:
        # Numbers that start again need no title.
        if line.number:
            return not line.record.follows_previous
        if not line.text[0].isspace():
            return line.is_title or not continues_line(lines[index - 1].text, line.text)
    return line.is_title
