"""The story as it now reads, so that no client has to fold undos, rewrites or secrets for itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from domain.core.access import Caller
from domain.core.expressions import RolledExpression
from domain.core.game import Rules
from domain.core.log import BOOKKEEPING, NOTE, Actor, Entry, Envision
from domain.core.logged import Logged
from domain.core.rolls import Roll
from domain.core.tables import OracleRoll
from domain.journal.sent_words import has_typed_words
from domain.journal.visibility import (
    Hindsight,
    actor_seen,
    as_told_to,
    cards_seen,
    has_hidden_question,
    may_read,
    secrecy_of,
    standing_note,
)


@dataclass(frozen=True)
class Afterword:
    """Words that are told after a passage's own."""

    seq: int
    """The entry to rewrite or remove."""
    text: str
    actor: Actor
    about: tuple[int, ...]
    secret: bool
    to: tuple[str, ...]
    """The ids of the seats that can read a secret, besides its author and the owners."""


@dataclass(frozen=True, kw_only=True)
class Passage:
    """A play, an oracle, an edit, a card or a note that is in force, with its words as they now stand."""

    seq: int
    at: datetime
    kind: str
    actor: Actor
    chapter: bool
    """Whether `note` is a heading."""
    note: str | None
    """What led up to it, or a note's own text."""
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


class Told(NamedTuple):
    """A passage, and the entry behind it, for those who make prose of it."""

    passage: Passage
    entry: Entry


def tell_as_if_in_force(
    caller: Caller, head: Logged, followers: Sequence[Logged], hindsight: Hindsight, rules: Rules[Any]
) -> Told | None:
    """Makes an entry's passage, whether or not the entry has been undone."""
    secrecy, is_readable = secrecy_of(head, hindsight), may_read(caller, head, hindsight)
    if head.entry.face_down or (secrecy and secrecy.is_whole and not is_readable):
        return None
    entry, note = as_told_to(caller, head, hindsight), standing_note(caller, head, hindsight)
    is_only_words = entry.kind == NOTE or entry.kind in BOOKKEEPING
    if not (is_only_words or head.entry.note or head.entry.erased):
        followers, note = (head, *followers), None
    after = tuple(filter(None, (_afterword(caller, each, hindsight) for each in followers)))
    if is_only_words and not (note or after):
        return None
    passage = Passage(
        seq=entry.seq,
        at=entry.at,
        kind=entry.kind,
        actor=actor_seen(caller, entry.actor, hindsight),
        chapter=bool(note) and head.latest.entry.chapter,
        note=note,
        summary=None if is_only_words else entry.summary,
        roll=entry.roll,
        oracle=entry.oracle,
        expression=entry.expression,
        envision=entry.envision,
        after=after,
        about=cards_seen(caller, head.about, hindsight),
        secret=bool(secrecy and (secrecy.is_whole or note)) or (is_readable and has_hidden_question(head, hindsight)),
        erased=entry.erased,
        to=list_other_readers(head.latest if is_only_words and note else head, entry.actor, hindsight),
        has_typed_words=has_typed_words(caller, head, hindsight, rules),
    )
    return Told(passage, entry)


def list_other_readers(logged: Logged, author: Actor, hindsight: Hindsight) -> tuple[str, ...]:
    """Lists the seats that a secret is shared with, besides this author and the owners."""
    secrecy = secrecy_of(logged, hindsight)
    if secrecy is None:
        return ()
    left_out = {author.id, *hindsight.owners}
    earlier: Logged | None = logged
    while earlier:
        # An owner may have written with an API key, which has no seat.
        if earlier.entry.actor.role == "owner":
            left_out.add(earlier.entry.actor.id)
        earlier = earlier.parent
    return tuple(sorted(secrecy.seats - left_out))


def _afterword(caller: Caller, logged: Logged, hindsight: Hindsight) -> Afterword | None:
    if not (text := standing_note(caller, logged, hindsight)):
        return None
    entry = logged.entry
    actor = entry.actor if entry.kind == NOTE else logged.latest.entry.actor
    about = cards_seen(caller, logged.about, hindsight)
    return Afterword(
        entry.seq,
        text,
        actor_seen(caller, actor, hindsight),
        about,
        secret=secrecy_of(logged, hindsight) is not None,
        to=list_other_readers(logged.latest, actor, hindsight),
    )
