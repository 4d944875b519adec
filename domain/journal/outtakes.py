"""What is still stored but is out of the story, as far as one caller may read it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from domain.core import limits
from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.game import Rules
from domain.core.log import Actor
from domain.core.logged import Logged
from domain.core.wording import clip, listed
from domain.journal.excerpts import Excerpt
from domain.journal.passages import Afterword, list_other_readers, tell_as_if_in_force
from domain.journal.repeating import Again
from domain.journal.sent_words import list_tables_out_of_use
from domain.journal.typed_words import is_written
from domain.journal.visibility import Hindsight, actor_seen, cards_seen, is_hidden_whole, secrecy_of, seen_by

OuttakeReason = Literal["undone", "removed-note", "removed-card", "removed-table"]


@dataclass(frozen=True, kw_only=True)
class Outtake:
    """Something that is still stored, but is out of the story. Its `seq` and `reason` together identify it."""

    seq: int
    reason: OuttakeReason
    kind: str
    actor: Actor
    summary: str | None = None
    """What an undone play did, or which tables are gone. Null for a note or a card."""
    note: str | None = None
    """An undone play's narration, or the last text of a removed note that you may read."""
    chapter: bool = False
    about: tuple[int, ...] = ()
    secret: bool = False
    to: tuple[str, ...] = ()
    """As in a passage."""
    after: tuple[Afterword, ...] = ()
    """The notes that left the story with an undone play."""
    card: DossierCard | None = None
    """A removed card, as it then stood, less any words that you may no longer read."""
    has_typed_words: bool = False
    """As in a passage. It is false for a removed note or card."""
    again: Again | None = None
    """How to make your own undone play again, if that is open to you now."""


def tell_undone(caller: Caller, head: Logged, excerpt: Excerpt) -> Outtake | None:
    if not head.entry.withdrawn:
        return None
    followers = excerpt.followers.get(head.entry.seq, ())
    told = tell_as_if_in_force(caller, head, followers, excerpt.hindsight, excerpt.rules)
    if told is None:
        return None
    passage = told.passage
    return Outtake(
        seq=passage.seq,
        reason="undone",
        kind=passage.kind,
        actor=passage.actor,
        summary=passage.summary,
        note=passage.note,
        chapter=passage.chapter,
        about=passage.about,
        secret=passage.secret,
        to=passage.to,
        after=passage.after,
        has_typed_words=passage.has_typed_words,
    )


def has_removed_note_for(caller: Caller, head: Logged, hindsight: Hindsight) -> bool:
    """Says whether the entry's narration is out of the story, and is the caller's to look after."""
    if head.amendment is None or head.amendment.note:
        return False
    is_theirs = caller.role == "owner" or head.entry.actor.id == caller.id
    return is_theirs and not is_hidden_whole(caller, head, hindsight)


def read_version(caller: Caller, version: Logged, hindsight: Hindsight) -> str | None:
    """Returns the text of one version of a note, unless it is erased or is not the caller's to read."""
    return seen_by(caller, version, hindsight).unfolded().note or None


def tell_removed_note(caller: Caller, head: Logged, text: str, hindsight: Hindsight) -> Outtake:
    return Outtake(
        seq=head.entry.seq,
        reason="removed-note",
        kind=head.entry.kind,
        actor=actor_seen(caller, head.entry.actor, hindsight),
        note=text,
        chapter=head.latest.entry.chapter,
        about=cards_seen(caller, head.about, hindsight),
        secret=secrecy_of(head, hindsight) is not None,
        to=list_other_readers(head, head.entry.actor, hindsight),
    )


def tell_removed_tables(caller: Caller, upload: Logged, hindsight: Hindsight, rules: Rules[Any]) -> Outtake | None:
    names = list_tables_out_of_use(upload.entry, hindsight, rules)
    if not names:
        return None
    noun = "table" if len(names) == 1 else "tables"
    quoted = clip(listed(f"“{name}”" for name in names), limits.SUMMARY - 100)
    return Outtake(
        seq=upload.entry.seq,
        reason="removed-table",
        kind=upload.entry.kind,
        actor=actor_seen(caller, upload.entry.actor, hindsight),
        summary=f"The {noun} {quoted}, since removed or replaced.",
        has_typed_words=True,
    )


class RemovedCard:
    """It is shown the entries that added and edited a card, in order, and works out what is left of it for a caller."""

    def __init__(self, caller: Caller, removal: Logged, card: DossierCard, hindsight: Hindsight) -> None:
        self._caller = caller
        self._removal = removal
        self._card = card
        self._hindsight = hindsight
        self._earlier: DossierCard | None = None
        self._readable: set[str] = set()
        self._has_words_to_erase = False
        if caller.role == "owner":
            self._readable = {card.name, card.text}
            self._has_words_to_erase = is_written(card.name) or is_written(card.text)

    @property
    def needs_history(self) -> bool:
        return not (self._caller.role == "owner" and self._has_words_to_erase)

    def follow(self, edits: Sequence[Logged], hindsight: Hindsight) -> None:
        for logged in edits:
            if self._caller.role == "owner" or logged.entry.actor.id == self._caller.id:
                request = seen_by(self._caller, logged, hindsight).unfolded().request
                sent = {request[name] for name in ("name", "text") if is_written(request.get(name))}
                sent_back = {self._earlier.name, self._earlier.text} if self._earlier else set()
                self._readable |= sent
                self._has_words_to_erase |= bool(sent - sent_back)
            self._earlier = logged.entry.card

    def tell(self) -> Outtake | None:
        """Returns None once all the words that the caller could erase from it are gone."""
        card = seen_by(self._caller, self._removal, self._hindsight).unfolded().card
        if card is None or not self._has_words_to_erase:
            return None
        if self._card.name in self._readable:
            card = replace(card, name=self._card.name)
        if self._card.text in self._readable:
            card = replace(card, text=self._card.text)
        entry = self._removal.entry
        return Outtake(
            seq=entry.seq,
            reason="removed-card",
            kind=entry.kind,
            actor=actor_seen(self._caller, entry.actor, self._hindsight),
            secret=card.secret,
            card=card,
        )
