"""Loads a few entries together with everything that is needed to show them once the transaction has ended."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from domain.core.access import Caller
from domain.core.game import Game, Rules
from domain.core.history.log import TABLE_KINDS, Entry
from domain.core.history.logged import LoggedEntry
from domain.journal.privacy.visibility import VisibilityContext, filter_for_caller, find_secrecy, has_hidden_question
from domain.journal.story.passages import PassageWithEntry, build_passage
from domain.ports import UnitOfWork

_EMPTY_CONTEXT = VisibilityContext()

# The latest passages are read in growing batches, since a caller often wants only the last one.
_LATEST_BATCH_SIZES = (1, 16, 32, 64, 100, 100)


@dataclass(frozen=True)
class Excerpt:
    """Holds some entries of one game, which it can show to any caller without going back to storage."""

    logged: Sequence[LoggedEntry]
    visibility: VisibilityContext
    rules: Rules[Any]
    followers: Mapping[int, Sequence[LoggedEntry]] = field(default_factory=dict)
    """The notes that follow each entry, by its seq. They are loaded only for an excerpt of the story."""

    def list_entries(self, caller: Caller) -> list[Entry]:
        """Returns the entries as the caller sees them."""
        return [filter_for_caller(caller, logged, self.visibility) for logged in self.logged]

    def list_for_export(self, caller: Caller) -> list[Entry]:
        """Returns the entries for the caller's export. External ids belong to one server's key, so it has none."""
        context = replace(self.visibility, external_ids={})
        return [filter_for_caller(caller, logged, context) for logged in self.logged]

    def list_passages(self, caller: Caller) -> list[PassageWithEntry]:
        """Returns the passages that the caller sees, leaving out those that are undone."""
        passages = []
        for head in self.logged:
            if head.entry.withdrawn:
                continue
            passage = self.build_passage_of(caller, head)
            if passage:
                passages.append(passage)
        return passages

    def build_passage_of(self, caller: Caller, head: LoggedEntry) -> PassageWithEntry | None:
        """Builds the passage of one of the entries as the caller sees it, even if that entry is undone."""
        followers = self.followers.get(head.entry.seq, ())
        return build_passage(caller, head, followers, self.visibility, self.rules)


def load_excerpt(uow: UnitOfWork, game: Game[Any], logged: Sequence[LoggedEntry]) -> Excerpt:
    """Loads what is needed to show these entries."""
    return Excerpt(logged=logged, visibility=_load_context(uow, game, logged), rules=game.rules)


def load_story_excerpt(uow: UnitOfWork, game: Game[Any], heads: Sequence[LoggedEntry]) -> Excerpt:
    """Loads what is needed to show these entries as passages, including the notes that follow them."""
    notes = uow.log.load_followers(game, heads)
    followers: dict[int, list[LoggedEntry]] = {}
    for note in notes:
        if note.entry.follows:
            followers.setdefault(note.entry.follows, []).append(note)

    heads_and_notes = [*heads, *notes]
    context = _load_context(uow, game, heads_and_notes)
    if any(logged.seats for logged in heads_and_notes):
        owners = {token.id for token in uow.tokens.load_all(game.id) if token.role == "owner"}
        context = replace(context, owners=owners)
    return Excerpt(logged=heads, visibility=context, rules=game.rules, followers=followers)


def filter_new_entry(uow: UnitOfWork, game: Game[Any], caller: Caller, logged: LoggedEntry) -> Entry:
    """Returns an entry that has just been made, as the caller who made it sees it.

    Nothing of an ordinary move can be hidden yet, so in the usual case this reads nothing from storage.
    """
    if not _may_involve_a_secret(game, logged):
        if caller.role != "owner":
            return logged.entry.hide_owner_fields()
        # An owner is shown the external id of their own seat, but only a seat in an API key's game can have one.
        if caller.key_name or not game.key_name:
            return logged.entry
    return load_excerpt(uow, game, [logged]).list_entries(caller)[0]


def load_entry_for_caller(uow: UnitOfWork, game: Game[Any], caller: Caller, seq: int) -> Entry | None:
    """Loads one entry as the caller sees it. Returns None if the game has no entry with this seq."""
    excerpt = load_excerpt(uow, game, uow.log.get(game, [seq]))
    if not excerpt.logged:
        return None
    return excerpt.list_entries(caller)[0]


def load_latest_passages(
    uow: UnitOfWork, game: Game[Any], caller: Caller, *, skipped_kinds: Sequence[str] = ()
) -> Iterator[PassageWithEntry]:
    """Yields the latest passages, newest first, leaving out the kinds of entry in `skipped_kinds`.

    It stops a few hundred passages back, so it is quick however long the game is.
    """
    newest_unread = game.version
    for batch_size in _LATEST_BATCH_SIZES:
        heads = uow.log.load_passages(game, range(newest_unread, 0, -1), batch_size, skipped_kinds)
        if not heads:
            return
        yield from load_story_excerpt(uow, game, heads).list_passages(caller)
        newest_unread = heads[-1].entry.seq - 1


def _may_involve_a_secret(game: Game[Any], logged: LoggedEntry) -> bool:
    """Says whether a new entry is sealed, or is tied to another entry or to a card that could be secret."""
    entry = logged.entry
    if logged.seats is not None or logged.parent or entry.about or entry.card:
        return True
    # An undo or a redo quotes its play, whose question is hidden if it is about a secret card.
    return bool(game.last_card and entry.reversed_seq)


def _load_context(uow: UnitOfWork, game: Game[Any], logged_entries: Sequence[LoggedEntry]) -> VisibilityContext:
    """Loads the facts that decide who sees these entries. It makes only the queries that they call for."""
    context = _load_card_context(uow, game, logged_entries)

    if any(logged.entry.kind in TABLE_KINDS for logged in logged_entries):
        context = replace(context, tables=uow.tables.load_upload_seqs(game.id))

    secret_rolls = [
        logged.entry.seq for logged in logged_entries if logged.entry.dice and find_secrecy(logged, context)
    ]
    if secret_rolls:
        context = replace(context, revealed=uow.log.find_revealed(game.id, secret_rolls))

    if game.key_name and logged_entries:
        external_ids = {token.id: token.external_id for token in uow.tokens.load_all(game.id) if token.external_id}
        context = replace(context, external_ids=external_ids)
    return context


def _load_card_context(uow: UnitOfWork, game: Game[Any], logged_entries: Sequence[LoggedEntry]) -> VisibilityContext:
    """Loads the facts about the cards that affect these entries, or affect the plays that they undid or redid."""
    entries = [logged.entry for logged in logged_entries]
    reversed_plays = []
    if game.last_card:
        reversed_plays = uow.log.get(game, [entry.reversed_seq for entry in entries if entry.reversed_seq])

    card_ids: set[int] = set()
    for logged in (*logged_entries, *reversed_plays):
        card_ids.update(logged.cards)
    for entry in entries:
        if entry.card:
            card_ids.update(entry.card.links)
    if not card_ids:
        return _EMPTY_CONTEXT

    cards = uow.cards.get(game.id, {entry.card_id for entry in entries if entry.card_id})
    secret_cards = uow.cards.find_secret_cards(game.id, card_ids)
    context = VisibilityContext(secret_cards=secret_cards, cards={card.id: card for card in cards})
    hidden_questions = {play.entry.seq for play in reversed_plays if has_hidden_question(play, context)}
    return replace(context, hidden_questions=hidden_questions)
