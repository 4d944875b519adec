"""Who is calling, whether they may, and how often. All of it is settled before the body is read."""

import re
from dataclasses import dataclass
from typing import Literal, get_args
from urllib.parse import unquote_to_bytes

from fastapi import Request

from api.rate_limits import RateLimits
from api.settings import Settings
from api.storage.database import Database
from api.storage.token_lookups import TokenLookups
from domain.core import limits
from domain.core.access import Caller, Role, Token, digest_of, holder_of, key_holder, require_role
from domain.core.errors import Forbidden, Unavailable, Unidentified, malformed, no_such_game
from domain.ports import TokenGrant, UnitOfWork
from schemas.games import GAME_TYPES

Level = Literal["unlimited", "anyone", "creator", "key", "listener", Role]
"""`unlimited` is not even counted. A `listener` is a spectator. Their token may go in the query, like a `reader`'s."""
_ROLES: dict[Level, Role] = {role: role for role in get_args(Role)}
_GAME_ID = re.compile(r"[0-9a-f]{1,64}")
_NEW_GAME_BYTES = 8 * limits.KIB
"""About what a game takes on disk, however short the body that asks for it."""


@dataclass(frozen=True)
class Attempt:
    """What a request wants, and what it shows for it."""

    level: Level
    request: Request
    secret: str | None
    in_query: bool = False
    game_id: str = ""
    nouns: tuple[str, ...] = tuple(GAME_TYPES)
    """The kinds of game that it may be."""

    @property
    def address(self) -> str:
        return address_of(self.request)


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def bearer_in(request: Request) -> str | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def acts_as(request: Request) -> bool:
    return "act-as" in request.headers


def refuse_act_as(request: Request) -> None:
    if acts_as(request):
        raise Forbidden("forbidden", "Act-As needs an API key, and a route inside one of its games. Leave it out.")


class Gate:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.limits = RateLimits(settings.rate_limit)
        self._key_names = {digest_of(secret): name for secret, name in settings.api_keys.items()}
        self._database = database
        self._tokens = TokenLookups(database)

    async def admit(self, attempt: Attempt) -> Caller | None:
        """Outside a game, only an API key is anybody."""
        if attempt.level == "unlimited":
            return None
        digest = digest_of(attempt.secret) if attempt.secret else None
        if digest in self._key_names and not attempt.in_query:
            return await self._admit_key(attempt, self._key_names[digest])
        grant = await self._grant(attempt, digest) if digest else None
        # Anyone can make tokens, so creating is counted by address even with one.
        self.limits.count_request(digest if digest and grant and attempt.level != "creator" else attempt.address)
        refuse_act_as(attempt.request)
        if attempt.level == "anyone":
            return None
        if attempt.level == "creator" and not self._key_names and (grant or not digest):
            self.limits.count_bytes(attempt.address, _NEW_GAME_BYTES)
            return None
        if grant is None:
            raise Unidentified("unauthorized", self._what_to_send(attempt))
        return _admit_token(attempt, grant)

    def is_key(self, secret: str | None) -> bool:
        return bool(self._key_names) and digest_of(secret or "") in self._key_names

    async def _grant(self, attempt: Attempt, digest: str) -> TokenGrant | None:
        try:
            return await self._tokens.find(digest)
        except Unavailable:
            if attempt.level == "anyone":
                return None
            raise

    async def _admit_key(self, attempt: Attempt, name: str) -> Caller:
        if attempt.level in ("anyone", "creator", "key"):
            refuse_act_as(attempt.request)
        elif not (noun := await self._owned_kind(name, attempt)):
            raise no_such_game()
        elif acts_as(attempt.request):
            return _admit_token(attempt, TokenGrant(attempt.game_id, noun, await self._seat(attempt)))
        return key_holder(name, _decoded(attempt.request, "Actor-Label") or None)

    async def _seat(self, attempt: Attempt) -> Token:
        person = _decoded(attempt.request, "Act-As")
        token = await self._database.look_up(lambda uow: uow.tokens.seat(attempt.game_id, person))
        if token is None:
            raise Forbidden("no-seat", "Nobody with that id has a seat here. Issue a token with it as external_id.")
        return token

    async def _owned_kind(self, name: str, attempt: Attempt) -> str | None:
        def kind(uow: UnitOfWork) -> str | None:
            return next((noun for noun in attempt.nouns if uow.games.key_of(noun, attempt.game_id) == name), None)

        return await self._database.look_up(kind) if _GAME_ID.fullmatch(attempt.game_id) else None

    def _what_to_send(self, attempt: Attempt) -> str:
        unknown = "That credential is not known: it may have been revoked. " if attempt.secret else ""
        if attempt.level not in ("creator", "key"):
            return f"{unknown}Send the game's token as “Authorization: Bearer …”."
        if self._key_names:
            return f"{unknown}Send an API key as “Authorization: Bearer …”."
        if attempt.level == "creator":
            return f"{unknown}Anyone may start a game on this server: leave the Authorization header out."
        return f"{unknown}This server has no keys, so it cannot do this. Each game opens with its own token."


def _admit_token(attempt: Attempt, grant: TokenGrant) -> Caller:
    if attempt.in_query and grant.token.role not in ("spectator", "reader"):
        raise Unidentified("unauthorized", "Only a reader's or a spectator's token may go in ?token=. Use the header.")
    if attempt.level in ("creator", "key"):
        raise Forbidden("forbidden", "This needs an API key, and you sent a game's token.")
    if grant.game_id != attempt.game_id or grant.kind not in attempt.nouns:
        raise no_such_game()
    caller = holder_of(grant.token)
    require_role(caller, _ROLES.get(attempt.level, "spectator"), GAME_TYPES[grant.kind].rules.owner)
    return caller


def _decoded(request: Request, header: str) -> str:
    try:
        text = unquote_to_bytes(request.headers.get(header, "").encode("latin-1")).decode()
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text or len(text) > limits.NAME:
        raise malformed(header, f"{header} must be percent-encoded UTF-8, {limits.NAME} characters at most.")
    return text
