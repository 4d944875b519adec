"""Step six connects each row that calls for a roll on another table of the same file.

A row may do that with a link, in any of several programs' syntax, or in words, such as "roll twice on Omens".
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from api.table_files.errors import add_table_name
from api.table_files.parsed import ParsedFile, ParsedRow, ParsedTable
from api.table_files.syntax.dice import DICE
from domain.core import limits
from domain.core.errors import InvalidRequest, make_field_error
from domain.core.text.wording import clip
from schemas.resources.tables import Skipped

# [[Note#Omens]] or [label](Note#^omens)
_WIKI_LINK = r"(?:!?\[\[(?P<wiki>[^\[\]]{1,300})\]\]|\[[^\[\]]{0,200}\]\((?P<note>[^():#]{0,200}#?\^[\w-]{1,100})\))"
_REFERENCE = re.compile(
    # A wiki link, alone or inside Obsidian's Dice Roller: `dice: 2[[Note^omens]]`
    rf"(?P<code>`)?(?:dice(?:-mod)?: ?(?P<times>\d{{1,2}})?d?)?{_WIKI_LINK}(?(code)(?:\|\w{{1,20}})?`)"
    # Foundry: @UUID[RollTable.abc]{Omens} or @RollTable[Omens]
    r"|@(?:UUID\[(?:[\w.-]{1,100}\.)?RollTable\.|RollTable\[)(?P<foundry>[^\[\]]{1,200})\]"
    r"(?:\{(?P<foundry_label>[^{}]{1,200})\})?"
    # Markdown: [label](#omens) or [label](oracle_rollable:book/omens)
    r"|(?<!!)\[[^\[\]]{0,200}\]\((?:#|(?:datasworn:|oracle_rollable:|id:)[^()\s]{0,200}/)(?P<anchor>[^()/]{1,200})\)"
    # Datasworn: {{table:book/omens}}
    r"|\{\{table[:>][^{}\s]{0,200}/(?P<embedded>[\w-]{1,200})\}\}"
    # Words, which the tables' names then follow: roll twice on
    rf"|(?P<words>\b(?:re-?)?roll(?: (?P<count>once|twice|again|(?:an? )?{DICE}))? on )",
    re.IGNORECASE,
)
_TARGET_GROUPS = ("wiki", "note", "foundry_label", "foundry", "embedded")
_WORD = re.compile(r"[^\W_]+")
_BETWEEN_NAMES = re.compile(r"[*_\"”']*(?: table)?(?:,? (?:and|then|and then)(?: on)?|,| [+&]) ", re.IGNORECASE)
_MAX_WORDS_IN_A_NAME = 12


class _NameMatch(NamedTuple):
    """The name of a table, found in a row's text."""

    indexes: list[int]
    end: int


class _TableIndex:
    """Looks up a file's tables by name or by id. A lookup returns the indexes of all the tables that match."""

    def __init__(self, tables: Sequence[ParsedTable]) -> None:
        self.tables = tables
        self._by_id = _index_by_key([table.id for table in tables])
        self._by_name = _index_by_key([table.name or table.column_name for table in tables])
        # A table in doubt gives way to any other table of the same name.
        for key, indexes in self._by_name.items():
            certain_indexes = [index for index in indexes if not tables[index].doubt]
            if certain_indexes:
                self._by_name[key] = certain_indexes

    def find_link_target(self, link: re.Match[str]) -> list[int]:
        """Returns the tables that a link points at."""
        target = _get_link_target(link).partition("|")[0]
        if "^" in target:
            block_id = target.rpartition("^")[2]
            return self._by_id.get(_make_key(block_id), [])
        key = _make_key(target.rpartition("#")[2])
        if key in self._by_name:
            return self._by_name[key]
        if link["anchor"]:
            return self._by_id.get(key, [])
        return []

    def find_names(self, text: str, start: int) -> list[list[int]]:
        """Returns the tables for each name in a list that begins at `start`, such as "the Thugs table and Omens"."""
        targets: list[list[int]] = []
        while True:
            name = self._match_name(text, start)
            if name is None:
                return targets
            targets.append(name.indexes)
            separator = _BETWEEN_NAMES.match(text, name.end)
            if separator is None:
                return targets
            start = separator.end()

    def _match_name(self, text: str, start: int) -> _NameMatch | None:
        """Finds the longest name that begins at `start`, or just after a "the" or "table" there."""
        words = list(islice(_WORD.finditer(text, start), _MAX_WORDS_IN_A_NAME))
        keys = [word[0].casefold() for word in words]
        possible_starts = [0]
        if keys and keys[0] in ("the", "table"):
            possible_starts.append(1)
        for first in possible_starts:
            for stop in range(len(words), first, -1):
                indexes = self._by_name.get("".join(keys[first:stop]))
                if not indexes:
                    continue
                end = words[stop - 1].end()
                # "Thugs Hideout" is not the table Thugs, but "Thugs Table" is.
                capital_follows = text.startswith(" ", end) and text[end + 1 : end + 2].isupper()
                if capital_follows and keys[stop : stop + 1] != ["table"]:
                    return None
                # A name inside a link is left for when the link itself is followed.
                if "[" in text[start:end]:
                    return None
                return _NameMatch(indexes=indexes, end=end)
        return None


def link_tables(parsed: ParsedFile) -> None:
    """Links the file's rows to its tables. A row that cannot be linked stays as it is, and is added to `skipped`."""
    if len(parsed.tables) == 1:
        return
    table_index = _TableIndex(parsed.tables)
    for own_index, table in enumerate(parsed.tables):
        rows = []
        for row in table.rows:
            try:
                rows.append(_link_row(row, own_index, table_index))
            except InvalidRequest as error:
                rows.append(row)
                reason = f"The row is read, but rolls on no other table. {add_table_name(error, table.name).detail}"
                parsed.skipped.append(Skipped(line=row.line, text=clip(row.text, limits.SENTENCE), reason=reason))
        parsed.tables[own_index] = replace(table, rows=tuple(rows))


def _link_row(row: ParsedRow, own_index: int, table_index: _TableIndex) -> ParsedRow:
    """Returns the row with its links recorded, and with each link in its text replaced by the table's name."""
    if row.linked_indexes:
        return row
    linked_indexes: list[int] = []

    def follow_reference(reference: re.Match[str]) -> str:
        indexes = _resolve_reference(reference, own_index, table_index)
        for index in indexes:
            linked_indexes.extend([index] * _count_rolls(reference))
        if len(linked_indexes) > limits.ROW_ROLLS:
            raise make_field_error("", f"A row rolls on at most {limits.ROW_ROLLS} tables.")
        if reference["words"] or not indexes:
            return reference[0]
        return _choose_link_text(reference, table_index.tables[indexes[0]])

    text = _REFERENCE.sub(follow_reference, row.text)
    if len(text) > limits.ROW_TEXT:
        raise make_field_error("", f"With the names of its tables, it has more than {limits.ROW_TEXT:,} characters.")
    return replace(row, text=text, linked_indexes=tuple(linked_indexes))


def _resolve_reference(reference: re.Match[str], own_index: int, table_index: _TableIndex) -> list[int]:
    """Returns the index of each table that a reference names, other than the row's own table."""
    if reference["words"]:
        targets = table_index.find_names(reference.string, reference.end())
    else:
        targets = [table_index.find_link_target(reference)]
    indexes = []
    for candidates in targets:
        other_tables = [index for index in candidates if index != own_index]
        if len(other_tables) > 1:
            raise make_field_error("", "It refers to a name that several tables have. Give each table its own name.")
        indexes.extend(other_tables)
    return indexes


def _count_rolls(reference: re.Match[str]) -> int:
    """Returns how many times a reference says to roll on each of its tables."""
    if reference["count"] and reference["count"].lower() == "twice":
        return 2
    return int(reference["times"] or 1)


def _get_link_target(link: re.Match[str]) -> str:
    for group in _TARGET_GROUPS:
        if link[group]:
            return link[group]
    return unquote(link["anchor"])


def _choose_link_text(link: re.Match[str], table: ParsedTable) -> str:
    """Returns the words that take a link's place in a row: its table's name, or else the link's last part."""
    if table.name:
        return table.name
    if table.column_name:
        return table.column_name
    target = link["wiki"] or link["note"] or ""
    last_part = re.split(r"[#^]", target)[-1]
    return last_part or link[0]


def _index_by_key(names: Sequence[str | None]) -> dict[str, list[int]]:
    indexes: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        key = _make_key(name or "")
        if key:
            indexes.setdefault(key, []).append(index)
    return indexes


def _make_key(name: str) -> str:
    """Reduces a name to its letters and digits, so that it matches its own anchor or slug."""
    return "".join(_WORD.findall(name.casefold()))
