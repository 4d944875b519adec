"""What a caller may do: the plays of `next`, and what else is open besides."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NoReturn

from domain.core.access import Caller, require_role
from domain.core.errors import Refused, game_full
from domain.core.forms import flattened
from domain.core.game import Game, Rules
from domain.core.inputs import fields_of
from domain.core.moves import MaybeSecret, Move
from domain.core.offers import Input, Offer
from domain.core.wording import canonical, clip, listed, sentences
from domain.ports import Retry, Services, UnitOfWork
from domain.services.cards import CardDraw, CardEdit, CardRemoval, NewCard
from domain.services.commands import Command, SharedCommand, command_of
from domain.services.notes import Narrate, Note
from domain.services.oracles import OracleRequest
from domain.services.play import Preconditions, play_chosen
from domain.services.reading import load
from domain.services.recording import Played
from domain.services.rewrites import NoteRemoval, Rewrite
from domain.services.rolls import DiceRequest
from domain.services.settings import Reveal
from domain.services.tables import TableRemoval
from domain.services.undo import Redo, Undo, refusal_to_reverse

SHARED: tuple[type[SharedCommand], ...] = (
    *(Undo, Redo, Reveal),
    *(Note, Narrate, Rewrite, NoteRemoval),
    *(NewCard, CardDraw, CardEdit, CardRemoval),
    *(OracleRequest, DiceRequest, TableRemoval),
)
_MOST_USED_FIRST = ("note", "narrate", "rewrite", "oracle", "dice", "add-card", "edit-card", "draw-card")
"""The start of `also`. The game's `Rules.order_of_also` follows it."""


@cache
def moves_in(rules: Rules[Any]) -> Mapping[str, type[Move[Any]]]:
    """Everything that a game takes, by id. An action in `next` has its move's id, up to any colon."""
    return {**rules.moves, **{each.spec.id: each for each in SHARED}}


def also_for(game: Game[Any], caller: Caller) -> list[str]:
    now, has_room = game.rules.now(game.state, caller), game.has_room_for()
    return [
        move.spec.id
        for move in _asides(game.rules)
        if game.lets(caller, move.spec)
        and (has_room or move.spec.when_full != "refused")
        and (move.is_open(game) if issubclass(move, SharedCommand) else any(move.offers(now)))
    ]


async def also_open_to(services: Services, game: Game[Any], caller: Caller) -> list[str]:
    """Less an undo or a redo that is someone else's to make."""

    def someone_elses(uow: UnitOfWork) -> list[str]:
        latest = {"undo": game.last_play, "redo": game.redo_seq}
        return [name for name, seq in latest.items() if seq and refusal_to_reverse(uow, game, caller, seq)]

    barred = await services.repository.read(someone_elses) if caller.role == "player" else ()
    return [each for each in also_for(game, caller) if each not in barred]


async def explain(services: Services, game_id: str, caller: Caller, action: str) -> tuple[type[Move[Any]], Offer]:
    return await services.repository.read(lambda uow: _offered(uow, load(uow, game_id), caller, action))


async def act(
    services: Services,
    game_id: str,
    caller: Caller,
    action: str,
    fill_in: Callable[[Game[Any], type[Move[Any]], Offer], Move[Any]],
    preconditions: Preconditions,
    retry: Retry | None,
) -> Played[Any]:
    """Plays an action by its id, if it is open once the game is locked."""

    def choose(uow: UnitOfWork, game: Game[Any]) -> Command[Any]:
        return command_of(fill_in(game, *_offered(uow, game, caller, action)))

    return await play_chosen(services, game_id, caller, choose, preconditions, retry)


@cache
def _asides(rules: Rules[Any]) -> list[type[Move[Any]]]:
    moves = moves_in(rules)
    in_order = [
        moves[each] for each in dict.fromkeys([*_MOST_USED_FIRST, *rules.order_of_also, *moves]) if each in moves
    ]
    return [each for each in in_order if each.spec.listed == "also"]


def _offered(uow: UnitOfWork, game: Game[Any], caller: Caller, action: str) -> tuple[type[Move[Any]], Offer]:
    wanted = canonical(action)
    move = moves_in(game.rules).get(wanted.partition(":")[0])
    offers = _offers_of(move, uow, game, caller) if move else ()
    offer = next((each for each in offers if each.id == wanted), None)
    if move is None or offer is None:
        _refuse(game, caller, wanted, move)
    return move, replace(offer, inputs=offer.inputs + _secrecy()) if getattr(move, "may_be_secret", False) else offer


def _offers_of(move: type[Move[Any]], uow: UnitOfWork, game: Game[Any], caller: Caller) -> Iterable[Offer]:
    if move.spec.listed == "next":
        is_open = game.has_room_for() and game.lets(caller, move.spec)
    else:
        is_open = move.spec.id in also_for(game, caller)
    if is_open and issubclass(move, SharedCommand):
        return [move.offer(None, move.form_for(uow, game, caller))]
    return move.offers(game.rules.now(game.state, caller)) if is_open else ()


@cache
def _secrecy() -> tuple[Input, ...]:
    return tuple(flat for each in fields_of(MaybeSecret).values() for flat in flattened(each))


def _refuse(game: Game[Any], caller: Caller, wanted: str, move: type[Move[Any]] | None) -> NoReturn:
    if move and caller.role != "spectator":
        require_role(caller, move.spec.needs, game.rules.owner)
        for key in move.spec.governed_by:
            game.house_rules.require(caller, key)
    if not game.has_room_for():
        raise game_full("it has reached 32 MiB. It can still be read; play on in a new one")
    ids = listed([*(each.id for each in game.offers(caller)), *also_for(game, caller)]) or "none"
    first = next(iter(game.rules.standing(game.state).pending), None)
    raise Refused("not-listed", sentences(f"“{clip(wanted, 60)}” is not open now.", first, f"Open to you: {ids}."))
