"""Decides what each caller sees of a log entry.

Every entry that reaches a caller has been through `filter_for_caller`, or through another function here that rests on
the same `find_secrecy`. Two sorts of thing are hidden:

- Secrets. An entry is secret if it was written in secret (it is then *sealed*), if it concerns a secret card, or if
  it follows or amends a secret.
- Old words. Once a note, a card or a table has been rewritten or removed, the earlier version is shown only to its
  author and the owner.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.history.log import (
    CARD_KINDS,
    NOTE_KINDS,
    TABLE_KINDS,
    UNFILED,
    Actor,
    Entry,
    Secret,
    get_secret_fields,
    record_unfilings,
)
from domain.core.history.logged import LoggedEntry
from domain.journal.privacy.redacting import (
    hide_narration,
    hide_old_card_words,
    hide_old_tables,
    hide_question,
    turn_face_down,
)
from domain.journal.texts.plain_lines import describe_reversal


@dataclass(frozen=True)
class VisibilityContext:
    """Holds the current facts about a game that decide who sees some of its earlier entries."""

    secret_cards: Mapping[int, int] = field(default_factory=dict)
    """Maps each card that is secret, or was when it was removed, to the seq of the entry that made it so."""
    cards: Mapping[int, DossierCard] = field(default_factory=dict)
    """The current version of each card that the entries changed or drew, by id."""
    tables: Mapping[str, int] = field(default_factory=dict)
    """Maps the slug of each of the game's tables to the seq of the entry that put it there."""
    revealed: Set[int] = frozenset()
    """The seqs of the secret entries whose seed has been revealed."""
    external_ids: Mapping[str, str] = field(default_factory=dict)
    """The external id of each seat that has one, by the seat's id."""
    hidden_questions: Set[int] = frozenset()
    """The seqs of the plays that the entries undid or redid, and whose question is hidden."""
    owners: Set[str] = frozenset()
    """The ids of the owners' seats. They are looked up only to build the passages of a secret."""


@dataclass(frozen=True)
class Secrecy:
    """Says who may see a secret entry, and how much of it is hidden from everyone else."""

    seats: frozenset[str]
    """The ids of the seats that may see it, besides the owner."""
    is_whole: bool
    """Whether the whole entry is hidden. If not, only its narration and its question are."""

    def admits(self, caller: Caller) -> bool:
        """Says whether the caller may see the secret."""
        return caller.role == "owner" or caller.id in self.seats


def filter_for_caller(caller: Caller, logged: LoggedEntry, context: VisibilityContext) -> Entry:
    """Returns what a caller sees of an entry.

    A secret is only ever in the entry's `secret` field, even for a caller who may see it, since bots post the rest.
    """
    if caller.role == "owner":
        entry = _filter_for_owner(caller, logged, context)
    else:
        entry = _filter_for_non_owner(caller, logged, context)
    if entry.reversed_seq in context.hidden_questions:
        # The summary of an undo or a redo quotes its play.
        entry = replace(entry, summary=describe_reversal(entry))
    if entry.face_down:
        return entry

    secrecy = find_secrecy(logged, context)
    if secrecy is not None:
        return _hide_secret(caller, entry, logged, secrecy, context)
    if entry.about:
        # It may have been unfiled from a card that has become secret since.
        return replace(entry, about=_drop_secret_cards(entry.about, context))
    return entry


def find_secrecy(logged: LoggedEntry, context: VisibilityContext) -> Secrecy | None:
    """Works out who may see an entry. Returns None if anyone may."""
    entry = logged.entry
    is_sealed = logged.seats is not None
    is_secret_card_entry = entry.card_id in context.secret_cards or (is_sealed and entry.kind in CARD_KINDS)
    if entry.face_down or is_secret_card_entry:
        return Secrecy(seats=frozenset(), is_whole=True)

    # The entry may be secret in itself, or through its parent, or both. A reader must be in each audience.
    audiences: list[frozenset[str]] = []
    if is_sealed or _is_filed_under_secret_card(logged, context) or _was_unfiled_in_secret(logged, context):
        audiences.append(frozenset(logged.seats or ()))
    parent_audience = _find_parent_audience(logged, context)
    if parent_audience is not None:
        audiences.append(parent_audience)
    if not audiences:
        return None

    seats = frozenset.intersection(*audiences) | {entry.actor.id}
    return Secrecy(seats=seats, is_whole=is_sealed or entry.kind in NOTE_KINDS)


def may_read(caller: Caller, logged: LoggedEntry, context: VisibilityContext) -> bool:
    """Says whether the caller may read an entry's narration."""
    secrecy = find_secrecy(logged, context)
    return secrecy is None or secrecy.admits(caller)


def is_hidden_whole(caller: Caller, logged: LoggedEntry, context: VisibilityContext) -> bool:
    """Says whether all of an entry is hidden from the caller, and not just its narration."""
    secrecy = find_secrecy(logged, context)
    return secrecy is not None and secrecy.is_whole and not secrecy.admits(caller)


def has_hidden_question(logged: LoggedEntry, context: VisibilityContext) -> bool:
    """Says whether an entry is a secret play that asks a question."""
    if find_secrecy(logged, context) is None:
        return False
    return logged.entry.without_question() is not logged.entry


def filter_for_story(caller: Caller, logged: LoggedEntry, context: VisibilityContext) -> Entry:
    """Returns a play as the story has it: with no old words, and with its question only if the caller may read that.

    This hides no other secret, so check first that the play is not fully hidden, and do not pass on its `note`.
    """
    entry = _hide_old_words(logged, context, is_author=False)
    if may_read(caller, logged, context):
        return entry
    return replace(hide_question(entry), erased=False)


def read_current_note(caller: Caller, logged: LoggedEntry, context: VisibilityContext) -> str | None:
    """Returns the latest version of a note or a narration, if the caller may read it."""
    latest = logged.latest
    if not may_read(caller, latest, context):
        return None
    return latest.entry.note


def show_actor(caller: Caller, actor: Actor, context: VisibilityContext) -> Actor:
    """Returns an actor as the caller sees them. Only an owner is shown their external id."""
    if caller.role == "owner" and actor.id in context.external_ids:
        return replace(actor, external_id=context.external_ids[actor.id])
    return actor


def filter_card_ids(caller: Caller, card_ids: tuple[int, ...], context: VisibilityContext) -> tuple[int, ...]:
    """Returns those of the cards that the caller may know of."""
    if caller.role == "owner":
        return card_ids
    return _drop_secret_cards(card_ids, context)


def list_filed_cards(caller: Caller, logged: LoggedEntry, context: VisibilityContext) -> tuple[int, ...]:
    """Lists the cards that an entry is filed under, as far as the caller may know. A secret rewrite does not count."""
    if may_read(caller, logged.latest, context):
        return filter_card_ids(caller, logged.about, context)
    return filter_card_ids(caller, logged.entry.about, context)


def list_cards_touched(logged: LoggedEntry, context: VisibilityContext) -> list[int]:
    """Lists the cards that an entry brings to the top of the recap. A secret brings only secret cards there."""
    if find_secrecy(logged, context) is None:
        return list(logged.entry.about)
    return [card_id for card_id in logged.entry.about if card_id in context.secret_cards]


def _is_filed_under_secret_card(logged: LoggedEntry, context: VisibilityContext) -> bool:
    """Says whether an entry is about a secret card. A rewrite answers only for the cards that it added to its note."""
    inherited: tuple[int, ...] = ()
    if logged.parent and logged.entry.amends:
        inherited = logged.parent.entry.about
    return any(card_id in context.secret_cards and card_id not in inherited for card_id in logged.about)


def _was_unfiled_in_secret(logged: LoggedEntry, context: VisibilityContext) -> bool:
    """Says whether a note was unfiled from a card that was secret then, and has not been made public since."""
    for card_id, unfiled_at in logged.unfilings.items():
        if card_id in context.secret_cards and context.secret_cards[card_id] < unfiled_at:
            return True
    return False


def _find_parent_audience(logged: LoggedEntry, context: VisibilityContext) -> frozenset[str] | None:
    """Returns the seats that an entry's parent lets see it, or None if it has no secret parent."""
    if logged.parent is None:
        return None
    parent_secrecy = find_secrecy(logged.parent, context)
    if parent_secrecy is None:
        return None
    if parent_secrecy.is_whole or logged.entry.amends:
        return parent_secrecy.seats
    # This note follows a play about a secret card, and is not shared with whoever made that play.
    return frozenset()


def _filter_for_owner(caller: Caller, logged: LoggedEntry, context: VisibilityContext) -> Entry:
    """Returns the entry as it is stored, with its actor's external id if they have one."""
    entry = logged.entry
    if entry.actor.id not in context.external_ids:
        return entry
    return replace(entry, actor=show_actor(caller, entry.actor, context))


def _filter_for_non_owner(caller: Caller, logged: LoggedEntry, context: VisibilityContext) -> Entry:
    """Takes out old words, the owner's private fields, and any secret cards that a note was unfiled from."""
    entry = _hide_old_words(logged, context, is_author=logged.entry.actor.id == caller.id)
    entry = entry.hide_owner_fields()
    if entry.amends:
        entry = _hide_secret_unfilings(entry, context)
    return entry


def _hide_old_words(logged: LoggedEntry, context: VisibilityContext, *, is_author: bool) -> Entry:
    """Takes out the words that have since been rewritten or removed, unless the reader is the entry's author."""
    entry = logged.entry
    if entry.face_down:
        return entry
    if entry.card_id:
        entry = hide_old_card_words(entry, context.cards.get(entry.card_id), is_author=is_author)
        entry = _hide_secret_links(entry, context)
    if is_author:
        return entry

    if logged.is_rewritten:
        entry = hide_narration(entry)
    if entry.kind in TABLE_KINDS:
        slugs_in_use = {slug for slug, seq in context.tables.items() if seq == entry.seq}
        entry = hide_old_tables(entry, slugs_in_use)
    return entry


def _hide_secret_links(entry: Entry, context: VisibilityContext) -> Entry:
    """Takes out of a card's entry the links to cards that are secret."""
    if entry.card is None or not entry.card.links:
        return entry
    links = _drop_secret_cards(entry.card.links, context)
    request = dict(entry.request)
    if "links" in request:
        request["links"] = list(links)
    return replace(entry, card=replace(entry.card, links=links), request=request)


def _hide_secret_unfilings(entry: Entry, context: VisibilityContext) -> Entry:
    """Takes out of a rewrite's request the secret cards that its note was unfiled from."""
    unfilings = entry.unfilings
    public_unfilings = {card_id: seq for card_id, seq in unfilings.items() if card_id not in context.secret_cards}
    if len(public_unfilings) == len(unfilings):
        return entry
    request = dict(entry.request)
    del request[UNFILED]
    request.update(record_unfilings(public_unfilings))
    return replace(entry, request=request)


def _hide_secret(
    caller: Caller, entry: Entry, logged: LoggedEntry, secrecy: Secrecy, context: VisibilityContext
) -> Entry:
    """Takes the secret parts out of an entry. They go into its `secret` field if the caller may see them."""
    if secrecy.admits(caller):
        secret = _build_secret(caller, entry, logged, secrecy, context)
    else:
        secret = None
        # Showing that its words were erased together with a card would give away what they were about.
        entry = replace(entry, erased=False)

    if secrecy.is_whole:
        face_down = turn_face_down(entry, is_seed_revealed=entry.seq in context.revealed)
        return replace(face_down, secret=secret)
    return replace(hide_question(entry), note=None, about=_drop_secret_cards(entry.about, context), secret=secret)


def _build_secret(
    caller: Caller, entry: Entry, logged: LoggedEntry, secrecy: Secrecy, context: VisibilityContext
) -> Secret:
    """Builds an entry's `secret` field for a caller who may see it."""
    secret_fields = get_secret_fields(entry)
    # An author knows which cards they named themselves, but a rewrite may carry over cards that someone else named.
    if entry.actor.id != caller.id or entry.amends:
        secret_fields["about"] = filter_card_ids(caller, entry.about, context)

    if logged.seats is not None:
        return Secret(to=logged.seats, sealed=True, **secret_fields)
    other_seats = secrecy.seats - {entry.actor.id}
    return Secret(to=tuple(sorted(other_seats)), sealed=False, **secret_fields)


def _drop_secret_cards(card_ids: tuple[int, ...], context: VisibilityContext) -> tuple[int, ...]:
    return tuple(card_id for card_id in card_ids if card_id not in context.secret_cards)
