"""Issues, changes and revokes a game's tokens. Only a change of role or of characters leaves an entry in the log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from domain.core import limits
from domain.core.access import BOT_KEY, Caller, Role, Token, compute_digest, require_key_for_external_id
from domain.core.errors import ExternalIdTaken, NotFound, RuleConflict, make_game_full_error
from domain.core.game import AnyGame
from domain.core.history.log import SEAT, Report
from domain.core.play.turns import S
from domain.core.text.wording import format_count
from domain.ports import Services, System, UnitOfWork
from domain.services.commands import CommandContext, Decision, InternalMove, build_command
from domain.services.erasure.finishing import require_no_erasure, wait_out_erasures
from domain.services.queries.games import get_game
from domain.services.recording import record_command


class Rescue(NamedTuple):
    """Holds the secret of a token that was issued for a locked-out owner, and what they should know about it."""

    secret: str
    game_kind: str
    other_owners: Sequence[str]
    """The ids of the game's other owner tokens, which still work."""


class _SeatChange(InternalMove, id=SEAT, title="Change a seat"):
    """Logs a token's new role and characters. It gives no label, which would outlast the erasing of that person."""

    old_token: Token
    new_token: Token

    def to_logged_request(self) -> dict[str, Any]:
        token = self.new_token
        return {"seat": token.id, "role": token.role, "was": self.old_token.role, "characters": list(token.characters)}

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        token = self.new_token
        article = "an" if token.role == "owner" else "a"
        summary = f"Someone's access has changed: they are now {article} {token.role}"
        if token.characters:
            summary += f", with {format_count(len(token.characters), 'character')}"
        return Decision(game=context.game, report=Report(summary=f"{summary}."))


async def list_tokens(services: Services, game_id: str) -> list[Token]:
    """Returns all of a game's tokens."""
    return await services.repository.read(lambda uow: uow.tokens.load_all(game_id))


async def issue(
    services: Services,
    game_id: str,
    caller: Caller,
    role: Role,
    label: str | None,
    characters: Sequence[int],
    external_id: str | None = None,
) -> tuple[Token, str]:
    """Issues a new token, and returns it along with its secret."""

    def write(uow: UnitOfWork) -> tuple[Token, str]:
        game = get_game(uow, game_id, lock=True)
        # Nobody holds the key of the bot's games, so there the game master may seat again someone whom they unseated.
        is_returning = game.key_name == BOT_KEY and uow.tokens.was_revoked(game_id, external_id=external_id)
        if external_id is not None and not is_returning:
            require_key_for_external_id(caller.key_name)
        require_room_for_token(uow, game_id)
        _require_characters(game, characters)
        return add_token(uow, services.system, game_id, role, label, characters, external_id)

    return await services.change_game(game_id, write)


async def rescue(services: Services, game_id: str, label: str) -> Rescue:
    """Issues an owner token for someone who is locked out, even if the game has as many tokens as it may.

    It replaces any token that has the same label, so that rescues do not pile up.
    """

    def write(uow: UnitOfWork) -> Rescue:
        game = get_game(uow, game_id, lock=True)
        other_owners = []
        for token in uow.tokens.load_all(game_id):
            if token.label == label:
                uow.tokens.remove(game_id, token.id)
            elif token.role == "owner":
                other_owners.append(token.id)
        _, secret = add_token(uow, services.system, game_id, "owner", label)
        return Rescue(secret=secret, game_kind=game.rules.kind, other_owners=other_owners)

    return await services.change_game(game_id, write)


async def change(services: Services, game_id: str, caller: Caller, token_id: str, fields: Mapping[str, Any]) -> Token:
    """Sets these fields of a token, and returns the token as it then is."""
    if "external_id" in fields:
        require_key_for_external_id(caller.key_name)

    def write(caller: Caller, uow: UnitOfWork) -> Token:
        game = get_game(uow, game_id, lock=True)
        require_no_erasure(game)
        old_token = _get_token(uow, game_id, token_id)
        new_token = replace(old_token, **fields)
        _require_characters(game, fields.get("characters", ()))
        _require_free_external_id(uow, game_id, new_token)
        if new_token.role != "owner":
            _require_another_owner(uow, game, old_token)

        uow.tokens.change(game_id, new_token)
        if new_token.role != old_token.role or new_token.characters != old_token.characters:
            command = build_command(_SeatChange(old_token=old_token, new_token=new_token))
            record_command(uow, services.system, game, caller, command, retry=None)
        return new_token

    async def attempt(caller: Caller) -> Token:
        return await services.change_game(game_id, partial(write, caller))

    return await wait_out_erasures(services, game_id, caller, attempt)


async def revoke(services: Services, game_id: str, token_id: str) -> None:
    """Removes a token, unless that would leave nobody who can run the game."""

    def write(uow: UnitOfWork) -> None:
        game = get_game(uow, game_id, lock=True)
        token = _get_token(uow, game_id, token_id)
        _require_another_owner(uow, game, token)
        uow.tokens.remove(game_id, token_id)

    await services.change_game(game_id, write)


def add_token(
    uow: UnitOfWork,
    system: System,
    game_id: str,
    role: Role,
    label: str | None = None,
    characters: Sequence[int] = (),
    external_id: str | None = None,
) -> tuple[Token, str]:
    """Makes and stores a token inside a transaction that is already open, and returns it along with its secret."""
    token = Token(id=system.make_id(), role=role, label=label, characters=tuple(characters), external_id=external_id)
    secret = system.make_secret()
    _require_free_external_id(uow, game_id, token)
    uow.tokens.add(game_id, token, compute_digest(secret))
    return token, secret


def require_room_for_token(uow: UnitOfWork, game_id: str) -> None:
    """Refuses to go on if the game has as many tokens as it may."""
    if len(uow.tokens.load_all(game_id)) >= limits.OF_EACH:
        raise make_game_full_error(f"it has {limits.OF_EACH} seats. Revoke one first")


def _get_token(uow: UnitOfWork, game_id: str, token_id: str) -> Token:
    for token in uow.tokens.load_all(game_id):
        if token.id == token_id:
            return token
    raise NotFound("not-found", "This game has no such seat. Use an id from the game's `tokens`.")


def _require_another_owner(uow: UnitOfWork, game: AnyGame, leaving_token: Token) -> None:
    """Refuses to let the only owner's token go, unless someone holds an API key that can run the game."""
    owner_ids = [token.id for token in uow.tokens.load_all(game.id) if token.role == "owner"]
    if owner_ids == [leaving_token.id] and game.key_name in (None, BOT_KEY):
        raise RuleConflict(
            "last-owner", "That is the game's only owner, and a game needs one. Add another owner first."
        )


def _require_free_external_id(uow: UnitOfWork, game_id: str, token: Token) -> None:
    """Refuses a token whose external id another of the game's tokens has."""
    if not token.external_id:
        return
    seat = uow.tokens.find_seat(game_id, token.external_id)
    if seat and seat.id != token.id:
        raise ExternalIdTaken(
            "That person already has a seat at this game. "
            "This error's `id` names the token that has that `external_id`.",
            holder=seat.id,
        )


def _require_characters(game: AnyGame, character_ids: Sequence[int]) -> None:
    """Refuses to give a seat a character that the game does not have."""
    known_ids = game.rules.character_ids(game.state)
    for character_id in character_ids:
        if character_id not in known_ids:
            raise RuleConflict(
                "unknown-character",
                f"This game has no character {character_id}. Give the player a character that exists.",
            )
