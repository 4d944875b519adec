"""The last step: rows that point at another table of the same file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from urllib.parse import unquote

from api.table_files.found import Found, FoundRow, FoundTable, name_table_in
from api.table_files.looks.dice import DICE
from domain.core import limits
from domain.core.errors import Malformed, malformed
from domain.core.wording import clip
from schemas.tables import Skipped

_WIKI = r"(?:!?\[\[(?P<wiki>[^\[\]]{1,300})\]\]|\[[^\[\]]{0,200}\]\((?P<note>[^():#]{0,200}#?\^[\w-]{1,100})\))"
_POINTER = re.compile(
    rf"(?P<code>`)?(?:dice(?:-mod)?: ?(?P<times>\d{{1,2}})?d?)?{_WIKI}(?(code)(?:\|\w{{1,20}})?`)"
    r"|@(?:UUID\[(?:[\w.-]{1,100}\.)?RollTable\.|RollTable\[)(?P<foundry>[^\[\]]{1,200})\](?:\{(?P<shown>[^{}]{1,200})\})?"
    r"|(?<!!)\[[^\[\]]{0,200}\]\((?:#|(?:datasworn:|oracle_rollable:|id:)[^()\s]{0,200}/)(?P<anchor>[^()/]{1,200})\)"
    r"|\{\{table[:>][^{}\s]{0,200}/(?P<embedded>[\w-]{1,200})\}\}"
    rf"|(?P<words>\b(?:re-?)?roll(?: (?P<count>once|twice|again|(?:an? )?{DICE}))? on )",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W_]+")
_AND = re.compile(r"[*_\"”']*(?: table)?(?:,? (?:and|then|and then)(?: on)?|,| [+&]) ", re.IGNORECASE)
_MOST_WORDS = 12
Index = dict[str, list[int]]


def link_tables(found: Found) -> Found:
    """A row that cannot be linked stays as it is, and is named among what was skipped."""
    if len(found.tables) == 1:
        return found
    names = _index([table.name or table.column for table in found.tables])
    for key, places in names.items():
        names[key] = [at for at in places if not found.tables[at].doubt] or places
    ids = _index([table.id for table in found.tables])
    for own, table in enumerate(found.tables):
        rows = list(table.rows)
        for at, row in enumerate(rows):
            try:
                rows[at] = row if row.rolls else _link_row(row, own, found.tables, names, ids)
            except Malformed as fault:
                reason = f"The row is read, but rolls on no other table. {name_table_in(fault, table.name).detail}"
                found.skipped.append(Skipped(row.line, clip(row.text, limits.SENTENCE), reason))
        found.tables[own] = replace(table, rows=tuple(rows))
    return found


def _index(names: Sequence[str | None]) -> Index:
    index: Index = {}
    for at, name in enumerate(names):
        if key := _key(name or ""):
            index.setdefault(key, []).append(at)
    return index


def _key(name: str) -> str:
    """The same for a name and for its anchor or slug."""
    return "".join(_WORD.findall(name.casefold()))


def _link_row(row: FoundRow, own: int, tables: Sequence[FoundTable], names: Index, ids: Index) -> FoundRow:
    rolls: list[int] = []

    def follow(match: re.Match[str]) -> str:
        pointed = _named(row.text, match.end(), names) if match["words"] else [_target(match, names, ids)]
        others = [found for found in ([at for at in each if at != own] for each in pointed) if found]
        if any(len(found) > 1 for found in others):
            raise malformed("", "It points at a name that several tables have. Give each its own.")
        times = 2 if (match["count"] or "").lower() == "twice" else int(match["times"] or 1)
        rolls.extend(found[0] for found in others for _ in range(times))
        if len(rolls) > limits.ROW_ROLLS:
            raise malformed("", f"A row rolls on at most {limits.ROW_ROLLS} tables.")
        if match["words"] or not others:
            return match[0]
        table = tables[others[0][0]]
        return table.name or table.column or re.split(r"[#^]", match["wiki"] or match["note"] or "")[-1] or match[0]

    text = _POINTER.sub(follow, row.text)
    if len(text) > limits.ROW_TEXT:
        raise malformed("", f"With the names of its tables, it has more than {limits.ROW_TEXT:,} characters.")
    return replace(row, text=text, rolls=tuple(rolls))


def _target(link: re.Match[str], names: Index, ids: Index) -> list[int]:
    target = link["wiki"] or link["note"] or link["shown"] or link["foundry"] or link["embedded"]
    target = (target or unquote(link["anchor"])).partition("|")[0]
    if "^" in target:
        return ids.get(_key(target.rpartition("^")[2]), [])
    key = _key(target.rpartition("#")[2])
    return names.get(key) or (ids.get(key, []) if link["anchor"] else [])


def _named(text: str, start: int, names: Index) -> Iterator[list[int]]:
    """The tables in “the Thugs table and Omens”."""
    while found := _name_at(text, start, names):
        yield found[0]
        if not (joint := _AND.match(text, found[1])):
            return
        start = joint.end()


def _name_at(text: str, start: int, names: Index) -> tuple[list[int], int] | None:
    """The longest name there, and its end. “Thugs Hideout” is not the table Thugs, and a link is followed later."""
    words = list(islice(_WORD.finditer(text, start), _MOST_WORDS))
    keys = [word[0].casefold() for word in words]
    for skipped in (0, 1) if keys[:1] in (["the"], ["table"]) else (0,):
        for count in range(len(words), skipped, -1):
            if found := names.get("".join(keys[skipped:count])):
                end = words[count - 1].end()
                goes_on = (
                    text[end : end + 1] == " " and text[end + 1 : end + 2].isupper() and keys[count:][:1] != ["table"]
                )
                return None if goes_on or "[" in text[start:end] else (found, end)
    return None
