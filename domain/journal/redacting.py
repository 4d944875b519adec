"""Showing an entry without words that its reader may not see. `visibility` decides when."""

from collections.abc import Set
from dataclasses import replace
from typing import Any

from domain.core.log import CARD_KINDS, NOTE, NOTE_EDIT, NOTE_KINDS, Entry, Telling, erased_note_of
from domain.core.wording import sentences, spoken, stopped
from domain.journal.plain_lines import tell_card_news, write_plain_line


def turned_face_down(entry: Entry, *, is_revealed: bool) -> Entry:
    """Once the seed is out, anyone could work out the dice that it rolled."""
    dice = tuple(die for die in entry.dice if is_revealed and die.draw is not None)
    return entry.blank(_face_down_summary(entry.kind), face_down=True, dice=dice)


def without_narration(entry: Entry) -> Entry:
    if entry.kind not in (NOTE, NOTE_EDIT):
        return replace(entry, note=erased_note_of(entry))
    summary = "A note, since rewritten or removed." if entry.kind == NOTE else f"Entry {entry.amends} is reworded."
    return replace(entry, note=None, summary=summary, request=_without(entry.request, {"text"}))


def with_question_hidden(entry: Entry) -> Entry:
    """A play that asks a question is told as if it had been asked with none. Any other is left as it is."""
    hidden = entry.without_question()
    if hidden is entry:
        return entry
    told = entry.telling or Telling()
    result = hidden.tell_result()
    # A question with no text has the answer in its toll, and the answer may be hidden too.
    toll = None if told.toll and not told.said else told.toll
    hidden = replace(hidden, telling=replace(told, said=None, beats=(), toll=sentences(result, toll) or None))
    line = write_plain_line(hidden, spoken(entry.kind))
    return replace(hidden, summary=line, brief=line)


def without_rows(entry: Entry, but: Set[str]) -> Entry:
    """Of the tables that it added, only those with these slugs are left."""
    if entry.tables:
        return replace(entry, tables=tuple(table for table in entry.tables if table.id in but))
    return entry if but else replace(entry, request=_without(entry.request, {"rows"}))


def without_card_words(entry: Entry, gone: Set[str], name: str | None) -> Entry:
    """`gone` is `name`, `text`, both or neither. `name` is the card's name now, which stands in for an earlier one."""
    stand_in = name or f"Card {entry.card_id}"
    if entry.kind == "draw-card":
        return _drawn_as(entry, stand_in, is_told=name is not None)
    blanks: dict[str, Any] = {field: words for field, words in (("name", stand_in), ("text", "")) if field in gone}
    card = entry.card and replace(entry.card, **blanks)
    keeps_summary = "name" not in gone and not (entry.kind == "edit-card" and "name" in entry.request)
    summary = entry.summary if keeps_summary else tell_card_news(entry.kind, card.name if card else stand_in)
    return replace(entry, card=card, summary=summary, request=_without(entry.request, gone))


def _drawn_as(entry: Entry, name: str, *, is_told: bool) -> Entry:
    oracle, told = entry.oracle, f"From the dossier: {stopped(name)}"
    return replace(
        entry,
        summary=told,
        brief=told if is_told else None,
        telling=replace(entry.telling, said=stopped(name)) if entry.telling and is_told else None,
        oracle=oracle and replace(oracle, text=name, results=tuple(replace(one, text=name) for one in oracle.results)),
    )


def _face_down_summary(kind: str) -> str:
    if kind == "remove-card":
        return "Something face down goes into the fire."
    return "Something is filed away, face down." if kind in CARD_KINDS + NOTE_KINDS else "A roll is made, face down."


def _without(request: dict[str, Any], names: Set[str]) -> dict[str, Any]:
    return {name: value for name, value in request.items() if name not in names}
