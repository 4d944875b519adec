"""Manages seats. A seat is the token of a person whom an integration, or the built-in bot, knows by its own id."""

from dataclasses import replace

from domain.core.access import Caller, Token, compute_digest, make_key_caller, require_role
from domain.core.errors import Forbidden
from domain.core.game import AnyGame
from domain.core.play.turns import S
from domain.ports import Repository, Services, UnitOfWork
from domain.services.commands import Command, CommandContext, Decision
from domain.services.queries.games import get_game
from domain.services.seating import tokens


async def find_seat(repository: Repository, game_id: str, person: str) -> Token | None:
    """Returns the token of the person who has this external id, if they have a seat at the game."""
    return await repository.look_up(lambda uow: uow.tokens.find_seat(game_id, person))


def add_seating(command: Command[S], person: str, label: str | None) -> Command[S]:
    """Extends a command that adds a character, so that it also gives that character to this person."""

    def decide(context: CommandContext[S]) -> Decision[S]:
        decision = command.decide(context)
        character_id = decision.report.created_id
        assert character_id is not None
        _give_character(context, character_id, person, label)
        return decision

    return replace(command, decide=decide)


async def give_back(services: Services, game: AnyGame, owner: Caller, person: str) -> None:
    """Makes a person a player again, with a new seat if theirs was revoked. An owner stays an owner."""
    require_role(owner, "owner", game.rules.owner)
    seat = await find_seat(services.repository, game.id, person)
    if seat is None:
        api_key = make_key_caller(str(game.key_name))
        await tokens.issue(services, game.id, api_key, "player", label=None, characters=(), external_id=person)
    elif seat.role != "owner":
        await tokens.change(services, game.id, owner, seat.id, {"role": "player"})


async def set_secret(services: Services, game_id: str, secret: str, label: str | None, person: str | None) -> None:
    """Makes this the secret of a person's seat or, with no person, of a new owner's token. A repeat changes nothing."""
    digest = compute_digest(secret)

    def write(uow: UnitOfWork) -> None:
        get_game(uow, game_id, lock=True)
        if uow.tokens.was_revoked(game_id, digest=digest):
            raise Forbidden(
                "forbidden", "That token has since been replaced or revoked. Ask the game's owner for a new one."
            )
        if uow.tokens.find(digest):
            return

        if person is None:
            tokens.require_room_for_token(uow, game_id)
            token = Token(id=services.system.make_id(), role="owner", label=label, characters=())
            uow.tokens.add(game_id, token, digest)
            return

        seat = uow.tokens.find_seat(game_id, person)
        if seat is None:
            raise make_no_seat_error()
        uow.tokens.remove(game_id, seat.id)
        uow.tokens.add(game_id, seat, digest)

    await services.change_game(game_id, write)


def make_no_seat_error() -> Forbidden:
    """Makes the error for a person who has no seat at the game."""
    return Forbidden(
        "no-seat",
        "That person has no seat in this game, which means that they have not been given access to it.",
        api_advice="Issue a token with their id as its `external_id`.",
    )


def _give_character(context: CommandContext[S], character_id: int, person: str, label: str | None) -> None:
    """Adds a character to a person's seat. A newcomer is given a player's seat, but someone who lost theirs is not."""
    uow = context.uow
    game_id = context.game.id
    seat = uow.tokens.find_seat(game_id, person)
    if seat is None:
        is_unseated = uow.tokens.was_revoked(game_id, external_id=person)
    else:
        is_unseated = seat.role not in ("owner", "player")
    if is_unseated:
        raise Forbidden("unseated", "The game master has removed you from this game.")

    if seat is None:
        tokens.require_room_for_token(uow, game_id)
        tokens.add_token(uow, context.system, game_id, "player", label, characters=[character_id], external_id=person)
    else:
        uow.tokens.change(game_id, replace(seat, characters=(*seat.characters, character_id)))
