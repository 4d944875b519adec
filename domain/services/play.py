"""Plays a command. Every move that a client sends takes this path, in any game and from any adapter.

One transaction locks the game, checks that the command may be played, and has `recording` decide and store it. The
caller is answered only once that transaction is on disk.
"""

from collections.abc import Callable
from functools import partial

from domain.core import limits
from domain.core.access import Caller, require_role
from domain.core.errors import make_game_full_error
from domain.core.game import Game
from domain.core.play.turns import S
from domain.ports import Retry, Services, UnitOfWork
from domain.services.commands import Command
from domain.services.erasure.finishing import require_no_erasure, wait_out_erasures
from domain.services.preconditions import (
    Preconditions,
    find_earlier_answer,
    make_optional_retry,
    require_version,
)
from domain.services.queries.games import get_game
from domain.services.recording import Played, record_command


async def play(
    services: Services, game_id: str, caller: Caller, command: Command[S], preconditions: Preconditions
) -> Played[S]:
    """Plays a command, and returns the game and the entry that result. If it is refused, nothing changes."""
    # A caller who lacks the role is refused before they can take a place in the game's queue.
    require_role(caller, command.needs)
    retry = make_optional_retry(caller, command, preconditions.idempotency_key)
    return await play_chosen(services, game_id, caller, lambda uow, game: command, preconditions, retry)


async def play_chosen(
    services: Services,
    game_id: str,
    caller: Caller,
    choose_command: Callable[[UnitOfWork, Game[S]], Command[S]],
    preconditions: Preconditions,
    retry: Retry | None,
) -> Played[S]:
    """Plays a command that is chosen once the game is locked, so that it may depend on how the game stands."""

    def play_in_transaction(caller: Caller, uow: UnitOfWork) -> Played[S]:
        game: Game[S] = get_game(uow, game_id, lock=True)
        require_no_erasure(game)

        # A repeat is recognised before the version is checked, since its first try has moved the version on.
        earlier_answer = find_earlier_answer(uow, game, caller, retry)
        if earlier_answer:
            return earlier_answer
        require_version(game, preconditions)

        command = choose_command(uow, game)
        _require_permission(game, caller, command)
        _require_room(game, command)
        return record_command(uow, services.system, game, caller, command, retry)

    async def attempt(caller: Caller) -> Played[S]:
        return await services.change_game(game_id, partial(play_in_transaction, caller))

    return await wait_out_erasures(services, game_id, caller, attempt)


def _require_permission(game: Game[S], caller: Caller, command: Command[S]) -> None:
    """Refuses a command that the caller's role, or a house rule, does not allow."""
    require_role(caller, command.needs)
    for house_rule in command.governed_by:
        game.house_rules.require(caller, house_rule)


def _require_room(game: Game[S], command: Command[S]) -> None:
    """Refuses a command if the game is full, unless it is one that a full game still takes."""
    if command.when_full == "always" or game.has_room_for():
        return
    if command.when_full == "for-a-while" and game.size < limits.FULL_GAME_BYTES:
        return
    raise make_game_full_error(
        "it has reached 32 MiB", api_advice="Erase some of its text to free space, or start a new game."
    )
