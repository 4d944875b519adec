"""Erasing words. One commit hides them from everyone, and they are then scrubbed from the disk in slices."""

from dataclasses import replace
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import Caller, require_role
from domain.core.errors import Forbidden, Refused, game_full, unknown_card
from domain.core.game import Game
from domain.core.inputs import IDS, Ask, WrongInput
from domain.core.log import Erasing, Report
from domain.core.moves import Move
from domain.core.turns import S
from domain.core.wording import counted
from domain.journal.erasure import Sweep, Wanted
from domain.journal.excerpts import entry_for
from domain.journal.updates import listable
from domain.ports import Services, UnitOfWork
from domain.services.commands import CommandContext, Decision, command_of
from domain.services.play import Played, Preconditions, load, play
from domain.services.reading import excerpts_of

_CARDS_AT_ONCE = 25


class Erasure(Move[Any], id="erase", title="Erase words", needs="player", undoable=False, when_full="always"):
    """Erases words for good, in every version and for everyone. The dice stay. Send one of the three fields. The owner
    erases anything, and a player what they wrote."""

    example = {"entries": [2]}

    entries: Annotated[
        tuple[int, ...] | None,
        Ask(span=IDS, count=range(1, limits.ERASED_ENTRIES + 1), repeats=True, about="Their seqs."),
    ] = None
    card: Annotated[int | None, Ask(span=IDS, about="The card goes too, with all that was logged of it.")] = None
    actor: Annotated[
        str | None, Ask(length=limits.NAME, about="An actor's id. Their label goes too, and the cards that they filed.")
    ] = None

    def check(self) -> None:
        if len(self.given()) != 1:
            raise WrongInput(why="must have just one of “entries”, “card” and “actor”")

    def request(self) -> dict[str, Any]:
        """Not the card, which may have been a secret."""
        return {name: value for name, value in super().request().items() if name != "card"}


async def erase(
    services: Services, game_id: str, caller: Caller, asked: Erasure, preconditions: Preconditions
) -> Played[Any]:
    """Most of the log is read before the game is locked, and only what came meanwhile after."""
    require_role(caller, asked.spec.needs)
    wanted = Wanted(entries=frozenset(asked.entries or ()), card=asked.card, actor=asked.actor)
    game = await services.repository.read(lambda uow: _checked(uow, game_id, caller, wanted))
    erasure = Sweep(wanted, caller)
    async for excerpt in excerpts_of(services, game, range(erasure.read_through + 1, game.version + 1)):
        for logged in excerpt.logged:
            erasure.consider(logged)
    command = replace(command_of(asked), decide=lambda context: _hide(context, wanted, erasure))
    played = await play(services, game_id, caller, command, preconditions)
    await scrub(services, game_id)

    def as_scrubbed(uow: UnitOfWork) -> Played[Any]:
        now = load(uow, game_id)
        return replace(played, game=now, entry=entry_for(uow, now, caller, played.entry.seq) or played.entry)

    return await services.repository.read(as_scrubbed)


async def scrub(services: Services, game_id: str) -> None:
    """Also finishes an erasure whose process died."""

    def scrub_a_slice(uow: UnitOfWork) -> bool:
        game = uow.games.get(game_id, lock=True)
        if game is None or uow.cards.scrub(game_id, _CARDS_AT_ONCE):
            return game is not None
        if (freed := uow.log.scrub(game)) is not None:
            uow.games.save(replace(game, size=max(0, game.size - freed)))
        return freed is not None

    while await services.change_to_free_room(game_id, scrub_a_slice):
        pass
    await services.repository.forget()


def _checked(uow: UnitOfWork, game_id: str, caller: Caller, wanted: Wanted) -> Game[Any]:
    game, is_owner = load(uow, game_id), caller.role == "owner"
    if (last := max(wanted.entries, default=0)) > game.version:
        raise Refused("unknown-entry", f"There is no entry {last}. The game's `version` is the last one's seq.")
    if wanted.actor not in (None, caller.id) and not is_owner:
        raise Forbidden("forbidden", "Only an owner may erase someone else's words. Your own id is in `you`.")
    if card := wanted.card:
        if card > game.last_card or (not is_owner and uow.cards.secret_among(game_id, [card])):
            raise unknown_card(card)
        if not is_owner and uow.cards.filed_by(game_id, card) != caller.id:
            raise Forbidden("forbidden", f"Card {card} is someone else's. Only they or an owner may erase it.")
    return game


def _hide(context: CommandContext[S], wanted: Wanted, erasure: Sweep) -> Decision[S]:
    game, uow, turn = context.game, context.uow, context.turn
    while unread := range(erasure.read_through + 1, game.version + 1):
        for logged in uow.log.slice(game, unread):
            erasure.consider(logged)
    if wanted.actor:
        _unlabel(uow, game.id, wanted.actor, is_known=erasure.has_met_actor or wanted.actor == turn.caller.id)
    if game.size >= limits.FULL_GAME_BYTES and not erasure.passages and len(erasure.entries) < 2:
        raise game_full("it takes only an erasure that gives it room")
    # Its own entry is scrubbed last, so there is work on record until all of it is done.
    own = Erasing.LABEL if wanted.actor == turn.caller.id else Erasing.NOTHING
    uow.log.hide(game.id, erasure.entries | {turn.seq: own})
    after = replace(
        game,
        size=game.size - _erase_cards(uow, game.id, erasure),
        last_play=None if erasure.takes_words_of(game.last_play) else game.last_play,
        redo_seq=None if erasure.takes_words_of(game.redo_seq) else game.redo_seq,
    )
    count = sum(map(erasure.takes_words_of, erasure.entries))
    report = Report(summary=f"The words of {counted(count, 'entry', 'entries')} are erased for good.")
    return Decision(after, report, affects=listable(list(erasure.passages)))


def _unlabel(uow: UnitOfWork, game_id: str, actor: str, *, is_known: bool) -> None:
    if token := next((each for each in uow.tokens.all(game_id) if each.id == actor), None):
        uow.tokens.change(game_id, replace(token, label=None))
    elif not is_known:
        raise Refused("unknown-actor", "Nobody with that id has played here. An entry's `actor` has its author's id.")


def _erase_cards(uow: UnitOfWork, game_id: str, erasure: Sweep) -> int:
    """Returns the bytes that this frees."""
    cards, reworded = uow.cards, erasure.edits.keys() - erasure.cards
    marks = cards.marks(game_id, erasure.cards | reworded)
    cards.hide(game_id, erasure.cards)
    kept = [
        cards.put(game_id, erasure.left_of(card), marks[card.id].touched, marks[card.id].filed_by)
        for card in cards.get(game_id, reworded)
    ]
    return sum(mark.size for mark in marks.values()) - sum(kept)
