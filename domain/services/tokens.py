"""Issuing, changing and revoking a game's tokens. Only a change of role or characters leaves an entry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from domain.core import limits
from domain.core.access import BOT_KEY, Caller, Role, Token, digest_of, require_key_for_external_id
from domain.core.errors import ExternalIdTaken, NotFound, Refused, game_full
from domain.core.game import Game
from domain.core.log import SEAT, Report
from domain.core.wording import counted
from domain.ports import Services, System, UnitOfWork
from domain.services.commands import Command, Decision
from domain.services.erasure_finishing import require_no_erasure, wait_out_erasures
from domain.services.reading import load
from domain.services.recording import take_turn

T = TypeVar("T")


class Rescue(NamedTuple):
    secret: str
    game_kind: str
    other_owners: Sequence[str]
    """The ids of the game's other owner tokens, which still work."""


def mint(
    uow: UnitOfWork,
    system: System,
    game_id: str,
    role: Role,
    label: str | None = None,
    characters: Sequence[int] = (),
    external_id: str | None = None,
) -> tuple[Token, str]:
    token, secret = Token(system.new_id(), role, label, tuple(characters), external_id=external_id), system.new_secret()
    _require_free_seat(uow, game_id, token)
    uow.tokens.add(game_id, token, digest_of(secret))
    return token, secret


async def issue(
    services: Services,
    game_id: str,
    caller: Caller,
    role: Role,
    label: str | None,
    characters: Sequence[int],
    external_id: str | None = None,
) -> tuple[Token, str]:
    def work(uow: UnitOfWork, game: Game[Any]) -> tuple[Token, str]:
        # Nobody holds the key of the bot's games, so there the game master seats again whom they unseated.
        is_back = game.key_name == BOT_KEY and uow.tokens.was_revoked(game_id, external_id=external_id)
        if external_id is not None and not is_back:
            require_key_for_external_id(caller.key_name)
        require_room_for_token(uow, game_id)
        _require_characters(game, characters)
        return mint(uow, services.system, game_id, role, label, characters, external_id)

    return await _with_game(services, game_id, work)


async def all_of(services: Services, game_id: str) -> list[Token]:
    return await services.repository.read(lambda uow: uow.tokens.all(game_id))


def require_room_for_token(uow: UnitOfWork, game_id: str) -> None:
    if len(uow.tokens.all(game_id)) >= limits.OF_EACH:
        raise game_full(f"it has {limits.OF_EACH} seats. Revoke one first")


async def rescue(services: Services, game_id: str, label: str) -> Rescue:
    """Issues an owner token for someone who is locked out. It knows no limit, and replaces the last one so issued."""

    def work(uow: UnitOfWork, game: Game[Any]) -> Rescue:
        other_owners = []
        for token in uow.tokens.all(game_id):
            if token.label == label:
                uow.tokens.remove(game_id, token.id)
            elif token.role == "owner":
                other_owners.append(token.id)
        _, secret = mint(uow, services.system, game_id, "owner", label)
        return Rescue(secret, game.rules.kind, other_owners)

    return await _with_game(services, game_id, work)


async def change(services: Services, game_id: str, caller: Caller, token_id: str, fields: Mapping[str, Any]) -> Token:
    if "external_id" in fields:
        require_key_for_external_id(caller.key_name)

    def work(caller: Caller, uow: UnitOfWork, game: Game[Any]) -> Token:
        require_no_erasure(game)
        old = _find(uow, game_id, token_id)
        new = replace(old, **fields)
        _require_characters(game, fields.get("characters", ()))
        _require_free_seat(uow, game_id, new)
        if new.role != "owner":
            _require_another_owner(uow, game, old)
        uow.tokens.change(game_id, new)
        if (old.role, old.characters) != (new.role, new.characters):
            take_turn(uow, services.system, game, caller, _reseating(old, new), None)
        return new

    return await wait_out_erasures(
        services, game_id, caller, lambda who: _with_game(services, game_id, partial(work, who))
    )


async def revoke(services: Services, game_id: str, token_id: str) -> None:
    def work(uow: UnitOfWork, game: Game[Any]) -> None:
        _require_another_owner(uow, game, _find(uow, game_id, token_id))
        uow.tokens.remove(game_id, token_id)

    await _with_game(services, game_id, work)


def _reseating(old: Token, new: Token) -> Command[Any]:
    """It names no label, which would outlast the erasing of that person."""
    characters = f", for {counted(len(new.characters), 'character')}" if new.characters else ""
    report = Report(
        summary=f"A seat is changed: it is now {'an' if new.role == 'owner' else 'a'} {new.role}'s{characters}."
    )
    return Command(
        kind=SEAT,
        decide=lambda context: Decision(context.game, report),
        request={"seat": new.id, "role": new.role, "was": old.role, "characters": list(new.characters)},
        undoable=False,
        needs="owner",
    )


def _require_another_owner(uow: UnitOfWork, game: Game[Any], leaving: Token) -> None:
    owners = [each.id for each in uow.tokens.all(game.id) if each.role == "owner"]
    if owners == [leaving.id] and game.key_name in (None, BOT_KEY):
        raise Refused(
            "last-owner", "That is the only owner's seat, and nobody could run the game. Issue another first."
        )


async def _with_game(services: Services, game_id: str, work: Callable[[UnitOfWork, Game[Any]], T]) -> T:
    return await services.change(game_id, lambda uow: work(uow, load(uow, game_id, lock=True)))


def _find(uow: UnitOfWork, game_id: str, token_id: str) -> Token:
    for token in uow.tokens.all(game_id):
        if token.id == token_id:
            return token
    raise NotFound("not-found", "This game has no such seat. Its `tokens` list the ids.")


def _require_free_seat(uow: UnitOfWork, game_id: str, token: Token) -> None:
    seated = token.external_id and uow.tokens.seat(game_id, token.external_id)
    if seated and seated.id != token.id:
        raise ExternalIdTaken(
            "That person already has a seat at this game. The token with that `external_id` is in `id`.", seated.id
        )


def _require_characters(game: Game[Any], characters: Sequence[int]) -> None:
    known = game.rules.character_ids(game.state)
    for character in characters:
        if character not in known:
            raise Refused("unknown-character", f"This game has no character {character} for a seat to play.")
