"""Checks what must be true of every game's log, tables and cards. An import with any fault is refused.

Each fault has a JSON Pointer into the export.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from domain.core import limits
from domain.core.cards import CARD_CLOCK_SPAN, DossierCard
from domain.core.chance.dice import Die
from domain.core.chance.tables import SLUG, SLUG_LENGTH, Row, Table, find_row_faults
from domain.core.chance.throws import parse_throw
from domain.core.errors import Fault
from domain.core.history.log import NOTE, NOTE_EDIT, NOTE_REMOVAL, Entry, Telling, takes_narration
from domain.core.invariants import check_ids, check_length, check_range, check_that, check_written
from domain.oracles.catalogue import ORACLES

_MAX_BEATS = 4
_MAX_TELLING_LENGTH = 5 * limits.NARRATION


def find_log_faults(log: Sequence[Entry]) -> Iterator[Fault]:
    """Yields the faults in a log. It stops at a gap, since the later checks find an entry by its seq."""
    if not log or log[0].kind != "start":
        yield Fault("/log", "must begin with the game's “start” entry")
    for index, entry in enumerate(log):
        if entry.seq != index + 1:
            yield Fault(f"/log/{index}/seq", f"is {entry.seq} where {index + 1} is due: the log has a gap or a repeat")
            return
        yield from _check_entry(f"/log/{index}", entry)
    yield from _check_undos(log)
    yield from _check_notes(log)


def find_table_faults(tables: Sequence[Table]) -> Iterator[Fault]:
    """Yields the faults in a game's own tables."""
    slugs = {table.id for table in tables}
    if len(slugs) != len(tables) or len(tables) > limits.TABLES:
        yield Fault("/tables", "must be at most 200, with no id twice")
    for index, table in enumerate(tables):
        yield from _check_table(f"/tables/{index}", table)


def find_dossier_faults(cards: Sequence[DossierCard], last_card: int, log: Sequence[Entry]) -> Iterator[Fault]:
    """Yields the faults in a game's cards, and in what its log says about cards."""
    yield from check_ids("/dossier", [card.id for card in cards], last_card, limits.CARDS, counter="last_card")
    for index, card in enumerate(cards):
        yield from _check_card(f"/dossier/{index}", card, last_card)
    for index, entry in enumerate(log):
        if not _names_only_known_cards(entry, last_card):
            yield Fault(f"/log/{index}/about", "must name a few cards that the game has had")
        if entry.card:
            yield from check_that(f"/log/{index}/card", entry.card.id == entry.card_id, "must be the entry's own card")
            yield from _check_card(f"/log/{index}/card", entry.card, last_card)


def _check_entry(pointer: str, entry: Entry) -> Iterator[Fault]:
    if entry.at.tzinfo is None:
        yield Fault(f"{pointer}/at", "must name its time zone, such as Z")
    yield from check_length(f"{pointer}/summary", entry.summary, limits.SUMMARY)
    yield from check_length(f"{pointer}/note", entry.note, limits.NARRATION)
    yield from check_length(f"{pointer}/brief", entry.brief, limits.NARRATION)
    if entry.telling and _is_too_long(entry.telling):
        yield Fault(f"{pointer}/telling", "is longer than any play's")
    if not all(_is_possible(die) for die in entry.dice):
        yield Fault(f"{pointer}/dice", "has a die that cannot be")


def _is_too_long(telling: Telling) -> bool:
    texts = [telling.heading, telling.said, telling.who, telling.toll, telling.upshot, telling.chapter]
    length = sum(len(text) for text in texts if text)
    return len(telling.beats) > _MAX_BEATS or length > _MAX_TELLING_LENGTH


def _is_possible(die: Die) -> bool:
    if die.draw is not None and die.draw < 0:
        return False
    return 1 <= die.face <= die.sides


def _check_undos(log: Sequence[Entry]) -> Iterator[Fault]:
    """Follows the undos and redos in order, and checks that they leave withdrawn just the entries that say they are."""
    undone_seqs: set[int] = set()
    for index, entry in enumerate(log):
        if entry.undoes is not None:
            is_valid = entry.kind == "undo" and 1 < entry.undoes < entry.seq and entry.undoes not in undone_seqs
            yield from check_that(
                f"/log/{index}/undoes", is_valid, "must name an earlier entry that was still in force"
            )
            undone_seqs.add(entry.undoes)
        if entry.redoes is not None:
            is_valid = entry.kind == "redo" and entry.redoes in undone_seqs
            yield from check_that(f"/log/{index}/redoes", is_valid, "must name an earlier entry that had been undone")
            undone_seqs.discard(entry.redoes)
    for index, entry in enumerate(log):
        if entry.withdrawn != (entry.seq in undone_seqs):
            yield Fault(f"/log/{index}/withdrawn", "does not agree with the log's undo and redo entries")


def _check_notes(log: Sequence[Entry]) -> Iterator[Fault]:
    """Checks the links from each note, rewrite and removal to the earlier entry that it follows or amends."""
    follower_counts: Counter[int] = Counter()
    for index, entry in enumerate(log):
        if not _has_valid_amends(entry, log):
            yield Fault(f"/log/{index}/amends", "must name an earlier note or play, and only on an edit or a removal")
        if entry.follows is None:
            continue
        if not _has_valid_follows(entry, log):
            yield Fault(f"/log/{index}/follows", "must name an earlier passage, and only on a note")
        follower_counts[entry.follows] += 1
        if follower_counts[entry.follows] > limits.FOLLOWERS:
            yield Fault(f"/log/{index}/follows", "is followed by too many")


def _has_valid_amends(entry: Entry, log: Sequence[Entry]) -> bool:
    """Says whether a rewrite or a removal amends something that has narration. Any other entry must amend nothing."""
    if entry.kind not in (NOTE_EDIT, NOTE_REMOVAL) or entry.face_down:
        return entry.amends is None
    original = _find_earlier_entry(log, entry.amends, before=entry.seq)
    if original is None:
        return False
    return original.face_down or original.kind == "edit" or takes_narration(original)


def _has_valid_follows(entry: Entry, log: Sequence[Entry]) -> bool:
    """Says whether an entry is a note that follows the beginning of a passage."""
    head = _find_earlier_entry(log, entry.follows, before=entry.seq)
    if entry.kind != NOTE or head is None:
        return False
    return not head.follows and not head.amends


def _find_earlier_entry(log: Sequence[Entry], seq: int | None, before: int) -> Entry | None:
    if seq is None or not 0 < seq < before:
        return None
    return log[seq - 1]


def _check_table(pointer: str, table: Table) -> Iterator[Fault]:
    if not _is_slug(table.id) or table.id in ORACLES:
        yield Fault(f"{pointer}/id", "must be a slug that no built-in oracle has")
    yield from check_written(f"{pointer}/name", table.name)
    if not table.rows:
        yield Fault(f"{pointer}/rows", "must not be empty")

    throw = None
    if table.dice and table.rows:
        throw = parse_throw(table.dice, table.rows[0].min)
    if table.dice and not throw:
        yield Fault(f"{pointer}/dice", "must be dice such as 2d6")

    if not all(_has_valid_links(row) for row in table.rows):
        yield Fault(f"{pointer}/rows", f"must each roll on {limits.ROW_ROLLS} slugs at most")
    for index, detail in find_row_faults(table.rows, throw):
        yield Fault(f"{pointer}/rows/{index}", f"is wrong: {detail}")


def _has_valid_links(row: Row) -> bool:
    return len(row.rolls) <= limits.ROW_ROLLS and all(_is_slug(slug) for slug in row.rolls)


def _is_slug(text: str) -> bool:
    return len(text) <= SLUG_LENGTH and re.fullmatch(SLUG, text) is not None


def _names_only_known_cards(entry: Entry, last_card: int) -> bool:
    # A draw is about the card that it drew, besides those that were sent with it.
    if len(entry.about) > limits.ABOUT + 1:
        return False
    card_ids = list(entry.about)
    if entry.card_id is not None:
        card_ids.append(entry.card_id)
    return all(0 < card_id <= last_card for card_id in card_ids)


def _check_card(pointer: str, card: DossierCard, last_card: int) -> Iterator[Fault]:
    yield from check_written(f"{pointer}/name", card.name)
    yield from check_length(f"{pointer}/text", card.text, limits.NARRATION)
    valid_links = {link for link in card.links if 0 < link <= last_card and link != card.id}
    if len(valid_links) != len(card.links) or len(card.links) >= limits.CARDS:
        yield Fault(f"{pointer}/links", "must name other cards, once each")
    if card.clock:
        yield from check_range(f"{pointer}/clock/segments", card.clock.segments, CARD_CLOCK_SPAN)
        if not 0 <= card.clock.filled <= card.clock.segments:
            yield Fault(f"{pointer}/clock/filled", "must fit its segments")
