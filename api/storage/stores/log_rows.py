"""Converts between the log's entries and the rows that store them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from api.storage.sql import ResultRow
from api.storage.stores.log_statements import COLUMN_NAMES
from api.storage.stores.sizes import measure_in_export
from domain.core.game import Game
from domain.core.history.log import SEED_ENDINGS, Entry
from domain.core.history.logged import LoggedEntry
from domain.ports import ImportedLine
from schemas.codec import decode, decode_tuple

_EMPTY_ROW = dict.fromkeys(COLUMN_NAMES)


def build_row(game_id: str, line: ImportedLine) -> dict[str, Any]:
    """Returns a value for every column of a new entry. The columns that the line says nothing about are null."""
    row = _EMPTY_ROW.copy()
    row["game_id"] = game_id
    row["seq"] = line.seq
    row["kind"] = line.kind
    row["size"] = measure_in_export(line.text.encode())
    row["passage"] = line.passage
    row["parent"] = line.parent
    row["withdrawn_by"] = line.withdrawn_by
    row["amended_by"] = line.amended_by
    row["body"] = line.text
    if line.cards:
        card_ids = " ".join(str(card_id) for card_id in sorted(line.cards))
        row["cards"] = f" {card_ids} "
    if line.kind in SEED_ENDINGS:
        row["ends_seed"] = line.kind
    if line.is_heading:
        row["heading"] = 1
    if line.seats is not None:
        row["seats"] = json.dumps(line.seats)
    return row


def build_card_pattern(card_id: int) -> str:
    """Returns the LIKE pattern that finds a card's id in the `cards` column."""
    return f"% {card_id} %"


@dataclass(slots=True)
class ParsedEntryRow:
    """An entry as it stood at one version of its game. It names its relatives only by their seqs."""

    entry: Entry
    parent: int | None
    amended_by: int | None
    flipped_by: int | None
    seats: tuple[str, ...] | None
    affects: tuple[int, ...] | None


def parse_row(game: Game[Any], row: ResultRow, amended_by: int | None) -> ParsedEntryRow:
    """Parses a row of `SELECT_ENTRIES`. `amended_by` is the entry's latest amendment as of the game's version."""
    body = row.body
    flipped_by = None
    if row.withdrawn_by or row.flips:
        flips = _list_flips(row)
        flipped_by = flips[-1]
        if _is_withdrawn_at(game.version, flips):
            # Only a number, a time and a string come before this field, so the first match is the field itself.
            body = body.replace('"withdrawn":false', '"withdrawn":true', 1)

    seats = None
    if row.seats is not None:
        seats = decode_tuple(row.seats)
    affects: tuple[int, ...] | None = ()
    if row.affects is not None:
        affects = decode_tuple(row.affects)

    return ParsedEntryRow(
        entry=decode(game.rules.entry, body),
        parent=row.parent,
        amended_by=amended_by,
        flipped_by=flipped_by,
        seats=seats,
        affects=affects,
    )


def build_logged(seq: int, rows: Mapping[int, ParsedEntryRow]) -> LoggedEntry:
    """Returns one of the entries in `rows`, joined to its parent and its latest amendment."""
    row = rows[seq]
    parent = None
    if row.parent is not None and row.parent in rows:
        parent = build_logged(row.parent, rows)
    amendment = None
    if row.amended_by is not None and row.amended_by in rows:
        amendment = rows[row.amended_by].entry
    return LoggedEntry(
        entry=row.entry,
        seats=row.seats,
        parent=parent,
        amendment=amendment,
        flipped_by=row.flipped_by,
        affects=row.affects,
    )


def _list_flips(row: ResultRow) -> list[int]:
    """Returns the seqs of all the undos and redos of an entry, in order."""
    flips = []
    if row.flips:
        flips = [int(seq) for seq in row.flips.split()]
    if row.withdrawn_by:
        flips.append(row.withdrawn_by)
    return flips


def _is_withdrawn_at(version: int, flips: list[int]) -> bool:
    """Returns whether an entry was undone at this version. Undos and redos alternate, starting with an undo."""
    flips_so_far = [seq for seq in flips if seq <= version]
    return len(flips_so_far) % 2 == 1
