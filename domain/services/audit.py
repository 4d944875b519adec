"""What is true of every game's log and tables. An import must pass the same test."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from domain.core import limits
from domain.core.cards import CARD_CLOCK_SPAN, DossierCard
from domain.core.errors import Fault
from domain.core.invariants import holds, is_written, no_longer, numbered, within
from domain.core.log import NOTE, NOTE_EDIT, NOTE_REMOVAL, Entry, takes_narration
from domain.core.tables import SLUG, SLUG_LENGTH, Table, row_faults
from domain.core.throws import throw_of
from domain.oracles.catalogue import ORACLES

_MOST_BEATS = 4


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
    yield from holds("/tables", len(set(slugs)) == len(slugs) <= limits.TABLES, "must be at most 200, with no id twice")
    for place, table in enumerate(tables):
        free = _is_slug(table.id) and table.id not in ORACLES
        yield from holds(f"/tables/{place}/id", free, "must be a slug that no built-in oracle has")
        yield from is_written(f"/tables/{place}/name", table.name)
        yield from holds(f"/tables/{place}/rows", bool(table.rows), "must not be empty")
        throw = throw_of(table.dice, table.rows[0].min) if table.dice and table.rows else None
        yield from holds(f"/tables/{place}/dice", bool(throw) or not table.dice, "must be dice such as 2d6")
        linked = all(len(row.rolls) <= limits.ROW_ROLLS and all(map(_is_slug, row.rolls)) for row in table.rows)
        yield from holds(f"/tables/{place}/rows", linked, f"must each roll on {limits.ROW_ROLLS} slugs at most")
        for index, detail in row_faults(table.rows, throw):
            yield Fault(f"/tables/{place}/rows/{index}", f"is wrong: {detail}")


def dossier_faults(cards: Sequence[DossierCard], last_card: int, log: Sequence[Entry]) -> Iterator[Fault]:
    yield from numbered("/dossier", [card.id for card in cards], last_card, limits.CARDS, counter="last_card")
    for place, card in enumerate(cards):
        yield from _card_faults(f"/dossier/{place}", card, last_card)
    for place, entry in enumerate(log):
        named = (*entry.about, *([] if entry.card_id is None else [entry.card_id]))
        if len(entry.about) > limits.ABOUT + 1 or not all(0 < each <= last_card for each in named):
            yield Fault(f"/log/{place}/about", "must name a few cards that the game has had")
        if entry.card:
            yield from holds(f"/log/{place}/card", entry.card.id == entry.card_id, "must be the entry's own card")
            yield from _card_faults(f"/log/{place}/card", entry.card, last_card)


def _is_slug(text: str) -> bool:
    return len(text) <= SLUG_LENGTH and bool(re.fullmatch(SLUG, text))


def _entry_faults(pointer: str, entry: Entry) -> Iterator[Fault]:
    yield from holds(f"{pointer}/at", entry.at.tzinfo is not None, "must name its time zone, such as Z")
    yield from no_longer(f"{pointer}/summary", entry.summary, limits.SUMMARY)
    yield from no_longer(f"{pointer}/note", entry.note, limits.NARRATION)
    yield from no_longer(f"{pointer}/brief", entry.brief, limits.NARRATION)
    if telling := entry.telling:
        parts = [telling.heading, telling.said, telling.who, telling.toll, telling.upshot, telling.chapter]
        short = len(telling.beats) <= _MOST_BEATS and sum(len(part or "") for part in parts) <= 5 * limits.NARRATION
        yield from holds(f"{pointer}/telling", short, "is longer than any play's")
    fit = all(1 <= die.face <= die.sides and (die.draw or 0) >= 0 for die in entry.dice)
    yield from holds(f"{pointer}/dice", fit, "has a die that cannot be")


def _undo_faults(log: Sequence[Entry]) -> Iterator[Fault]:
    undone: set[int] = set()
    for place, entry in enumerate(log):
        if entry.undoes is not None:
            sound = entry.kind == "undo" and 1 < entry.undoes < entry.seq and entry.undoes not in undone
            yield from holds(f"/log/{place}/undoes", sound, "must name an earlier entry that was still in force")
            undone.add(entry.undoes)
        if entry.redoes is not None:
            sound = entry.kind == "redo" and entry.redoes in undone
            yield from holds(f"/log/{place}/redoes", sound, "must name an earlier entry that had been undone")
            undone.discard(entry.redoes)
    for place, entry in enumerate(log):
        if entry.withdrawn != (entry.seq in undone):
            yield Fault(f"/log/{place}/withdrawn", "does not agree with the log's undo and redo entries")


def _note_faults(log: Sequence[Entry]) -> Iterator[Fault]:
    followers: Counter[int] = Counter()
    for place, entry in enumerate(log):
        if entry.kind in (NOTE_EDIT, NOTE_REMOVAL) and not entry.face_down:
            sound = 0 < (seq := entry.amends or 0) < entry.seq and _can_be_amended(log[seq - 1])
        else:
            sound = entry.amends is None
        if not sound:
            yield Fault(f"/log/{place}/amends", "must name an earlier note or play, and only on an edit or a removal")
        if entry.follows is not None:
            seq = entry.follows
            followers[seq] += 1
            sound = entry.kind == NOTE and 0 < seq < entry.seq and not (log[seq - 1].follows or log[seq - 1].amends)
            yield from holds(f"/log/{place}/follows", sound, "must name an earlier passage, and only on a note")
            yield from holds(f"/log/{place}/follows", followers[seq] <= limits.FOLLOWERS, "is followed by too many")


def _can_be_amended(entry: Entry) -> bool:
    return entry.face_down or entry.kind == "edit" or takes_narration(entry)


def _card_faults(pointer: str, card: DossierCard, last_card: int) -> Iterator[Fault]:
    yield from is_written(f"{pointer}/name", card.name)
    yield from no_longer(f"{pointer}/text", card.text, limits.NARRATION)
    others = {link for link in card.links if 0 < link <= last_card and link != card.id}
    yield from holds(
        f"{pointer}/links", len(others) == len(card.links) < limits.CARDS, "must name other cards, once each"
    )
    if clock := card.clock:
        yield from within(f"{pointer}/clock/segments", clock.segments, CARD_CLOCK_SPAN)
        yield from holds(f"{pointer}/clock/filled", 0 <= clock.filled <= clock.segments, "must fit its segments")
