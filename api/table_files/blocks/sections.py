"""A file of lists is parted at its marked titles, and where its numbers start again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from api.table_files.looks.dice import die_in_title, fits_count
from api.table_files.looks.headers import is_heading
from api.table_files.looks.marks import BLOCK_ID, BULLET, RULE, ends_a_sentence, is_label, is_tag, runs_on
from api.table_files.looks.numbering import WEIGHED, are_numbered, number_of
from api.table_files.parts import Block, Record

_UNMARKED = "Its lines have no bullets or numbers, as the other lists have, so they may be prose."


def list_blocks(records: Sequence[Record], *, is_markdown: bool) -> Iterator[Block]:
    ids = {record.line: BLOCK_ID.fullmatch(record.first.strip()) for record in records}
    lines = _without_comments(records, is_markdown)
    has_numbers = are_numbered([line.first for line in lines])
    numbers = [number_of(line.first) if has_numbers else None for line in lines]
    marked = {
        at
        for at, line in enumerate(lines)
        if numbers[at] or BULLET.match(line.first.lstrip()) or WEIGHED.fullmatch(line.first.strip())
    }
    titles = {at for at in range(len(lines)) if at not in marked and _is_title(lines, at, at + 1 in marked)}
    sections = _split(lines, numbers, titles)
    for section in sections:
        own = [lines[at] for at in section]
        rows = [lines[at] for at in section if at not in titles]
        is_bare = len(sections) > 1 and marked.isdisjoint(section)
        is_prose = all(ends_a_sentence(row.first) for row in rows) and not any(row.follows for row in rows[1:])
        if is_bare and is_prose and len(rows) < 3:
            continue
        doubt = None
        needs_marking = len(sections) > 1 and (is_label(own[0].first) or section[-1] not in marked)
        if is_heading(own[0].first):
            doubt = _UNMARKED if is_bare and marked else None
        elif section[0] in titles and (needs_marking or own[0].is_underlined):
            # Only the rest of the file shows that this is a title, so it goes on as a heading.
            own[0] = replace(own[0], cells={0: f"# {own[0].first.strip('[]=- ')}"})
        named = ids.get(own[-1].line + 1) or ids.get(own[-1].line + 2)
        yield Block(own, is_list=True, is_markdown=is_markdown, block_id=named[1] if named else None, doubt=doubt)


def _without_comments(records: Sequence[Record], is_markdown: bool) -> list[Record]:
    """Drops tags and rules too. Each line that is kept says whether it follows the one above without a break."""
    lines: list[Record] = []
    # In a list of hashtags or colour codes, those are the rows.
    has_tags = 2 * sum(is_tag(record.first) for record in records) < len(records)
    follows = False
    for at, record in enumerate(records):
        text = record.first.strip()
        follows = follows and record.line == records[at - 1].line + 1
        if RULE.fullmatch(text):
            if follows:
                lines[-1] = replace(lines[-1], is_underlined=True)
            follows = False
            continue
        is_comment = text.startswith("//") or (has_tags and is_tag(text))
        if has_tags and not is_markdown and text.startswith("#") and not number_of(text):
            # In a plain list, `#` opens a comment, unless the file is set out under headings.
            starts_a_list = any(_may_start_a_list(below.first) for below in records[at + 1 : at + 2])
            is_set_out = not lines or is_heading(lines[0].first)
            is_comment = not is_heading(text) or [is_set_out, starts_a_list, not follows].count(True) < 2
        if not is_comment:
            lines.append(replace(record, follows=follows))
            follows = True
    return lines


def _may_start_a_list(line: str) -> bool:
    number = number_of(line)
    return number[0] == 1 if number else bool(BULLET.match(line))


def _is_title(lines: Sequence[Record], at: int, is_above_item: bool) -> bool:
    text = lines[at].first.rstrip()
    if is_heading(text):
        return True
    if at + 1 == len(lines) or text[0].isspace():
        return False
    if lines[at].follows:
        return text.endswith(":") and lines[0].first.rstrip().endswith(":")
    if lines[at].is_underlined or (is_label(text) and not is_label(lines[at + 1].first)):
        return True
    dice = die_in_title(text)[1]
    if dice and not is_above_item:
        end = next((below for below in range(at + 2, len(lines)) if not lines[below].follows), len(lines))
        return fits_count(dice, end - at - 1) is not None
    return is_above_item and not ends_a_sentence(text)


def _split(lines: Sequence[Record], numbers: Sequence[tuple[int, int] | None], titles: set[int]) -> list[list[int]]:
    """A title between numbers that count on is a group's label. Numbers that start again need no title."""
    sections: list[list[int]] = []
    last = None
    has_rows = False
    for at, line in enumerate(lines):
        number = numbers[at]
        coming = next(filter(None, numbers[at : at + 3]), None)
        starts = at in titles
        if last and coming and coming[0] > last[1]:
            starts = starts and die_in_title(line.first)[1] is not None
        elif last and coming and coming[0] == 1 and last[1] > 1 and number:
            starts = not line.follows
        elif last and coming and coming[0] == 1 and last[1] > 1 and not line.first[0].isspace():
            starts = starts or not runs_on(lines[at - 1].first, line.first)
        if not sections or (starts and has_rows):
            sections.append([])
            last = None
            has_rows = False
        sections[-1].append(at)
        last = number or last
        # Above a numbered list, lines without a number are still its titles.
        has_rows = has_rows or (at not in titles and (last is not None or not coming))
    return sections
