"""Parting a file of lists at their titles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from api.table_files.looks.dice import die_in_title, fits_count
from api.table_files.looks.headers import is_heading
from api.table_files.looks.marks import BLOCK_ID, BULLET, RULE, ends_a_sentence, is_bold, is_label, is_tag, runs_on
from api.table_files.looks.numbering import WEIGHED, number_of
from api.table_files.parts import Block, Record, filled


@dataclass(frozen=True)
class _Line:
    record: Record
    text: str
    opens: bool
    """Whether nothing, a blank line or a rule is above it."""
    rule: Record | None
    """Its underline."""
    number: tuple[int, int] | None

    @property
    def is_item(self) -> bool:
        return bool(self.number or BULLET.match(self.text) or WEIGHED.fullmatch(self.text))


def records_of(lines: Sequence[str]) -> list[Record]:
    return filled((at, [line]) for at, line in enumerate(lines, 1) if line)


def list_blocks(records: Sequence[Record], *, is_markdown: bool) -> Iterator[Block]:
    ids = {each.line: found[1] for each in records if (found := BLOCK_ID.fullmatch(each.first.strip()))}
    lines = _with_rolls(_lines(records, is_markdown))
    titles = _titles(lines)
    sections = _sections(lines, titles)
    if len(sections) > 1:
        kept = [each for each, after in pairwise([*sections, []]) if not _is_prose(each, after, titles)]
        sections = kept or sections
    for section in sections:
        last = section[-1].record.line if section else 0
        own = _records(section, titles if len(sections) > 1 else set())
        yield Block(own, is_list=True, is_markdown=is_markdown, block_id=ids.get(last + 1) or ids.get(last + 2))


def _lines(records: Sequence[Record], is_markdown: bool) -> list[_Line]:
    """Without comments, tags and rules."""
    lines: list[_Line] = []
    # In a list of hashtags or colour codes, those are the rows.
    has_tags = 2 * sum(is_tag(record.first) for record in records) < len(records)
    last, opens = 0, True
    for record, following in zip(records, [*records[1:], None], strict=False):
        text, opens, last = record.first.strip(), opens or record.line > last + 1, record.line
        if RULE.fullmatch(text):
            opens = True
            continue
        is_underlined = following and following.line == last + 1 and RULE.fullmatch(following.first.strip())
        line = _Line(record, text, opens, following if is_underlined else None, number_of(text))
        if text.startswith("//") or (has_tags and is_tag(text)):
            continue
        if is_markdown or not has_tags or not _is_comment(line, lines, following):
            lines.append(line)
            opens = False
    return lines


def _with_rolls(lines: list[_Line]) -> list[_Line]:
    """Among bare lines, “3 orcs” opens with no roll."""
    numbers = [line.number for line in lines if line.number]
    if 2 * len(numbers) >= len(lines) or any(a[0] == 1 and b[0] == a[1] + 1 for a, b in pairwise(numbers)):
        return lines
    return [replace(line, number=None) for line in lines]


def _is_comment(line: _Line, above: list[_Line], following: Record | None) -> bool:
    """In a plain list, `#` opens a comment, unless the file is set out under headings."""
    if not line.text.startswith("#") or line.number or (not above and is_heading(line.text)):
        return False
    if not is_heading(line.text) or not following:
        return True
    first, below = above[0], following.first.strip()
    starts_a_list = (number_of(below) or (0, 0))[0] == 1 or (bool(BULLET.match(below)) and line.opens)
    if is_heading(first.text):
        return not (line.opens or starts_a_list or (line.text[1] == "#" and BULLET.match(below)))
    has_title = is_label(first.text) or first.rule or die_in_title(first.text)[1]
    return not (line.opens and (starts_a_list or not has_title))


def _titles(lines: list[_Line]) -> set[int]:
    """The lines that can only be titles, or that look like the title which the file opens with."""
    starts = [at for at, line in enumerate(lines) if line.opens]
    sizes = {at: after - at for at, after in zip(starts, [*starts[1:], len(lines)], strict=False)}
    looks = [_look(lines, at, sizes) for at in range(len(lines))]
    first = next((look for at, look in enumerate(looks[:2]) if look and (at == 0 or looks.count(look) > 1)), None)
    rare = {look for look, count in Counter(looks).items() if look and 2 * count <= len(lines)}
    return {
        line.record.line
        for line, look in zip(lines, looks, strict=True)
        if look in ("heading", "underlined", "die", "lead")
        or (look in ("colon", "bold") and line.opens and look in rare)
        or (look == first and look in rare and (line.opens or look == "colon"))
    }


def _look(lines: list[_Line], at: int, sizes: dict[int, int]) -> str | None:
    line, below = lines[at], lines[at + 1] if at + 1 < len(lines) else None
    if is_heading(line.text):
        return "heading"
    if line.is_item or not below or line.record.first[0].isspace():
        return None
    dice, size = die_in_title(line.text)[1], sizes.get(at, 0)
    rows = size - 1 if size > 1 else sizes.get(at + 1, 0)
    looks = {
        "underlined": line.rule and line.opens,
        "lead": line.opens and below.is_item and not ends_a_sentence(line.text) and (size > 1 or not below.number),
        "colon": line.text.endswith(":"),
        "bold": is_bold(line.text),
        "die": dice and line.opens and fits_count(dice, rows),
        "label": line.opens and is_label(line.text) and not is_label(below.text),
        "lone": size == 1 and rows > 1 and not ends_a_sentence(line.text),
    }
    return next((look for look, holds in looks.items() if holds), None)


def _sections(lines: list[_Line], titles: set[int]) -> list[list[_Line]]:
    """A title between numbers that count on is a group's label. Numbers that start again need no title."""
    sections: list[list[_Line]] = [[]]
    last: tuple[int, int] | None = None
    has_rows = False
    for at, line in enumerate(lines):
        is_title = line.record.line in titles
        below = next((each.number for each in lines[at + 1 : at + 3] if each.number), None)
        counts_on = last and below and below[0] > last[1] and not die_in_title(line.text)[1]
        is_above_one = not line.is_item and not line.record.first[0].isspace() and below and below[0] == 1
        is_one = line.opens and line.number and line.number[0] == 1 and lines[at - 1].number
        starts_again = (
            last and last[1] > 1 and (is_one or (is_above_one and not runs_on(lines[at - 1].text, line.text)))
        )
        if has_rows and ((is_title and not counts_on) or starts_again):
            sections.append([])
            last, has_rows = None, False
        sections[-1].append(line)
        last, has_rows = line.number or last, has_rows or not is_title
    return sections


def _is_prose(section: list[_Line], following: list[_Line], titles: set[int]) -> bool:
    """Up to two paragraphs under a heading, or bare lines that introduce the marked lists of its subheadings."""
    body = [line for line in section if line.record.line not in titles]
    if following and 0 < _level(section[0]) < _level(following[0]) and any(line.is_item for line in following):
        return not any(line.is_item for line in body)
    is_text = all(line.opens and not line.is_item and ends_a_sentence(line.text) for line in body[1:])
    return is_text and all(not line.is_item and ends_a_sentence(line.text) for line in body[:1]) and len(body) < 3


def _level(line: _Line) -> int:
    return len(line.text) - len(line.text.lstrip("#"))


def _records(section: list[_Line], titles: set[int]) -> list[Record]:
    """With the title as a heading, since it may be known for one only by the file's other lists."""
    records = []
    for line in section:
        is_title = line is section[0] and line.record.line in titles and not is_heading(line.text)
        cells = {0: f"# {line.text.strip('[]=- ')}"} if is_title else line.record.cells
        records.append(Record(line.record.line, cells, follows=not line.opens))
        records += [line.rule] if line.rule else []
    return records
