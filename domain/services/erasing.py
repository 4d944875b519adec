"""Erasing words. One commit hides them from everyone, and they are then scrubbed from the disk in slices."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from domain import limits
from domain.access import Caller, require_role
from domain.errors import Forbidden, Refused, game_full, unknown_card
from domain.game import Game, S
from domain.journal.erasure import Erasure, Wanted
from domain.journal.excerpts import entry_for
from domain.journal.redacting import Erasing
from domain.journal.updates import listable
from domain.log import Report
from domain.play import Command, Decide, Decision, Guard, Played, Sitting, load, play
from domain.ports import House, Records
from domain.services.reading import excerpts_of
from domain.wording import counted

_CARDS_AT_ONCE = 25


async def erase(
    house: House, game_id: str, caller: Caller, wanted: Wanted, command: Callable[[Decide[S]], Command[S]], guard: Guard
) -> Played[S]:
    """Most of the log is read before the game is locked, and only what came meanwhile after."""
    require_role(caller, "player")
    game = await house.repository.read(lambda records: _checked(records, game_id, caller, wanted))
    erasure = Erasure(wanted, caller)
    async for excerpt in excerpts_of(house, game, range(erasure.read_through + 1, game.version + 1)):
        for logged in excerpt.logged:
            erasure.consider(logged)
    played = await play(house, game_id, caller, command(lambda sitting: _hide(sitting, wanted, erasure)), guard)
    await scrub(house, game_id)

    def as_scrubbed(records: Records) -> Played[S]:
        now = load(records, game_id)
        return replace(played, game=now, entry=entry_for(records, now, caller, played.entry.seq) or played.entry)

    return await house.repository.read(as_scrubbed)


async def scrub(house: House, game_id: str) -> None:
    """Also finishes an erasure whose process died."""

    def scrub_a_slice(records: Records) -> bool:
        game = records.games.get(game_id, lock=True)
        if game is None or records.cards.scrub(game_id, _CARDS_AT_ONCE):
            return game is not None
        if (freed := records.log.scrub(game)) is not None:
            records.games.save(replace(game, size=max(0, game.size - freed)))
        return freed is not None

    while await house.change_to_free_room(game_id, scrub_a_slice):
        pass
    await house.repository.forget()


def _checked(records: Records, game_id: str, caller: Caller, wanted: Wanted) -> Game[Any]:
    game, is_owner = load(records, game_id), caller.role == "owner"
    if (last := max(wanted.entries, default=0)) > game.version:
        raise Refused("unknown-entry", f"There is no entry {last}. The game's `version` is the last one's seq.")
    if wanted.actor not in (None, caller.id) and not is_owner:
        raise Forbidden("forbidden", "Only an owner may erase someone else's words. Your own id is in `you`.")
    if card := wanted.card:
        if card > game.last_card or (not is_owner and records.cards.secret_among(game_id, [card])):
            raise unknown_card(card)
        if not is_owner and records.cards.filed_by(game_id, card) != caller.id:
            raise Forbidden("forbidden", f"Card {card} is someone else's. Only they or an owner may erase it.")
    return game


def _hide(sitting: Sitting[S], wanted: Wanted, erasure: Erasure) -> Decision[S]:
    game, records, turn = sitting.game, sitting.records, sitting.turn
    while unread := range(erasure.read_through + 1, game.version + 1):
        for logged in records.log.slice(game, unread):
            erasure.consider(logged)
    if wanted.actor:
        _unlabel(records, game.id, wanted.actor, is_known=erasure.has_met_actor or wanted.actor == turn.caller.id)
    if game.size >= limits.FULL_GAME_BYTES and not erasure.passages and len(erasure.entries) < 2:
        raise game_full("it takes only an erasure that gives it room")
    # Its own entry is scrubbed last, so there is work on record until all of it is done.
    own = Erasing.LABEL if wanted.actor == turn.caller.id else Erasing.NOTHING
    records.log.hide(game.id, erasure.entries | {turn.seq: own})
    after = replace(
        game,
        size=game.size - _erase_cards(records, game.id, erasure),
        last_play=None if erasure.takes_words_of(game.last_play) else game.last_play,
        redo_seq=None if erasure.takes_words_of(game.redo_seq) else game.redo_seq,
    )
    count = sum(map(erasure.takes_words_of, erasure.entries))
    report = Report(summary=f"The words of {counted(count, 'entry', 'entries')} are erased for good.")
    return Decision(after, report, affects=listable(list(erasure.passages)))


def _unlabel(records: Records, game_id: str, actor: str, *, is_known: bool) -> None:
    if token := next((each for each in records.tokens.all(game_id) if each.id == actor), None):
        records.tokens.change(game_id, replace(token, label=None))
    elif not is_known:
        raise Refused("unknown-actor", "Nobody with that id has played here. An entry's `actor` has its author's id.")


def _erase_cards(records: Records, game_id: str, erasure: Erasure) -> int:
    """Returns the bytes that this frees."""
    cards, reworded = records.cards, erasure.edits.keys() - erasure.cards
    marks = cards.marks(game_id, erasure.cards | reworded)
    cards.hide(game_id, erasure.cards)
    kept = [
        cards.put(game_id, erasure.left_of(card), marks[card.id].touched, marks[card.id].filed_by)
        for card in cards.get(game_id, reworded)
    ]
    return sum(mark.size for mark in marks.values()) - sum(kept)
