"""Taking words out of an entry, from every field that holds them. Other modules decide when."""

from collections.abc import Set
from dataclasses import replace
from typing import Any

from domain.core.expressions import expression_told
from domain.core.log import (
    BOOKKEEPING,
    CARD_KINDS,
    NOTE,
    NOTE_EDIT,
    NOTE_KINDS,
    Change,
    Entry,
    Erasing,
    Telling,
    changes_nothing,
)
from domain.core.rolls import dice_told
from domain.core.wording import sentences, stopped

_KEPT_WHEN_ERASED = (
    "withdrawn", "dice", "roll", "about", "follows", "amends", "undoes", "redoes", "commitment", "seed", "seed_chosen",
    "face_down", "expression",
)  # fmt: skip


def erased(entry: Entry, what: Erasing) -> Entry:
    if Erasing.LABEL in what:
        entry = replace(entry, actor=replace(entry.actor, label=None))
    if Erasing.WORDS in what:
        return _wordless(entry)
    return _unquoted(entry) if Erasing.QUOTES in what and not entry.erased else entry


def turned_face_down(entry: Entry, *, is_revealed: bool) -> Entry:
    """Once the seed is out, anyone could work out the dice that it rolled."""
    dice = tuple(die for die in entry.dice if is_revealed and die.draw is not None)
    return entry.blank(_face_down_summary(entry.kind), face_down=True, dice=dice)


def without_narration(entry: Entry) -> Entry:
    if entry.kind not in (NOTE, NOTE_EDIT):
        return replace(entry, note=_no_note(entry))
    summary = "A note, since rewritten or removed." if entry.kind == NOTE else f"Entry {entry.amends} is reworded."
    return replace(entry, note=None, summary=summary, request=_without(entry.request, {"text"}))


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
    done = {"add-card": "goes into the dossier", "edit-card": "is edited"}.get(entry.kind, "leaves the dossier")
    keeps_summary = "name" not in gone and not (entry.kind == "edit-card" and "name" in entry.request)
    summary = entry.summary if keeps_summary else f"{card.name if card else stand_in} {done}."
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


def _wordless(entry: Entry) -> Entry:
    rolled = f"{dice_told(entry.roll)}." if entry.roll else entry.expression and expression_told(entry.expression)
    summary = sentences("Its words have been erased.", f"It rolled {rolled}" if rolled else None)
    return entry.blank(
        _face_down_summary(entry.kind) if entry.face_down else summary,
        **{name: getattr(entry, name) for name in _KEPT_WHEN_ERASED} | entry.kept_when_erased(),
        erased=True,
        note=_no_note(entry),
        request={"card": entry.card_id} if entry.kind in CARD_KINDS and not entry.face_down else {},
        changes=tuple(map(_numbers_only, entry.changes)),
        telling=Telling(toll=summary) if rolled else None,
    )


def _unquoted(entry: Entry) -> Entry:
    if entry.card_id:
        return replace(without_card_words(entry, {"name", "text"}, name=None), request=entry.request)
    summary = f"Entry {entry.undoes} is undone." if entry.undoes else f"Entry {entry.redoes} is redone."
    return replace(entry, summary=summary, changes=tuple(map(_numbers_only, entry.changes)))


def _no_note(entry: Entry) -> str | None:
    """Bookkeeping has a passage only for its note, and others' words may hang on that."""
    return "" if (entry.kind in BOOKKEEPING or changes_nothing(entry)) and entry.note is not None else None


def _numbers_only(change: Change) -> Change:
    """The field stays, so that an erasure hides no override from `verify`."""
    before, after = (each if isinstance(each, int) else None for each in (change.before, change.after))
    return replace(change, before=before, after=after)


def _face_down_summary(kind: str) -> str:
    if kind == "remove-card":
        return "Something face down goes into the fire."
    return "Something is filed away, face down." if kind in CARD_KINDS + NOTE_KINDS else "A roll is made, face down."


def _without(request: dict[str, Any], names: Set[str]) -> dict[str, Any]:
    return {name: value for name, value in request.items() if name not in names}
