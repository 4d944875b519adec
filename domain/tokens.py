"""Issuing, changing and revoking a game's tokens. These are not commands: they leave no entry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from domain import limits
from domain.access import Role, Token, digest_of
from domain.errors import ExternalIdTaken, NotFound, Refused, game_full
from domain.game import Game
from domain.play import load
from domain.ports import House, Records, World

T = TypeVar("T")


def mint(
    records: Records,
    world: World,
    game_id: str,
    role: Role,
    label: str | None = None,
    characters: Sequence[int] = (),
    external_id: str | None = None,
) -> tuple[Token, str]:
    token, secret = Token(world.new_id(), role, label, tuple(characters), external_id=external_id), world.new_secret()
    _require_free_seat(records, game_id, token)
    records.tokens.add(game_id, token, digest_of(secret))
    return token, secret


async def issue(
    house: House, game_id: str, role: Role, label: str | None, characters: Sequence[int], external_id: str | None = None
) -> tuple[Token, str]:
    def work(records: Records, game: Game[Any]) -> tuple[Token, str]:
        if len(records.tokens.all(game_id)) >= limits.OF_EACH:
            raise game_full(f"it has {limits.OF_EACH} tokens. Revoke one first")
        _require_characters(game, characters)
        return mint(records, house.world, game_id, role, label, characters, external_id)

    return await _with_game(house, game_id, work)


async def rescue(house: House, game_id: str, label: str) -> str:
    """A new owner token for someone who is locked out. It knows no limit, and replaces the last one so issued."""

    def work(records: Records, _: Game[Any]) -> str:
        for token in records.tokens.all(game_id):
            if token.label == label:
                records.tokens.remove(game_id, token.id)
        return mint(records, house.world, game_id, "owner", label)[1]

    return await _with_game(house, game_id, work)


async def change(house: House, game_id: str, token_id: str, fields: Mapping[str, Any]) -> Token:
    def work(records: Records, game: Game[Any]) -> Token:
        token = replace(_find(records, game_id, token_id), **fields)
        _require_characters(game, fields.get("characters", ()))
        _require_free_seat(records, game_id, token)
        records.tokens.change(game_id, token)
        return token

    return await _with_game(house, game_id, work)


async def revoke(house: House, game_id: str, token_id: str) -> None:
    await _with_game(
        house,
        game_id,
        lambda records, _: records.tokens.remove(game_id, _find(records, game_id, token_id).id),
    )


async def _with_game(house: House, game_id: str, work: Callable[[Records, Game[Any]], T]) -> T:
    return await house.change(game_id, lambda records: work(records, load(records, game_id, lock=True)))


def _find(records: Records, game_id: str, token_id: str) -> Token:
    for token in records.tokens.all(game_id):
        if token.id == token_id:
            return token
    raise NotFound("not-found", "This game has no token with that id. List its tokens to see theirs.")


def _require_free_seat(records: Records, game_id: str, token: Token) -> None:
    seated = token.external_id and records.tokens.seat(game_id, token.external_id)
    if seated and seated.id != token.id:
        raise ExternalIdTaken("Another of this game's tokens has that external_id. Its id is in `id`.", seated.id)


def _require_characters(game: Game[Any], characters: Sequence[int]) -> None:
    known = game.rules.character_ids(game.state)
    for character in characters:
        if character not in known:
            raise Refused("unknown-character", f"This game has no character {character} for a token to act for.")
