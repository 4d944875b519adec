"""A few entries, with all that is needed to show them to anyone once the transaction has ended."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from domain.core.access import Caller
from domain.core.game import Game, Rules
from domain.core.log import TABLE_KINDS, Entry
from domain.core.logged import Logged
from domain.journal.passages import Told, tell_as_if_in_force
from domain.journal.visibility import Hindsight, has_hidden_question, secrecy_of, seen_by
from domain.ports import UnitOfWork

_NOTHING_SINCE = Hindsight()


@dataclass(frozen=True)
class Excerpt:
    logged: Sequence[Logged]
    hindsight: Hindsight
    rules: Rules[Any]
    followers: Mapping[int, Sequence[Logged]] = field(default_factory=dict)

    def entries(self, caller: Caller) -> list[Entry]:
        return [seen_by(caller, each, self.hindsight) for each in self.logged]

    def exported(self, caller: Caller) -> list[Entry]:
        """External ids belong to one server's key, so they stay behind."""
        return replace(self, hindsight=replace(self.hindsight, external_ids={})).entries(caller)

    def passages(self, caller: Caller) -> list[Told]:
        told = (
            tell_as_if_in_force(caller, head, self.followers.get(head.entry.seq, ()), self.hindsight, self.rules)
            for head in self.logged
            if not head.entry.withdrawn
        )
        return [each for each in told if each]


def excerpt_of(uow: UnitOfWork, game: Game[Any], logged: Sequence[Logged]) -> Excerpt:
    return Excerpt(logged, _hindsight_of(uow, game, logged), game.rules)


def story_excerpt_of(uow: UnitOfWork, game: Game[Any], heads: Sequence[Logged]) -> Excerpt:
    """Of entries that make passages, so with the notes that follow them."""
    notes = uow.log.followers(game, heads)
    followers: dict[int, list[Logged]] = {}
    for note in notes:
        followers.setdefault(note.entry.follows or 0, []).append(note)
    hindsight = _hindsight_of(uow, game, [*heads, *notes])
    if any(each.seats for each in (*heads, *notes)):
        owners = {seat.id for seat in uow.tokens.all(game.id) if seat.role == "owner"}
        hindsight = replace(hindsight, owners=owners)
    return Excerpt(heads, hindsight, game.rules, followers)


def as_first_seen(uow: UnitOfWork, game: Game[Any], caller: Caller, logged: Logged) -> Entry:
    """Of an entry that has just been made. Nothing of a plain move can be hidden yet, so that asks nothing."""
    entry = logged.entry
    may_quote_a_question = game.last_card and (entry.undoes or entry.redoes)
    if logged.seats is None and not (logged.parent or entry.about or entry.card or may_quote_a_question):
        if caller.role != "owner":
            return entry.for_others()
        if caller.key_name or not game.key_name:
            return entry
    return excerpt_of(uow, game, [logged]).entries(caller)[0]


def entry_for(uow: UnitOfWork, game: Game[Any], caller: Caller, seq: int) -> Entry | None:
    return next(iter(excerpt_of(uow, game, uow.log.get(game, [seq])).entries(caller)), None)


def latest_passages(uow: UnitOfWork, game: Game[Any], caller: Caller, *, but: Sequence[str] = ()) -> Iterator[Told]:
    """Newest first, leaving out some kinds. It gives up a few hundred back, so it is quick in any game."""
    before = game.version
    for count in (1, 16, 32, 64, 100, 100):
        heads = uow.log.passages(game, range(before, 0, -1), count, but)
        if not heads:
            return
        yield from story_excerpt_of(uow, game, heads).passages(caller)
        before = heads[-1].entry.seq - 1


def _hindsight_of(uow: UnitOfWork, game: Game[Any], logged: Sequence[Logged]) -> Hindsight:
    game_id, entries = game.id, [each.entry for each in logged]
    reversed_seqs = [entry.undoes or entry.redoes or 0 for entry in entries if entry.undoes or entry.redoes]
    reversed_plays = uow.log.get(game, reversed_seqs) if game.last_card else []
    named = {card for each in (*logged, *reversed_plays) for card in each.cards}
    named |= {link for entry in entries if entry.card for link in entry.card.links}
    hindsight = _NOTHING_SINCE
    if named:
        cards = uow.cards.get(game_id, {entry.card_id for entry in entries if entry.card_id})
        hindsight = Hindsight(uow.cards.secret_among(game_id, named), {card.id: card for card in cards})
        hidden_questions = {each.entry.seq for each in reversed_plays if has_hidden_question(each, hindsight)}
        hindsight = replace(hindsight, hidden_questions=hidden_questions)
    if any(entry.kind in TABLE_KINDS for entry in entries):
        hindsight = replace(hindsight, tables=uow.tables.put_at(game_id))
    if rolled := [each.entry.seq for each in logged if each.entry.dice and secrecy_of(each, hindsight)]:
        hindsight = replace(hindsight, revealed=uow.log.revealed_among(game_id, rolled))
    if game.key_name and entries:
        seats = {each.id: each.external_id for each in uow.tokens.all(game_id) if each.external_id}
        hindsight = replace(hindsight, external_ids=seats)
    return hindsight
