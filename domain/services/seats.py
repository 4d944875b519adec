"""Seats: the tokens of people whom an integrator, or the built-in bot, knows by an id of its own."""

from dataclasses import replace
from typing import Any

from domain.core.access import Caller, Token, digest_of, key_holder, require_role
from domain.core.errors import Forbidden
from domain.core.game import Game
from domain.core.turns import S
from domain.ports import Repository, Services, UnitOfWork
from domain.services import tokens
from domain.services.commands import Command, CommandContext, Decision
from domain.services.reading import load
from domain.services.tokens import mint, require_room_for_token


async def seat_of(repository: Repository, game_id: str, person: str) -> Token | None:
    return await repository.look_up(lambda uow: uow.tokens.seat(game_id, person))


def seating(command: Command[S], person: str, label: str | None) -> Command[S]:
    """The command adds a character. This also gives it to the person, with a player's seat if they have none."""

    def decide(context: CommandContext[S]) -> Decision[S]:
        decision, uow, game_id = command.decide(context), context.uow, context.game.id
        new, held = decision.report.created_id or 0, uow.tokens.seat(game_id, person)
        if held.role not in ("owner", "player") if held else uow.tokens.was_revoked(game_id, external_id=person):
            raise Forbidden("unseated", "The game master has taken your seat away.")
        if held:
            uow.tokens.change(game_id, replace(held, characters=(*held.characters, new)))
        else:
            require_room_for_token(uow, game_id)
            mint(uow, context.system, game_id, "player", label, [new], external_id=person)
        return decision

    return replace(command, decide=decide)


async def give_back(services: Services, game: Game[Any], owner: Caller, person: str) -> None:
    """Makes them a player, with a seat of their own if they have none."""
    require_role(owner, "owner", game.rules.owner)
    held = await seat_of(services.repository, game.id, person)
    if held is None:
        await tokens.issue(services, game.id, key_holder(str(game.key_name)), "player", None, (), person)
    elif held.role != "owner":
        await tokens.change(services, game.id, owner, held.id, {"role": "player"})


async def hand_out(services: Services, game_id: str, secret: str, label: str | None, person: str | None) -> None:
    """Makes this the secret of the person's seat or, with no person, of a new owner's. A repeat changes nothing."""
    digest = digest_of(secret)

    def work(uow: UnitOfWork) -> None:
        load(uow, game_id, lock=True)
        if uow.tokens.was_revoked(game_id, digest=digest):
            raise Forbidden("forbidden", "That token has since been replaced or revoked. Ask for another.")
        if uow.tokens.find(digest):
            return
        if person is None:
            require_room_for_token(uow, game_id)
            uow.tokens.add(game_id, Token(services.system.new_id(), "owner", label, ()), digest)
        elif seat := uow.tokens.seat(game_id, person):
            uow.tokens.remove(game_id, seat.id)
            uow.tokens.add(game_id, seat, digest)
        else:
            raise no_seat()

    await services.change(game_id, work)


def no_seat() -> Forbidden:
    return Forbidden("no-seat", "That person has no seat here. Issue a token with their id as its `external_id`.")
