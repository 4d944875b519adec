"""What is true of every game's log and tables. An import must pass the same test."""

import re
from collections.abc import Iterator, Sequence

from domain import limits
from domain.errors import Fault
from domain.invariants import holds, no_longer
from domain.log import NOTE, NOTE_EDIT, NOTE_REMOVAL, Entry
from domain.oracles.catalogue import ORACLES
from domain.oracles.tables import Table, row_faults

SLUG = r"^[a-z0-9]+(-[a-z0-9]+)*$"
SLUG_LENGTH = 64


def log_faults(log: Sequence[Entry]) -> Iterator[Fault]:
    if not log or log[0].kind != "start":
        yield Fault("/log", "must begin with the game's “start” entry")
    for place, entry in enumerate(log):
        if entry.seq != place + 1:
            yield Fault(f"/log/{place}/seq", f"is {entry.seq} where {place + 1} is due: the log has a gap or a repeat")
            return
        yield from _entry_faults(f"/log/{place}", entry)
    yield from _undo_faults(log)
    yield from _note_faults(log)


def table_faults(tables: Sequence[Table]) -> Iterator[Fault]:
    slugs = [table.id for table in tables]
    yield from holds("/tables", len(set(slugs)) == len(slugs) <= limits.OF_EACH, "must be at most 50, with no id twice")
    for place, table in enumerate(tables):
        free = bool(re.fullmatch(SLUG, table.id)) and len(table.id) <= SLUG_LENGTH and table.id not in ORACLES
        yield from holds(f"/tables/{place}/id", free, "must be a slug that no built-in oracle has")
        yield from no_longer(f"/tables/{place}/name", table.name, limits.NAME)
        yield from holds(f"/tables/{place}/rows", bool(table.rows), "must not be empty")
        for index, detail in row_faults(table.rows):
            yield Fault(f"/tables/{place}/rows/{index}", f"is wrong: {detail}")


def _entry_faults(pointer: str, entry: Entry) -> Iterator[Fault]:
    yield from holds(f"{pointer}/at", entry.at.tzinfo is not None, "must name its time zone, such as Z")
    yield from no_longer(f"{pointer}/summary", entry.summary, limits.SUMMARY)
    yield from no_longer(f"{pointer}/note", entry.note, limits.NARRATION)
    yield from no_longer(f"{pointer}/brief", entry.brief, limits.NARRATION)
    fit = all(1 <= die.face <= die.sides and (die.draw or 0) >= 0 for die in entry.dice)
    yield from holds(f"{pointer}/dice", fit, "has a die that cannot be")


def _undo_faults(log: Sequence[Entry]) -> Iterator[Fault]:
    undone: set[int] = set()
    for place, entry in enumerate(log):
        if entry.undoes is not None:
            sound = entry.kind == "undo" and 1 < entry.undoes < entry.seq and entry.undoes not in undone
            yield from holds(f"/log/{place}/undoes", sound, "must name an earlier entry that was still in force")
            undone.add(entry.undoes)
    for place, entry in enumerate(log):
        if entry.withdrawn != (entry.seq in undone):
            yield Fault(f"/log/{place}/withdrawn", "does not agree with the log's undo entries")


def _note_faults(log: Sequence[Entry]) -> Iterator[Fault]:
    standing: set[int | None] = set()
    for place, entry in enumerate(log):
        sound = entry.amends in standing if entry.kind in (NOTE_EDIT, NOTE_REMOVAL) else entry.amends is None
        if not sound:
            yield Fault(f"/log/{place}/amends", "must name a standing note, and only on a note's edit or removal")
        if entry.kind == NOTE:
            standing.add(entry.seq)
        elif entry.kind == NOTE_REMOVAL:
            standing.discard(entry.amends)
