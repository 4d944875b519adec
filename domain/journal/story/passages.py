"""Builds the passages of the story as it now reads, so that no client has to apply undos, rewrites or secrets.

A passage is made from one entry, called its *head*, and from the notes that follow that entry.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from domain.core.access import Caller
from domain.core.chance.expressions import RolledExpression
from domain.core.chance.rolls import Roll
from domain.core.chance.tables import OracleRoll
from domain.core.game import Rules
from domain.core.history.log import BOOKKEEPING, NOTE, Actor, Entry, Envision
from domain.core.history.logged import LoggedEntry
from domain.journal.privacy.visibility import (
    VisibilityContext,
    filter_for_story,
    find_secrecy,
    has_hidden_question,
    is_hidden_whole,
    list_filed_cards,
    read_current_note,
    show_actor,
)
from domain.journal.story.sent_words import has_typed_words


@dataclass(frozen=True)
class Afterword:
    """An afterword is narration that comes after a passage's own words."""

    seq: int
    """The seq by which to rewrite or remove it."""
    text: str
    actor: Actor
    about: tuple[int, ...]
    secret: bool
    to: tuple[str, ...]
    """The ids of the seats that can read a secret, besides its author and the owners."""


@dataclass(frozen=True, kw_only=True)
class Passage:
    """A passage is a play, an oracle, an edit, a card or a note that is not undone, with its latest words."""

    seq: int
    at: datetime
    kind: str
    actor: Actor
    chapter: bool
    """Whether `note` is a heading."""
    note: str | None
    """The narration that led up to it, or a note's own text."""
    summary: str | None
    """Null for a note."""
    roll: Roll | None
    oracle: OracleRoll | None
    expression: RolledExpression | None
    envision: Envision | None
    after: tuple[Afterword, ...]
    about: tuple[int, ...]
    secret: bool
    """Whether it, or its narration, is hidden from others."""
    erased: bool
    to: tuple[str, ...]
    """The ids of the seats that can read a secret note or see a secret roll, besides its author and the owners."""
    has_typed_words: bool
    """Whether it was sent with words of someone's own besides its narration, which you can read and are not erased."""


class PassageWithEntry(NamedTuple):
    """Pairs a passage with the entry that it was made from, which is needed to write it as prose."""

    passage: Passage
    entry: Entry


def build_passage(
    caller: Caller, head: LoggedEntry, followers: Sequence[LoggedEntry], context: VisibilityContext, rules: Rules[Any]
) -> PassageWithEntry | None:
    """Builds an entry's passage as the caller sees it, whether or not the entry has been undone.

    Returns None if there is nothing in it for them to see.
    """
    if head.entry.face_down or is_hidden_whole(caller, head, context):
        return None
    entry = filter_for_story(caller, head, context)
    is_narration_only = entry.kind == NOTE or entry.kind in BOOKKEEPING

    if is_narration_only or head.entry.note or head.entry.erased:
        note = read_current_note(caller, head, context)
        afterwords = _build_afterwords(caller, followers, context)
    else:
        # This play was made without narration, so any that has been added since comes after it.
        note = None
        afterwords = _build_afterwords(caller, [head, *followers], context)
    if is_narration_only and not note and not afterwords:
        return None

    # A passage that is only a note is shared with whoever can read that note's latest version.
    shared_version = head
    if is_narration_only and note:
        shared_version = head.latest

    passage = Passage(
        seq=entry.seq,
        at=entry.at,
        kind=entry.kind,
        actor=show_actor(caller, entry.actor, context),
        chapter=bool(note) and head.latest.entry.chapter,
        note=note,
        summary=None if is_narration_only else entry.summary,
        roll=entry.roll,
        oracle=entry.oracle,
        expression=entry.expression,
        envision=entry.envision,
        after=afterwords,
        about=list_filed_cards(caller, head, context),
        secret=_shows_a_secret(caller, head, note, context),
        erased=entry.erased,
        to=list_other_readers(shared_version, entry.actor, context),
        has_typed_words=has_typed_words(caller, head, context, rules),
    )
    return PassageWithEntry(passage=passage, entry=entry)


def list_other_readers(logged: LoggedEntry, author: Actor, context: VisibilityContext) -> tuple[str, ...]:
    """Lists the seats that a secret is shared with, besides this author and the owners."""
    secrecy = find_secrecy(logged, context)
    if secrecy is None:
        return ()
    excluded_ids = {author.id, *context.owners}
    ancestor: LoggedEntry | None = logged
    while ancestor:
        # An owner may have written with an API key, which has no seat.
        if ancestor.entry.actor.role == "owner":
            excluded_ids.add(ancestor.entry.actor.id)
        ancestor = ancestor.parent
    return tuple(sorted(secrecy.seats - excluded_ids))


def _shows_a_secret(caller: Caller, head: LoggedEntry, note: str | None, context: VisibilityContext) -> bool:
    """Says whether the caller's passage holds something that is hidden from others. `note` is its narration."""
    secrecy = find_secrecy(head, context)
    if secrecy is None:
        return False
    if secrecy.is_whole or note:
        return True
    return secrecy.admits(caller) and has_hidden_question(head, context)


def _build_afterwords(
    caller: Caller, sources: Iterable[LoggedEntry], context: VisibilityContext
) -> tuple[Afterword, ...]:
    """Builds an afterword from each of these entries that has narration which the caller may read."""
    afterwords = []
    for logged in sources:
        text = read_current_note(caller, logged, context)
        if not text:
            continue
        # A note stays its author's when it is rewritten. Narration that is added to a play is its latest writer's.
        author = logged.entry.actor
        if logged.entry.kind != NOTE:
            author = logged.latest.entry.actor
        afterword = Afterword(
            seq=logged.entry.seq,
            text=text,
            actor=show_actor(caller, author, context),
            about=list_filed_cards(caller, logged, context),
            secret=find_secrecy(logged, context) is not None,
            to=list_other_readers(logged.latest, author, context),
        )
        afterwords.append(afterword)
    return tuple(afterwords)
