"""Issuing, changing and revoking a game's tokens. Only a change of role or characters leaves an entry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from domain import limits
from domain.access import BOT_KEY, Caller, Role, Token, digest_of, require_key_for_external_id
from domain.errors import ExternalIdTaken, NotFound, Refused, game_full
from domain.game import Game
from domain.log import SEAT, Report
from domain.play import Command, Decision, load, take_turn
from domain.ports import House, Records, World
from domain.wording import counted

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
    house: House,
    game_id: str,
    caller: Caller,
    role: Role,
    label: str | None,
    characters: Sequence[int],
    external_id: str | None = None,
) -> tuple[Token, str]:
    def work(records: Records, game: Game[Any]) -> tuple[Token, str]:
        # Nobody holds the key of the bot's games, so there the game master seats again whom they unseated.
        is_back = game.key_name == BOT_KEY and records.tokens.was_revoked(game_id, external_id=external_id)
        if external_id is not None and not is_back:
            require_key_for_external_id(caller.key_name)
        require_room_for_token(records, game_id)
        _require_characters(game, characters)
        return mint(records, house.world, game_id, role, label, characters, external_id)

    return await _with_game(house, game_id, work)


def require_room_for_token(records: Records, game_id: str) -> None:
    if len(records.tokens.all(game_id)) >= limits.OF_EACH:
        raise game_full(f"it has {limits.OF_EACH} tokens. Revoke one first")


async def rescue(house: House, game_id: str, label: str) -> str:
    """A new owner token for someone who is locked out. It knows no limit, and replaces the last one so issued."""

    def work(records: Records, _: Game[Any]) -> str:
        for token in records.tokens.all(game_id):
            if token.label == label:
                records.tokens.remove(game_id, token.id)
        return mint(records, house.world, game_id, "owner", label)[1]

    return await _with_game(house, game_id, work)


async def change(house: House, game_id: str, caller: Caller, token_id: str, fields: Mapping[str, Any]) -> Token:
    if "external_id" in fields:
        require_key_for_external_id(caller.key_name)

    def work(records: Records, game: Game[Any]) -> Token:
        old = _find(records, game_id, token_id)
        new = replace(old, **fields)
        _require_characters(game, fields.get("characters", ()))
        _require_free_seat(records, game_id, new)
        if new.role != "owner":
            _require_another_owner(records, game, old)
        records.tokens.change(game_id, new)
        if (old.role, old.characters) != (new.role, new.characters):
            take_turn(records, house.world, game, caller, _reseating(old, new), None)
        return new

    return await _with_game(house, game_id, work)


async def revoke(house: House, game_id: str, token_id: str) -> None:
    def work(records: Records, game: Game[Any]) -> None:
        _require_another_owner(records, game, _find(records, game_id, token_id))
        records.tokens.remove(game_id, token_id)

    await _with_game(house, game_id, work)


def _reseating(old: Token, new: Token) -> Command[Any]:
    """It names no label, which would outlast the erasing of that person."""
    characters = f", for {counted(len(new.characters), 'character')}" if new.characters else ""
    report = Report(
        summary=f"A seat is changed: it is now {'an' if new.role == 'owner' else 'a'} {new.role}'s{characters}."
    )
    return Command(
        kind=SEAT,
        decide=lambda sitting: Decision(sitting.game, report),
        request={"seat": new.id, "role": new.role, "was": old.role, "characters": list(new.characters)},
        undoable=False,
        needs="owner",
    )


def _require_another_owner(records: Records, game: Game[Any], leaving: Token) -> None:
    owners = [each.id for each in records.tokens.all(game.id) if each.role == "owner"]
    if owners == [leaving.id] and game.key_name in (None, BOT_KEY):
        raise Refused(
            "last-owner", "That is the only owner's seat, and nobody could run the game. Issue another first."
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
