"""Works out which actions are open to a caller, and plays an action by its id.

An action is one offer of a move. Its id is the move's id, followed by a colon and a qualifier if the move has several
offers. The plays are listed in `next`, and everything else that is open, such as notes and undo, in `also`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache

from domain.core.access import Caller, require_role
from domain.core.errors import RuleConflict, make_game_full_error
from domain.core.game import AnyGame, AnyRules, Game
from domain.core.play.forms import flatten_input
from domain.core.play.inputs import get_input_fields
from domain.core.play.move_loading import index_by_id
from domain.core.play.moves import AnyMove, MaybeSecret, Move
from domain.core.play.offers import Input, Offer
from domain.core.play.turns import S
from domain.core.text.wording import clip, format_list, join_sentences, normalise_name
from domain.ports import Retry, Services, UnitOfWork
from domain.services.commands import Command, SharedCommand, build_command
from domain.services.moves.cards import CardDraw, CardEdit, CardRemoval, NewCard
from domain.services.moves.notes import Narrate, Note
from domain.services.moves.oracles import OracleRequest
from domain.services.moves.rewrites import NoteRemoval, Rewrite
from domain.services.moves.rolls import DiceRequest
from domain.services.moves.settings import Reveal
from domain.services.moves.tables import TableRemoval
from domain.services.moves.undo import Redo, Undo, find_refusal_to_reverse
from domain.services.play import play_chosen
from domain.services.preconditions import Preconditions
from domain.services.queries.games import get_game
from domain.services.recording import Played

SHARED_MOVES: tuple[type[SharedCommand], ...] = (
    Undo,
    Redo,
    Reveal,
    Note,
    Narrate,
    Rewrite,
    NoteRemoval,
    NewCard,
    CardDraw,
    CardEdit,
    CardRemoval,
    OracleRequest,
    DiceRequest,
    TableRemoval,
)
"""The moves that every game takes besides its own, in the order of their routes."""

_MOST_USED_FIRST = ("note", "narrate", "rewrite", "oracle", "dice", "add-card", "edit-card", "draw-card")
"""The ids that come first in `also`. Those in the game's `Rules.order_of_also` follow them."""


@cache
def get_all_moves(rules: AnyRules) -> Mapping[str, AnyMove]:
    """Returns every move that a game takes, by id: its own, and then the shared ones."""
    moves: list[AnyMove] = [*rules.moves.values(), *SHARED_MOVES]
    return index_by_id(moves)


def list_also(game: AnyGame, caller: Caller) -> list[str]:
    """Lists the ids of the moves that are open to the caller besides those in `next`.

    It reads nothing from storage, so it may list an undo or a redo that is someone else's to make.
    """
    situation = game.rules.make_situation(game.state, caller)
    is_full = not game.has_room_for()
    move_ids = []
    for move in _order_also_moves(game.rules):
        if is_full and move.spec.when_full == "refused":
            continue
        if game.lets(caller, move.spec) and _has_something_to_do(move, game, situation):
            move_ids.append(move.spec.id)
    return move_ids


async def list_also_for_caller(services: Services, game: AnyGame, caller: Caller) -> list[str]:
    """Does the same as `list_also`, but leaves out an undo or a redo that is someone else's to make."""

    def read_barred_ids(uow: UnitOfWork) -> list[str]:
        barred_ids = []
        if game.last_play and find_refusal_to_reverse(uow, game, caller, game.last_play):
            barred_ids.append("undo")
        if game.redo_seq and find_refusal_to_reverse(uow, game, caller, game.redo_seq):
            barred_ids.append("redo")
        return barred_ids

    move_ids = list_also(game, caller)
    if caller.role != "player":
        return move_ids
    barred_ids = await services.repository.read(read_barred_ids)
    return [move_id for move_id in move_ids if move_id not in barred_ids]


async def explain(services: Services, game_id: str, caller: Caller, action: str) -> tuple[AnyMove, Offer]:
    """Returns the move and the offer that an action's id stands for. It refuses an action that is not open."""

    def read(uow: UnitOfWork) -> tuple[AnyMove, Offer]:
        game = get_game(uow, game_id)
        move, offer = _get_open_action(uow, game, caller, action)
        return move, replace(offer, stakes=move.compute_stakes(offer, game.state))

    return await services.repository.read(read)


async def play_action(
    services: Services,
    game_id: str,
    caller: Caller,
    action: str,
    fill_in: Callable[[Game[S], type[Move[S]], Offer], Move[S]],
    preconditions: Preconditions,
    retry: Retry | None,
) -> Played[S]:
    """Plays an action by its id, if it is open once the game is locked. `fill_in` builds the move from its offer."""

    def choose_command(uow: UnitOfWork, game: Game[S]) -> Command[S]:
        move_class, offer = _get_open_action(uow, game, caller, action)
        move = fill_in(game, move_class, offer)
        return build_command(move)

    return await play_chosen(services, game_id, caller, choose_command, preconditions, retry)


@cache
def _order_also_moves(rules: AnyRules) -> list[AnyMove]:
    """Returns the moves that `also` may list, in its order."""
    moves = get_all_moves(rules)
    ordered_ids = dict.fromkeys([*_MOST_USED_FIRST, *rules.order_of_also, *moves])
    ordered_moves = [moves[move_id] for move_id in ordered_ids if move_id in moves]
    return [move for move in ordered_moves if move.spec.listed == "also"]


def _has_something_to_do(move: AnyMove, game: AnyGame, situation: object) -> bool:
    if issubclass(move, SharedCommand):
        return move.is_open(game)
    return any(move.list_offers(situation))


def _get_open_action(uow: UnitOfWork, game: AnyGame, caller: Caller, action: str) -> tuple[AnyMove, Offer]:
    """Looks up an action by its id, as someone may have typed that. It refuses one that is not open to the caller."""
    action_id = normalise_name(action)
    move_id, _, _ = action_id.partition(":")
    move = get_all_moves(game.rules).get(move_id)
    if move is None:
        raise _make_not_open_error(game, caller, action_id)
    for offer in _list_open_offers(uow, game, caller, move):
        if offer.id == action_id:
            return move, _add_secrecy_inputs(move, offer)

    # A missing role or a house rule is the more useful reason to give, but nothing at all is open to a spectator.
    if caller.role != "spectator":
        require_role(caller, move.spec.needs, game.rules.owner)
        for house_rule in move.spec.governed_by:
            game.house_rules.require(caller, house_rule)
    raise _make_not_open_error(game, caller, action_id)


def _list_open_offers(uow: UnitOfWork, game: AnyGame, caller: Caller, move: AnyMove) -> Iterable[Offer]:
    if move.spec.listed == "next":
        is_open = game.has_room_for() and game.lets(caller, move.spec)
    else:
        is_open = move.spec.id in list_also(game, caller)
    if not is_open:
        return []
    if issubclass(move, SharedCommand):
        narrowings = move.load_narrowings(uow, game, caller)
        return [move.offer(None, narrowings)]
    situation = game.rules.make_situation(game.state, caller)
    return move.list_offers(situation)


def _add_secrecy_inputs(move: AnyMove, offer: Offer) -> Offer:
    """Adds `secret` and `to`, which a move's own form leaves out, if the move may be sent in secret."""
    if issubclass(move, MaybeSecret) and move.may_be_secret:
        return replace(offer, inputs=offer.inputs + _build_secrecy_inputs())
    return offer


@cache
def _build_secrecy_inputs() -> tuple[Input, ...]:
    inputs: list[Input] = []
    for input_field in get_input_fields(MaybeSecret).values():
        inputs.extend(flatten_input(input_field))
    return tuple(inputs)


def _make_not_open_error(game: AnyGame, caller: Caller, action_id: str) -> RuleConflict:
    """Makes the error for an action that is not open. It says what the game is waiting for, and what is open."""
    if not game.has_room_for():
        return make_game_full_error("it has reached 32 MiB. You can still read it. To keep playing, start a new game")
    open_ids = [offer.id for offer in game.list_offers(caller)]
    open_ids.extend(list_also(game, caller))
    if not open_ids:
        open_ids = ["none"]
    pending = game.rules.standing(game.state).pending
    detail = join_sentences(
        f"“{clip(action_id, 60)}” is not open now.", *pending[:1], f"Open to you: {format_list(open_ids)}."
    )
    return RuleConflict("not-listed", detail)
