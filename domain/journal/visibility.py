"""Who sees what. Every way out of the log asks `seen_by`, or is built on the same `secrecy_of`."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.log import (
    CARD_KINDS,
    NOTE_KINDS,
    SECRET_FIELDS,
    TABLE_KINDS,
    UNFILED,
    Actor,
    Entry,
    Secret,
    record_unfilings,
)
from domain.core.logged import Logged
from domain.journal.plain_lines import tell_reversal
from domain.journal.redacting import (
    turned_face_down,
    with_question_hidden,
    without_card_words,
    without_narration,
    without_rows,
)


@dataclass(frozen=True)
class Hindsight:
    """What has happened since some entries were made, as far as it bears on who sees them."""

    secret_cards: Mapping[int, int] = field(default_factory=dict)
    """Those that are secret now, or were when they were removed, each with the seq that made it so."""
    cards: Mapping[int, DossierCard] = field(default_factory=dict)
    tables: Mapping[str, int] = field(default_factory=dict)
    """By slug, the entry that put each table there."""
    revealed: Set[int] = frozenset()
    """The secret entries whose seed has been revealed."""
    external_ids: Mapping[str, str] = field(default_factory=dict)
    """By the seat's id."""
    hidden_questions: Set[int] = frozenset()
    """Of the plays that these entries undid or redid, those whose question is hidden."""
    owners: Set[str] = frozenset()
    """The ids of the owners' seats. They are looked up only to tell the passages of a secret."""


@dataclass(frozen=True)
class Secrecy:
    seats: frozenset[str]
    """Who sees it, besides the owner."""
    is_whole: bool
    """If not, only its narration is hidden."""

    def admits(self, caller: Caller) -> bool:
        return caller.role == "owner" or caller.id in self.seats


def seen_by(caller: Caller, logged: Logged, hindsight: Hindsight) -> Entry:
    """What a caller sees of an entry. A secret is never outside `secret`, even for them, since bots post the rest."""
    if caller.role != "owner":
        entry = as_it_stands(logged, hindsight, reader=caller.id).for_others()
    elif logged.entry.actor.id in hindsight.external_ids:
        entry = replace(logged.entry, actor=actor_seen(caller, logged.entry.actor, hindsight))
    else:
        entry = logged.entry
    if (entry.undoes or entry.redoes) in hindsight.hidden_questions:
        entry = replace(entry, summary=tell_reversal(entry))
    if caller.role != "owner" and entry.amends:
        entry = _without_secret_unfilings(entry, hindsight)
    secrecy = secrecy_of(logged, hindsight)
    if entry.face_down:
        return entry
    if secrecy is None:
        # It may have been unfiled from a card that has become secret since.
        return replace(entry, about=_public(entry.about, hindsight)) if entry.about else entry
    secret = _secret_for(caller, entry, logged, secrecy, hindsight) if secrecy.admits(caller) else None
    if secret is None:
        # That its words went together with a card would tell what they were about.
        entry = replace(entry, erased=False)
    if secrecy.is_whole:
        return replace(turned_face_down(entry, is_revealed=entry.seq in hindsight.revealed), secret=secret)
    return replace(with_question_hidden(entry), note=None, about=_public(entry.about, hindsight), secret=secret)


def secrecy_of(logged: Logged, hindsight: Hindsight) -> Secrecy | None:
    """None where anyone may see it."""
    entry, parent, is_sealed = logged.entry, logged.parent, logged.seats is not None
    if entry.face_down or entry.card_id in hindsight.secret_cards or (is_sealed and entry.kind in CARD_KINDS):
        return Secrecy(frozenset(), is_whole=True)
    circles: list[frozenset[str]] = []
    inherited = parent.entry.about if parent and entry.amends else ()
    is_filed_in_secret = any(card in hindsight.secret_cards and card not in inherited for card in logged.about)
    if is_sealed or is_filed_in_secret or _was_unfiled_in_secret(logged, hindsight):
        circles.append(frozenset(logged.seats or ()))
    if parent and (above := secrecy_of(parent, hindsight)):
        circles.append(above.seats if above.is_whole or entry.amends else frozenset())
    if not circles:
        return None
    return Secrecy(frozenset.intersection(*circles) | {entry.actor.id}, is_sealed or entry.kind in NOTE_KINDS)


def may_read(caller: Caller, logged: Logged, hindsight: Hindsight) -> bool:
    """Whether its narration is theirs to see."""
    secrecy = secrecy_of(logged, hindsight)
    return secrecy is None or secrecy.admits(caller)


def is_hidden_whole(caller: Caller, logged: Logged, hindsight: Hindsight) -> bool:
    secrecy = secrecy_of(logged, hindsight)
    return secrecy is not None and secrecy.is_whole and not secrecy.admits(caller)


def as_told_to(caller: Caller, logged: Logged, hindsight: Hindsight) -> Entry:
    """Returns a play as it now stands, and without its question unless the caller may read that."""
    entry = as_it_stands(logged, hindsight)
    return entry if may_read(caller, logged, hindsight) else replace(with_question_hidden(entry), erased=False)


def has_hidden_question(logged: Logged, hindsight: Hindsight) -> bool:
    return secrecy_of(logged, hindsight) is not None and logged.entry.without_question() is not logged.entry


def list_cards_touched(logged: Logged, hindsight: Hindsight) -> list[int]:
    """Lists the cards that an entry brings to the top of the recap. A secret brings only secret ones there."""
    is_public = secrecy_of(logged, hindsight) is None
    return [card for card in logged.entry.about if is_public or card in hindsight.secret_cards]


def standing_note(caller: Caller, logged: Logged, hindsight: Hindsight) -> str | None:
    """A note or a narration as it now reads, if they may read it."""
    return logged.latest.entry.note if may_read(caller, logged.latest, hindsight) else None


def actor_seen(caller: Caller, actor: Actor, hindsight: Hindsight) -> Actor:
    external_id = hindsight.external_ids.get(actor.id) if caller.role == "owner" else None
    return replace(actor, external_id=external_id) if external_id else actor


def cards_seen(caller: Caller, cards: tuple[int, ...], hindsight: Hindsight) -> tuple[int, ...]:
    return cards if caller.role == "owner" else _public(cards, hindsight)


def as_it_stands(logged: Logged, hindsight: Hindsight, reader: str | None = None) -> Entry:
    """Without the words that have since been rewritten or removed, unless they are the reader's own."""
    entry, is_author = logged.entry, logged.entry.actor.id == reader
    if entry.face_down:
        return entry
    if entry.card_id:
        entry = _card_as_it_stands(entry, hindsight, entry.request.keys() if is_author else frozenset())
    if is_author:
        return entry
    if logged.is_rewritten:
        entry = without_narration(entry)
    if entry.kind in TABLE_KINDS:
        entry = without_rows(entry, but={slug for slug, seq in hindsight.tables.items() if seq == entry.seq})
    return entry


def _was_unfiled_in_secret(logged: Logged, hindsight: Hindsight) -> bool:
    """A note that is unfiled from a secret card stays secret until that card is made public."""
    return any(hindsight.secret_cards.get(card, seq) < seq for card, seq in logged.unfilings.items())


def _without_secret_unfilings(entry: Entry, hindsight: Hindsight) -> Entry:
    unfiled = {card: seq for card, seq in entry.unfilings.items() if card not in hindsight.secret_cards}
    if len(unfiled) == len(entry.unfilings):
        return entry
    request = {name: value for name, value in entry.request.items() if name != UNFILED}
    return replace(entry, request=request | record_unfilings(unfiled))


def _card_as_it_stands(entry: Entry, hindsight: Hindsight, own: Set[str]) -> Entry:
    now = hindsight.cards.get(entry.card_id or 0)
    then = {"name": entry.oracle.text} if entry.oracle else vars(entry.card) if entry.card else {}
    sent = {name: entry.request[name] for name in ("name", "text") if name in entry.request}
    gone = {
        name
        for name, words in (then | sent).items()
        if name in ("name", "text") and name not in own and words != getattr(now, name, None)
    }
    # The summary of a renaming gives the name before.
    if gone or (entry.kind == "edit-card" and "name" in sent):
        entry = without_card_words(entry, gone, name=now.name if now else None)
    if entry.card and entry.card.links:
        links = _public(entry.card.links, hindsight)
        request = entry.request | ({"links": list(links)} if "links" in entry.request else {})
        entry = replace(entry, card=replace(entry.card, links=links), request=request)
    return entry


def _secret_for(caller: Caller, entry: Entry, logged: Logged, secrecy: Secrecy, hindsight: Hindsight) -> Secret:
    held = {name: getattr(entry, name) for name in SECRET_FIELDS}
    if entry.actor.id != caller.id or entry.amends:
        held["about"] = cards_seen(caller, entry.about, hindsight)
    to = logged.seats if logged.seats is not None else tuple(sorted(secrecy.seats - {entry.actor.id}))
    return Secret(to=to, sealed=logged.seats is not None, **held)


def _public(cards: tuple[int, ...], hindsight: Hindsight) -> tuple[int, ...]:
    return tuple(card for card in cards if card not in hindsight.secret_cards)
