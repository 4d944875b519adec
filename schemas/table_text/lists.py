"""Numbered, bulleted and bare lists."""

import re
from collections.abc import Sequence
from dataclasses import replace

from domain.wording import clip
from schemas.table_text.headers import die_of, is_heading, label_of, title_of
from schemas.table_text.ranges import DASH, THROUGH, became_a_date, is_date, is_roll, starts_at_one
from schemas.table_text.records import Draft, Item, Record, unreadable

_BULLET = re.compile(r"[-*+–—]\s+|[•◦▪‣·●]\s*")
_RULE = re.compile(r"[-=*_ ]{3,}|```\w*")
_MARK = rf"[.):\]]|\s{{0,3}}{DASH}(?=\s)|\s{{1,3}}[:=]"
_AFTER = rf"(?:(?P<mark>{_MARK})\*{{0,2}}(?:\s+|$)|(?P<tight>[.):])(?=[^\W\d])|\s+)"
_NUMBERED = re.compile(rf"[(\[#*]{{0,2}}(?P<roll>\d{{1,9}}(?:\s?{THROUGH}\s?\d{{1,9}})?)\*{{0,2}}{_AFTER}")
_DASHED = re.compile(rf"(?P<roll>\d{{1,9}}) {DASH} ")


def read_list(records: Sequence[Record], *, is_markdown: bool) -> Draft:
    underlined = {record.line - 1 for record in records if _RULE.fullmatch(record.first.strip())}
    records = [record for record in records if not _RULE.fullmatch(record.first.strip())]
    items = _numbered(records) or _bulleted(records)
    if not items:
        start = _bare_start(records, underlined)
        items = [Item(record.line, None, record.first.strip()) for record in records[start:]]
        _check_bare(items)
    else:
        items = _unwrapped(items, records)
    # Markdown counts a list itself when every item says “1.”.
    if is_markdown and all(item.roll == "1" for item in items):
        items = [replace(item, roll=None) for item in items]
    above = [record for record in records if not items or record.line < items[0].line]
    if above and _is_header(above[-1].first):
        header = above.pop()
        return Draft(items, title_of([each.first for each in above]), die_of(header.first.split(), header.line))
    return Draft(items, title_of([each.first for each in above]))


def _numbered(records: Sequence[Record]) -> list[Item]:
    """Nothing, if the numbers belong to the text, as “2 goblins” does among other results."""
    texts = {record.line: _unbulleted(record.first) for record in records}
    matches = {line: match for line, text in texts.items() if (match := _NUMBERED.match(text))}
    dates = {line: word for line, text in texts.items() if is_date(word := _first_word(text))}
    has_bullets = any(_BULLET.match(record.first.lstrip()) for record in records)
    if dates and 2 * len(dates | matches) > len(texts) and not has_bullets:
        raise became_a_date(dates[min(dates)], min(dates))
    if not matches or not _are_rolls(matches, list(texts), has_bullets):
        return []
    is_dashed = any(_DASHED.fullmatch(match[0]) for match in matches.values())
    return _without_title([_item(line, texts[line], match, is_dashed) for line, match in matches.items()])


def _are_rolls(matches: dict[int, re.Match[str]], lines: list[int], has_bullets: bool) -> bool:
    marked = [match for match in matches.values() if match["mark"] or match["tight"]]
    first_line, first = next(iter(matches.items()))
    below = sum(line >= first_line for line in lines)
    from_one = any(starts_at_one(match["roll"]) for match in [first, *marked])
    return (
        (from_one and (bool(marked) or (len(matches) > 1 and 2 * len(matches) > below)))
        or 2 * len(marked) >= len(lines)
        or (not has_bullets and len(matches) == below and 2 * below > len(lines))
    )


def _first_word(text: str) -> str:
    return "".join(text.split(maxsplit=1)[:1]).rstrip(":")


def _item(line: int, text: str, match: re.Match[str], is_dashed: bool) -> Item:
    # Where a dash follows the number, “2 - 3 wolves” is row 2.
    if is_dashed and not match["mark"]:
        match = _DASHED.match(text) or match
    return Item(line, match["roll"], text[match.end() :].strip())


def _without_title(items: list[Item]) -> list[Item]:
    """A title may open with a number too: “20 things in a pocket”."""
    is_title = len(items) > 1 and items[0].roll == items[-1].roll != "1" and starts_at_one(items[1].roll or "")
    return items[1:] if is_title else items


def _bulleted(records: Sequence[Record]) -> list[Item]:
    bulleted = [record for record in records if _BULLET.match(record.first.lstrip())]
    if bulleted and 2 * len(bulleted) < len(records) and not any(is_heading(each.first) for each in records):
        raise unreadable(bulleted[0].line, "a row has a bullet, but most have none. Give one to all, or to none")
    return [Item(record.line, None, _unbulleted(record.first)) for record in bulleted]


def _unwrapped(items: list[Item], records: Sequence[Record]) -> list[Item]:
    """Joins each indented line to the item above it."""
    by_line = {item.line: item for item in items}
    parts: dict[int, list[str]] = {}
    line = indent = 0
    for record in (record for record in records if record.line >= items[0].line):
        depth = len(record.first) - len(record.first.lstrip())
        if record.line in by_line:
            if line and depth > indent + 1 and by_line[record.line].roll is None:
                raise unreadable(record.line, "the list is nested. Put every row at the same depth")
            line, indent = record.line, depth
            parts[line] = [by_line[line].text]
        elif depth > indent:
            parts[line].append(record.first.strip())
        else:
            shown = clip(record.first.strip(), 40)
            raise unreadable(record.line, f"“{shown}” lacks the others' number or bullet. Add it, or remove the line")
    return [replace(item, text=" ".join(parts[item.line])) for item in items]


def _bare_start(records: Sequence[Record], underlined: set[int]) -> int:
    """Nothing marks a bare list's rows, so a title must mark itself."""
    for at, record in reversed(list(enumerate(records[:4]))):
        if _is_header(record.first) and (at == 0 or record.first.strip().lower() in ("result", "results")):
            return at + 1
    if not records:
        return 0
    first, rest = records[0], records[1:]
    stands_apart = len(rest) > 1 and rest[0].line > first.line + 1 and rest[-1].line - rest[0].line < len(rest)
    return int(
        is_heading(first.first) or first.first.rstrip().endswith(":") or first.line in underlined or stands_apart
    )


def _check_bare(items: Sequence[Item]) -> None:
    if len(items) > 1 and starts_at_one(items[0].text) and not is_roll(items[1].text):
        raise unreadable(items[0].line, "a roll stands alone. Put its result on the same line")
    for item in items:
        if is_heading(item.text):
            raise unreadable(item.line, "a heading stands among the rows. Send one table at a time")


def _is_header(line: str) -> bool:
    """“Die” or “Range” alone may well be a result, but not “d6”."""
    labels = [label_of(word) for word in line.split(maxsplit=2)]
    return labels in (["text"], ["roll", "text"]) or (label_of(line) == "roll" and any(map(str.isdigit, line)))


def _unbulleted(line: str) -> str:
    line = line.strip()
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
