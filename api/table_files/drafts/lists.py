"""Numbered, bulleted and bare lists."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from api.table_files.looks.dice import die_in_title, fits_count, notation_in
from api.table_files.looks.headers import dice_of, is_heading, label_of
from api.table_files.looks.marks import BULLET, RULE, ends_a_sentence, is_bold, is_label, name_among, runs_on
from api.table_files.looks.numbering import BY_DIGIT, DASHED, NUMBERED, SIGNED, WEIGHED, unbulleted
from api.table_files.looks.ranges import became_a_date, bounds_of, check_weights, is_date, is_roll, starts_at_one
from api.table_files.parts import Draft, Item, Record, unreadable
from domain.core.wording import clip


def read_list(records: Sequence[Record], *, is_markdown: bool) -> Draft:
    if len(records) > 1 and label_of(records[0].first) == "roll" and all(is_roll(each.first) for each in records[1:]):
        raise unreadable(records[0].line, "there are rolls, but no results. Add a column for them")
    underlined = {record.line - 1 for record in records if RULE.fullmatch(record.first.strip())}
    records = [record for record in records if not RULE.fullmatch(record.first.strip())]
    if items := _numbered(records) or _bulleted(records):
        items = _unwrapped(items, records, is_markdown)
    else:
        items = _weighed(records) or _bare(records, underlined)
    # Markdown counts a list itself when every item says “1.”.
    if is_markdown and all(item.roll == "1" for item in items):
        items = [replace(item, roll=None) for item in items]
    above = [record for record in records if not items or record.line < items[0].line]
    header = above.pop() if above and _is_header(above[-1].first) else None
    dice = dice_of([header.first, *header.first.split()]) if header else None
    lines = tuple(each.first for each in above)
    name = name_among([(each.first, each.line in underlined) for each in above])
    return Draft(items, name, dice, header.line if header else 0, lines)


def _numbered(records: Sequence[Record]) -> list[Item]:
    """Nothing, if the numbers belong to the text, as “2 goblins” does among other results."""
    texts = {record.line: unbulleted(record.first) for record in records}
    pattern = _pattern_for(list(texts.values()))
    matches = {line: match for line, text in texts.items() if (match := pattern.match(text))}
    wrapped = _wrapped(records, matches)
    matches = {line: match for line, match in matches.items() if line not in wrapped}
    dates = {line: word for line, text in texts.items() if is_date(word := _first_word(text))}
    has_bullets = any(BULLET.match(record.first.lstrip()) for record in records)
    if dates and 2 * len(dates | matches) > len(texts) and not has_bullets:
        raise became_a_date(dates[min(dates)], min(dates))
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


def _wrapped(records: Sequence[Record], matches: dict[int, re.Match[str]]) -> set[int]:
    """The lines that go on from a numbered one, even if they open with a number that is not the next."""
    wrapped: set[int] = set()
    last = None
    for before, record in pairwise(records):
        if before.line not in wrapped:
            last = bounds_of(matches[before.line]["roll"]) if before.line in matches else None
        if not last or record.is_apart_from(before) or not runs_on(before.first, record.first):
            continue
        match = matches.get(record.line)
        if not match or (_is_stray(match, last[1]) and record.first[match.end() :][:1].islower()):
            wrapped.add(record.line)
    return wrapped


def _is_stray(match: re.Match[str], last: int) -> bool:
    is_plain = match["roll"].isdecimal() and not match["mark"] and not match["tight"]
    return is_plain and int(match["roll"]) not in (0, last + 1, last // 10 * 10 + 11)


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


def _first_word(text: str) -> str:
    return "".join(text.split(maxsplit=1)[:1]).rstrip(":")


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
    """Lines such as “Oak,3”, below a title or none."""
    found = {record.line: WEIGHED.fullmatch(record.first.strip()) for record in records}
    items = [Item(line, None, match["text"], weight=match["weight"]) for line, match in found.items() if match]
    if len(items) < 2 or any(not match and line > items[0].line for line, match in found.items()):
        return []
    if [item.weight for item in items] == [str(face) for face in range(1, len(items) + 1)]:
        check_weights([item.weight or "" for item in items], items[0].line)
    return items


def _bulleted(records: Sequence[Record]) -> list[Item]:
    bulleted = [record for record in records if BULLET.match(record.first.lstrip())]
    if bulleted and 2 * len(bulleted) < len(records) and not any(is_heading(each.first) for each in records):
        raise unreadable(bulleted[0].line, "a row has a bullet, but most have none. Give one to all, or to none")
    return [Item(record.line, None, unbulleted(record.first)) for record in bulleted]


def _unwrapped(items: list[Item], records: Sequence[Record], is_markdown: bool) -> list[Item]:
    """Joins each indented or wrapped line to the item above it, and skips the labels of groups."""
    by_line = {item.line: item for item in items}
    is_ranged = any(item.roll and not item.roll.isdigit() for item in items)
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
        elif items[0].roll and after and after.line in by_line and _is_group(before, record, is_ranged):
            continue
        elif not (is_markdown and is_apart and record.line > items[-1].line and ends_a_sentence(text)):
            why = "lacks the others' number or bullet. Add it, indent the line if it goes on, or remove it"
            raise unreadable(record.line, f"“{clip(text, 40)}” {why}")
    return [replace(item, text=" ".join(parts[item.line])) for item in items]


def _is_group(before: Record, record: Record, is_ranged: bool) -> bool:
    """In a list that counts “1.”, “2.”, a word between two rows may as well have lost its number."""
    text = record.first.strip()
    if is_label(text):
        return True
    if ends_a_sentence(text) or text[0].islower() or len(text.split()) > 4:
        return False
    match = NUMBERED.match(before.first.strip())
    is_closed = len(before.first) < 35 or ends_a_sentence(before.first)
    return record.is_apart_from(before) or (is_closed and match is not None and (is_ranged or not match["mark"]))


def _bare(records: Sequence[Record], underlined: set[int]) -> list[Item]:
    records = _as_sentences(records)
    start = max(_bare_start(records, underlined), _below_die(records))
    items = [Item(record.line, None, record.first.strip()) for record in records[start:]]
    _check_bare(items)
    return items


def _as_sentences(records: Sequence[Record]) -> Sequence[Record]:
    """Bare lines are joined only if that makes whole sentences of all below the title."""
    groups: list[list[Record]] = []
    for record in records:
        before = groups[-1][-1].first if groups else ""
        if record.first.lstrip()[0].islower() and not ends_a_sentence(before) and runs_on(before, record.first):
            groups[-1].append(record)
        else:
            groups.append([record])
    joined = [replace(group[0], cells={0: " ".join(each.first.strip() for each in group)}) for group in groups]
    return (
        joined
        if 2 < len(joined) < len(records) and all(ends_a_sentence(each.first) for each in joined[1:])
        else records
    )


def _below_die(records: Sequence[Record]) -> int:
    """Where the rows start, if a line at the top names dice that they fit."""
    for at, record in enumerate(records[:2]):
        dice, rows = die_in_title(record.first)[1], records[at + 1 :]
        if dice and fits_count(dice, len(rows)) and (at == 0 or not die_in_title(records[0].first)[1]):
            is_marked = is_label(record.first) or rows[0].is_apart_from(record) or at > 0
            if not is_marked and 2 * sum(bool(notation_in(row.first.split()[0])) for row in rows) >= len(rows):
                shown = clip(record.first.strip(), 40)
                raise unreadable(record.line, f"“{shown}” may be a title or a row. Number the rows")
            return at + 1 if at == 0 or record.first.split()[-1][0].isupper() or len(record.first) < 9 else 0
    return 0


def _bare_start(records: Sequence[Record], underlined: set[int]) -> int:
    """Nothing marks a bare list's rows, so a title must mark itself."""
    for at, record in reversed(list(enumerate(records[:4]))):
        if _is_header(record.first) and (at == 0 or record.first.strip().lower() in ("result", "results")):
            return at + 1
    if headings := len(list(takewhile(lambda record: is_heading(record.first), records))):
        return headings
    if not records:
        return 0
    first, rest = records[0], records[1:]
    stands_apart = (
        len(rest) > 1 and rest[0].is_apart_from(first) and not any(b.is_apart_from(a) for a, b in pairwise(rest))
    )
    is_lone_bold = bool(rest) and is_bold(first.first) and not any(is_bold(each.first) for each in rest)
    return int(first.first.rstrip().endswith(":") or first.line in underlined or stands_apart or is_lone_bold)


def _check_bare(items: Sequence[Item]) -> None:
    if len(items) > 1 and starts_at_one(items[0].text) and not is_roll(items[1].text):
        raise unreadable(items[0].line, "a roll stands alone. Put its result on the same line")
    for item in items:
        if is_heading(item.text):
            raise unreadable(item.line, "this may be a heading or a comment. Give the first list a title, or use //")


def _is_header(line: str) -> bool:
    """“Die” or “Range” alone may well be a result, but not “d6”."""
    labels = [label_of(word) for word in line.split(maxsplit=2)]
    return labels in (["text"], ["roll", "text"]) or (label_of(line) == "roll" and any(map(str.isdigit, line)))
