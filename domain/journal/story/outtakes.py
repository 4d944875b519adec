"""Builds outtakes: the things that are still stored but are out of the story, as far as one caller may read them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from domain.core import limits
from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.game import Rules
from domain.core.history.log import Actor
from domain.core.history.logged import LoggedEntry
from domain.core.text.wording import clip, format_list
from domain.journal.privacy.visibility import (
    VisibilityContext,
    filter_for_caller,
    find_secrecy,
    is_hidden_whole,
    list_filed_cards,
    show_actor,
)
from domain.journal.story.excerpts import Excerpt
from domain.journal.story.passages import Afterword, list_other_readers
from domain.journal.story.repeating import Again
from domain.journal.story.sent_words import list_tables_out_of_use
from domain.journal.texts.typed_words import has_words

OuttakeReason = Literal["undone", "removed-note", "removed-card", "removed-table"]

# This leaves room in a summary for the words around the names.
_TABLE_NAMES_LENGTH = limits.SUMMARY - 100


@dataclass(frozen=True, kw_only=True)
class Outtake:
    """An outtake is still stored, but is out of the story. Its `seq` and `reason` together identify it."""

    seq: int
    """This is the seq of the undone play, the note's first entry, the card's removal or the upload of the tables."""
    reason: OuttakeReason
    """This says why it is out of the story: a play was undone, or a note, a card or a table was removed."""
    kind: str
    """This is the `kind` of the entry at `seq`. Expect new kinds."""
    actor: Actor
    """This says who made the entry at `seq`."""
    summary: str | None = None
    """This says what an undone play did, or which tables are gone. It is null for a note or a card."""
    note: str | None = None
    """This is an undone play's narration, or the last text of a removed note that you may read. It is null if there is
    none."""
    chapter: bool = False
    """If true, `note` was the heading of a chapter."""
    about: tuple[int, ...] = ()
    """The play or the note was filed under the dossier's cards with these ids."""
    secret: bool = False
    """It is true if the play, the note or the card is hidden from some of the people at the table."""
    to: tuple[str, ...] = ()
    """If it is a secret note or roll, the seats with these ids can read it, besides its author and the owners."""
    after: tuple[Afterword, ...] = ()
    """These notes followed an undone play, and left the story with it."""
    card: DossierCard | None = None
    """This shows a removed card as it was then, without any words that you may no longer read. It is null for the other
    reasons."""
    has_typed_words: bool = False
    """It is true if the entry holds someone's own words besides its narration, which erasing it would take. It is false
    for a removed note or card."""
    again: Again | None = None
    """This says how to make your own undone play again, with new dice. It is null if the play is someone else's, or is
    not open to you now."""


def build_undone_outtake(caller: Caller, head: LoggedEntry, excerpt: Excerpt) -> Outtake | None:
    """Builds the outtake of an undone play. Returns None if the play is not undone, or is hidden from the caller."""
    if not head.entry.withdrawn:
        return None
    passage_with_entry = excerpt.build_passage_of(caller, head)
    if passage_with_entry is None:
        return None
    passage = passage_with_entry.passage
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


def has_removed_note_for(caller: Caller, head: LoggedEntry, context: VisibilityContext) -> bool:
    """Says whether an entry's narration has been removed, and the caller is its author or an owner who can see it."""
    if head.amendment is None or head.amendment.note:
        return False
    if caller.role != "owner" and head.entry.actor.id != caller.id:
        return False
    return not is_hidden_whole(caller, head, context)


def read_version(caller: Caller, version: LoggedEntry, context: VisibilityContext) -> str | None:
    """Returns the text of one version of a note, unless it is erased or the caller may not read it."""
    entry = filter_for_caller(caller, version, context).with_secret_restored()
    return entry.note or None


def build_removed_note_outtake(caller: Caller, head: LoggedEntry, text: str, context: VisibilityContext) -> Outtake:
    """Builds the outtake of a removed note. `text` is its last version that the caller may read."""
    return Outtake(
        seq=head.entry.seq,
        reason="removed-note",
        kind=head.entry.kind,
        actor=show_actor(caller, head.entry.actor, context),
        note=text,
        chapter=head.latest.entry.chapter,
        about=list_filed_cards(caller, head, context),
        secret=find_secrecy(head, context) is not None,
        to=list_other_readers(head, head.entry.actor, context),
    )


def build_removed_tables_outtake(
    caller: Caller, upload: LoggedEntry, context: VisibilityContext, rules: Rules[Any]
) -> Outtake | None:
    """Builds the outtake of an upload's tables that have since been removed or replaced, if there are any."""
    names = list_tables_out_of_use(upload.entry, context, rules)
    if not names:
        return None
    noun = "table" if len(names) == 1 else "tables"
    quoted_names = clip(format_list(f"“{name}”" for name in names), _TABLE_NAMES_LENGTH)
    return Outtake(
        seq=upload.entry.seq,
        reason="removed-table",
        kind=upload.entry.kind,
        actor=show_actor(caller, upload.entry.actor, context),
        summary=f"The {noun} {quoted_names}, since removed or replaced.",
        has_typed_words=True,
    )


class RemovedCard:
    """Works out what a caller may still read of a removed card, and builds its outtake.

    If `needs_history` is true, it must first be given the entries that added and edited the card, in order.
    """

    def __init__(self, caller: Caller, removal: LoggedEntry, card: DossierCard, context: VisibilityContext) -> None:
        self._caller = caller
        self._removal = removal
        self._card = card
        self._context = context
        self._previous_version: DossierCard | None = None
        self._readable_texts: set[str] = set()
        self._has_words_to_erase = False
        if caller.role == "owner":
            self._readable_texts = {card.name, card.text}
            self._has_words_to_erase = has_words(card.name) or has_words(card.text)

    @property
    def needs_history(self) -> bool:
        """Says whether the card's earlier entries matter. They do not if an owner can erase its last version."""
        return self._caller.role != "owner" or not self._has_words_to_erase

    def follow(self, edits: Sequence[LoggedEntry], context: VisibilityContext) -> None:
        """Reads the next few of the entries that added and edited the card."""
        for edit in edits:
            if self._caller.role == "owner" or edit.entry.actor.id == self._caller.id:
                self._record_sent_texts(edit, context)
            self._previous_version = edit.entry.card

    def tell(self) -> Outtake | None:
        """Builds the outtake. Returns None once all the words that the caller could erase from the card are gone."""
        card = filter_for_caller(self._caller, self._removal, self._context).with_secret_restored().card
        if card is None or not self._has_words_to_erase:
            return None
        if self._card.name in self._readable_texts:
            card = replace(card, name=self._card.name)
        if self._card.text in self._readable_texts:
            card = replace(card, text=self._card.text)

        entry = self._removal.entry
        return Outtake(
            seq=entry.seq,
            reason="removed-card",
            kind=entry.kind,
            actor=show_actor(self._caller, entry.actor, self._context),
            secret=card.secret,
            card=card,
        )

    def _record_sent_texts(self, edit: LoggedEntry, context: VisibilityContext) -> None:
        """Records the name and the text that an edit sent. The caller can read both, and erase any that was new."""
        request = filter_for_caller(self._caller, edit, context).with_secret_restored().request
        previous_texts = []
        if self._previous_version:
            previous_texts = [self._previous_version.name, self._previous_version.text]

        for field in ("name", "text"):
            if not has_words(request.get(field)):
                continue
            self._readable_texts.add(request[field])
            if request[field] not in previous_texts:
                self._has_words_to_erase = True
