"""Numbered, bulleted and bare lists."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from api.table_files.looks.dice import die_in_title, fits_count, notation_in
from api.table_files.looks.headers import dice_of, is_heading, label_of
from api.table_files.looks.marks import BULLET, ends_a_sentence, is_bold, is_label, name_among, runs_on
from api.table_files.looks.numbering import BY_DIGIT, DASHED, NUMBERED, SIGNED, WEIGHED, unbulleted
from api.table_files.looks.ranges import became_a_date, is_date, is_roll, starts_at_one
from api.table_files.parts import Draft, Item, Record, unreadable
from domain.core.wording import clip


def read_list(records: Sequence[Record], is_markdown: bool) -> Draft:
    if len(records) > 1 and label_of(records[0].first) == "roll" and all(is_roll(each.first) for each in records[1:]):
        raise unreadable(records[0].line, "there are rolls, but no results. Add a column for them")
    doubt = None
    items = _numbered(records) or _bulleted(records)
    if items:
        items = _unwrapped(items, records, is_markdown)
    else:
        items = _weighed(records) or _bare(records)
        breaks = [(a.text, b.text) for a, b in pairwise(items) if a.text[0].isupper() and b.text[0].islower()]
        if any(runs_on(above, below) and not ends_a_sentence(above) for above, below in breaks):
            doubt = "Each line is taken as a row, though some seem to go on from the line above."
    # Markdown counts a list itself when every item says “1.”.
    if is_markdown and all(item.roll == "1" for item in items):
        items = [replace(item, roll=None) for item in items]
    above = [record for record in records if not items or record.line < items[0].line]
    header = above.pop() if above and _is_header(above[-1].first) else None
    dice = dice_of([header.first, *header.first.split()]) if header else None
    name = name_among([(each.first, each.is_underlined) for each in above])
    return Draft(items, name, dice, header.line if header else 0, tuple(each.first for each in above), doubt=doubt)


def _numbered(records: Sequence[Record]) -> list[Item]:
    """Nothing, if the numbers belong to the text, as “2 goblins” does among other results."""
    texts = {record.line: unbulleted(record.first) for record in records}
    pattern = _pattern_for(list(texts.values()))
    matches = {line: match for line, text in texts.items() if (match := pattern.match(text))}
    openings = {line: text.partition(" ")[0].rstrip(":") for line, text in texts.items()}
    dates = {line: word for line, word in openings.items() if is_date(word)}
    has_bullets = any(BULLET.match(record.first.lstrip()) for record in records)
    if dates and 2 * len(dates | matches) > len(texts) and not has_bullets:
        raise became_a_date(dates[min(dates)], min(dates))
    # A line that goes on from the one above has no say in whether the list is numbered.
    wrapped = {below.line for above, below in pairwise(records) if runs_on(above.first, below.first)} - matches.keys()
    if not matches or not _are_rolls(matches, [line for line in texts if line not in wrapped], has_bullets):
        return []
    is_dashed = any(DASHED.fullmatch(match[0]) for match in matches.values())
    tight = [match for match in matches.values() if match["mark"] in ("-", "–")]
    items = [_item(line, texts[line], match, is_dashed, is_open=tight == [match]) for line, match in matches.items()]
    return _without_title(items)


def _pattern_for(texts: list[str]) -> re.Pattern[str]:
    """“+1 sword” opens with a roll only below dice that can give one."""
    above = takewhile(lambda text: not SIGNED.match(text) and not BY_DIGIT.match(text), texts[:10])
    dice = " ".join(notation_in(text) or "" for text in above)
    if ";" in dice:
        return BY_DIGIT
    return SIGNED if "df" in dice or "-" in dice else NUMBERED


def _are_rolls(matches: dict[int, re.Match[str]], lines: list[int], has_bullets: bool) -> bool:
    marked = [match for match in matches.values() if match["mark"] or match["tight"]]
    first_line, first = next(iter(matches.items()))
    below = sum(line >= first_line for line in lines)
    from_one = first.re is not NUMBERED or any(starts_at_one(match["roll"]) for match in [first, *marked])
    return (
        (from_one and (bool(marked) or (len(matches) > 1 and 2 * len(matches) > below)))
        or 2 * len(marked) >= len(lines)
        or (not has_bullets and len(matches) == below and 2 * below > len(lines))
    )


def _item(line: int, text: str, match: re.Match[str], is_dashed: bool, *, is_open: bool) -> Item:
    # Where a dash follows the number, “2 - 3 wolves” is row 2.
    if is_dashed and not match["mark"]:
        match = DASHED.match(text) or match
    # Where no other row has such a dash, “6- A miss” is six or less.
    or_less = "-" if is_open and match["roll"].isdecimal() and int(match["roll"]) > 1 else ""
    return Item(line, match["roll"] + or_less, text[match.end() :].strip())


def _without_title(items: list[Item]) -> list[Item]:
    """A title may open with a number too: “20 things in a pocket”."""
    is_title = len(items) > 1 and items[0].roll == items[-1].roll != "1" and starts_at_one(items[1].roll or "")
    return items[1:] if is_title else items


def _weighed(records: Sequence[Record]) -> list[Item]:
    """Reads lines such as “Oak,3”, below a title or none. A first line with a comma is a header, and no title."""
    found = {record.line: WEIGHED.fullmatch(record.first.strip()) for record in records}
    items = [Item(line, None, match["text"], weight=match["weight"]) for line, match in found.items() if match]
    titles = [record for record in records if not found[record.line]]
    if len(items) < 2 or any(title.line > items[0].line or "," in title.first for title in titles):
        return []
    weights = [int(item.weight or 0) for item in items]
    if (weights if titles else sorted(weights)) == list(range(1, len(items) + 1)):
        why = "the numbers may be weights or rolls. Add a header, “Result,Weight” or “Result,Roll”"
        raise unreadable(items[0].line, why)
    return items


def _bulleted(records: Sequence[Record]) -> list[Item]:
    bulleted = [record for record in records if BULLET.match(record.first.lstrip())]
    if bulleted and 2 * len(bulleted) < len(records) and not any(is_heading(each.first) for each in records):
        raise unreadable(bulleted[0].line, "a row has a bullet, but most have none. Give one to all, or to none")
    return [Item(record.line, None, unbulleted(record.first)) for record in bulleted]


def _unwrapped(items: list[Item], records: Sequence[Record], is_markdown: bool) -> list[Item]:
    """Joins each indented or wrapped line to the item above it, and skips the labels of groups."""
    by_line = {item.line: item for item in items}
    parts: dict[int, list[str]] = {}
    line = indent = 0
    rows = [record for record in records if record.line >= items[0].line]
    for before, record, after in zip([rows[0], *rows], rows, [*rows[1:], None], strict=False):
        depth, text = len(record.first) - len(record.first.lstrip()), record.first.strip()
        is_apart = record.is_apart_from(before)
        if record.line in by_line:
            if line and depth > indent + 1 and by_line[record.line].roll is None:
                raise unreadable(record.line, "the list is nested. Put every row at the same depth")
            line, indent = record.line, depth
            parts[line] = [by_line[line].text]
        elif depth > indent or (not is_apart and runs_on(before.first, text)):
            parts[line].append(text)
        elif items[0].roll and after and after.line in by_line and (is_label(text) or is_apart):
            continue
        elif not (is_markdown and is_apart and record.line > items[-1].line and ends_a_sentence(text)):
            why = "lacks the others' number or bullet. Add it, indent the line if it goes on, or remove it"
            raise unreadable(record.line, f"“{clip(text, 40)}” {why}")
    return [replace(item, text=" ".join(parts[item.line])) for item in items]


def _bare(records: Sequence[Record]) -> list[Item]:
    items = [Item(record.line, None, record.first.strip()) for record in records[_count_titles(records) :]]
    if len(items) > 1 and starts_at_one(items[0].text) and not is_roll(items[1].text):
        raise unreadable(items[0].line, "a roll stands alone. Put its result on the same line")
    for item in items:
        if is_heading(item.text):
            raise unreadable(item.line, "this may be a heading or a comment. Give the first list a title, or use //")
    return items


def _count_titles(records: Sequence[Record]) -> int:
    """Nothing marks a bare list's rows, so the lines above them must mark themselves."""
    for at, record in reversed(list(enumerate(records[:4]))):
        if _is_header(record.first) and (at == 0 or record.first.strip().lower() in ("result", "results")):
            return at + 1
    for at, record in enumerate(records[:2]):
        dice = die_in_title(record.first)[1]
        rows = records[at + 1 :]
        if dice and fits_count(dice, len(rows)) and (at == 0 or record.first.split()[-1][0].isupper()):
            if not is_label(record.first) and 2 * sum(bool(notation_in(x.first.split()[0])) for x in rows) >= len(rows):
                shown = clip(record.first.strip(), 40)
                raise unreadable(record.line, f"“{shown}” may be a title or a row. Number the rows")
            return at + 1
    headings = len(list(takewhile(lambda record: is_heading(record.first), records)))
    if headings or len(records) < 2:
        return headings
    first, *rest = records
    breaks = [below.is_apart_from(above) for above, below in pairwise(records)]
    stands_apart = len(rest) > 1 and breaks[0] and not any(breaks[1:])
    is_lone_bold = is_bold(first.first) and not any(is_bold(each.first) for each in rest)
    return int(first.first.rstrip().endswith(":") or stands_apart or is_lone_bold)


def _is_header(line: str) -> bool:
    """“Die” or “Range” alone may well be a result, but not “d6”."""
    labels = [label_of(word) for word in line.split(maxsplit=2)]
    return labels in (["text"], ["roll", "text"]) or (label_of(line) == "roll" and any(map(str.isdigit, line)))
