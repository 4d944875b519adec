"""Step five: rows that point at another table of the same file."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from urllib.parse import unquote

from api.table_files.found import FoundRow, FoundTable
from api.table_files.looks.dice import DICE
from api.table_files.looks.marks import unmarked
from api.table_files.parts import Draft, unreadable
from domain.core import limits
from domain.core.errors import Malformed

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


@dataclass(frozen=True)
class _File:
    tables: Sequence[FoundTable]
    names: Index
    block_ids: Index


def linked(drafts: Sequence[tuple[Draft, dict[int, str]]], tables: list[FoundTable]) -> list[FoundTable]:
    """Each draft comes with its sheet's reasons by line, which gain one for a row that cannot be linked."""
    if len(tables) == 1:
        return tables
    names = _index([each.name or each.column for each in tables])
    for key, places in names.items():
        names[key] = [at for at in places if not tables[at].doubt] or places
    file = _File(tables, names, _index([draft.block_id for draft, _ in drafts]))
    result = []
    for own, ((draft, reasons), table) in enumerate(zip(drafts, tables, strict=True)):
        lines = {unmarked(item.text) if draft.is_markdown else item.text: item.line for item in reversed(draft.items)}
        rows = list(table.rows)
        for at, row in enumerate(rows):
            try:
                rows[at] = _row(row, file, own, lines[row.text])
            except Malformed as fault:
                reasons[lines[row.text]] = f"The row is read, but rolls on no other table. {fault.detail}"
        result.append(replace(table, rows=tuple(rows)))
    return result


def _index(names: Sequence[str | None]) -> Index:
    index: Index = {}
    for at, name in enumerate(names):
        if key := _key(name or ""):
            index.setdefault(key, []).append(at)
    return index


def _key(name: str) -> str:
    """The same for a name and for its anchor or slug."""
    return "".join(_WORD.findall(name.casefold()))


def _row(row: FoundRow, file: _File, own: int, line: int) -> FoundRow:
    rolls: list[int] = []

    def follow(match: re.Match[str]) -> str:
        pointed = _named(row.text, match.end(), file) if match["words"] else [_target(match, file)]
        others = [found for found in ([at for at in each if at != own] for each in pointed) if found]
        if any(len(found) > 1 for found in others):
            raise unreadable(line, "the row points at a name that several tables have. Give each its own")
        times = 2 if (match["count"] or "").lower() == "twice" else int(match["times"] or 1)
        rolls.extend(found[0] for found in others for _ in range(times))
        if len(rolls) > limits.ROW_ROLLS:
            raise unreadable(line, f"a row rolls on at most {limits.ROW_ROLLS} tables")
        if match["words"] or not others:
            return match[0]
        table = file.tables[others[0][0]]
        return table.name or table.column or re.split(r"[#^]", match["wiki"] or match["note"] or "")[-1] or match[0]

    text = _POINTER.sub(follow, row.text)
    if len(text) > limits.ROW_TEXT:
        raise unreadable(line, f"with the names of its tables, the row has more than {limits.ROW_TEXT:,} characters")
    return replace(row, text=text, rolls=tuple(rolls))


def _target(link: re.Match[str], file: _File) -> list[int]:
    target = (
        link["wiki"] or link["note"] or link["shown"] or link["foundry"] or link["embedded"] or unquote(link["anchor"])
    )
    target = target.partition("|")[0]
    if "^" in target:
        return file.block_ids.get(_key(target.rpartition("^")[2]), [])
    key = _key(target.rpartition("#")[2])
    return file.names.get(key) or (file.block_ids.get(key, []) if link["anchor"] else [])


def _named(text: str, start: int, file: _File) -> Iterator[list[int]]:
    """The tables in “the Thugs table and Omens”."""
    while found := _name_at(text, start, file):
        yield found[0]
        if not (joint := _AND.match(text, found[1])):
            return
        start = joint.end()


def _name_at(text: str, start: int, file: _File) -> tuple[list[int], int] | None:
    """The longest name there, and its end. “Thugs Hideout” is not the table Thugs, and a link is followed later."""
    words = list(islice(_WORD.finditer(text, start), _MOST_WORDS))
    keys = [word[0].casefold() for word in words]
    for skipped in (0, 1) if keys[:1] in (["the"], ["table"]) else (0,):
        for count in range(len(words), skipped, -1):
            if found := file.names.get("".join(keys[skipped:count])):
                end = words[count - 1].end()
                goes_on = (
                    text[end : end + 1] == " " and text[end + 1 : end + 2].isupper() and keys[count:][:1] != ["table"]
                )
                return None if goes_on or "[" in text[start:end] else (found, end)
    return None


def name_finder(names: Sequence[str | None]) -> Callable[[str], list[int]]:
    """Finds the tables that a text points at in words, for formats whose links are their own."""
    file = _File((), _index(names), {})

    def find(text: str) -> list[int]:
        phrases = [match for match in _POINTER.finditer(text[: limits.ROW_TEXT]) if match["words"]]
        named = [(found, match) for match in phrases for found in _named(text, match.end(), file) if len(found) == 1]
        return [found[0] for found, match in named for _ in range(2 if match["count"] == "twice" else 1)]

    return find
