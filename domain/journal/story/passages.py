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
    """Use this seq in the path to rewrite or remove the text."""
    text: str
    """This is the narration as it now reads, after any rewrites."""
    actor: Actor
    """This says who wrote it. A note stays its first author's when it is rewritten."""
    about: tuple[int, ...]
    """It is filed under the dossier's cards with these ids."""
    secret: bool
    """It is true if the text is hidden from some of the people at the table."""
    to: tuple[str, ...]
    """If it is secret, the seats with these ids can read it, besides its author and the owners."""
    chapter: bool
    """If true, the text is the heading of a chapter, which begins after this passage. Headings come last."""


@dataclass(frozen=True, kw_only=True)
class Passage:
    """A passage is a play, an oracle, an edit, a card or a note that is not undone, with its latest words."""

    seq: int
    """The passage is made from the log entry with this seq. Send it as `follows` to add a note after the passage."""
    at: datetime
    """The server made that entry at this time, which is in UTC."""
    kind: str
    """This is the `kind` of that entry, such as `note` or the id of a move. Expect new kinds."""
    actor: Actor
    """This says who made the play or wrote the note."""
    chapter: bool
    """If true, `note` is the heading of a chapter."""
    note: str | None
    """This is the narration that led up to the play, or a note's own text, as it now reads. It is null if there is none
    that you may read."""
    summary: str | None
    """This says in plain text what the play did. It is null for a passage that is only narration, such as a note."""
    roll: Roll | None
    """This shows the pool of dice that the play rolled, and its outcome. It is null if no pool was rolled."""
    oracle: OracleRoll | None
    """This holds the answer of an oracle or a table, or the card that was drawn. It is null otherwise."""
    expression: RolledExpression | None
    """This shows what a dice expression rolled. It is null for any kind but `dice`."""
    envision: Envision | None
    """In Devil's Dice, some results ask the player to make something up, and this holds the question. It is null
    otherwise."""
    after: tuple[Afterword, ...]
    """These notes tell what came after the passage, in the order in which they are read."""
    about: tuple[int, ...]
    """The passage is filed under the dossier's cards with these ids."""
    secret: bool
    """It is true if the passage, or its narration, is hidden from some of the people at the table."""
    erased: bool
    """It is true if any of the words that were sent with the entry have been erased."""
    to: tuple[str, ...]
    """If it is a secret note or roll, the seats with these ids can read it, besides its author and the owners."""
    has_typed_words: bool
    """It is true if the entry holds someone's own words besides its narration, such as a goal or a card's name, which
    you can read and which are not erased. Erasing the entry would take those too."""

    def list_cards(self) -> set[int]:
        """Lists the ids of the cards that the passage, or any note after it, is filed under."""
        card_ids = set(self.about)
        for afterword in self.after:
            card_ids.update(afterword.about)
        return card_ids


class PassageWithEntry(NamedTuple):
    """Pairs a passage with the entry that it was made from, which is needed to write it as prose."""

    passage: Passage
    entry: Entry

    @property
    def tells_something(self) -> bool:
        """Says whether the passage is a play or has narration, and is not just a change to a card or the like."""
        return bool(self.entry.brief or self.passage.note or self.passage.after)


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
            chapter=logged.latest.entry.chapter,
        )
        afterwords.append(afterword)
    # Narration that is added later still tells of this passage, and so belongs before the next chapter.
    return tuple(sorted(afterwords, key=lambda afterword: afterword.chapter))
