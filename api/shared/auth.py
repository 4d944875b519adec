"""Who is calling, whether they may, and how often. All of it is settled before the body is read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol, get_args
from urllib.parse import unquote_to_bytes

from api.runtime.settings import Settings
from api.shared.rate_limits import RateLimits
from api.storage.database import Database
from api.storage.token_lookups import TokenLookups
from domain.core import limits
from domain.core.access import Caller, Role, Token, digest_of, holder_of, key_holder, require_role
from domain.core.errors import Forbidden, Unavailable, Unidentified, malformed, no_such_game
from domain.ports import TokenGrant
from domain.services.games import kind_owned
from domain.services.seats import no_seat, seat_of
from schemas.game_types import GameTypes

Level = Literal["unlimited", "anyone", "creator", "key", "listener", Role]
"""`unlimited` is not even counted. A `listener` is a spectator. Their token may go in the query, like a `reader`'s."""
_ROLES: dict[Level, Role] = {role: role for role in get_args(Role)}
_NEW_GAME_BYTES = 8 * limits.KIB
"""About what a game takes on disk, however short the body that asks for it."""


class Connection(Protocol):
    """A request, whichever adapter it came to."""

    @property
    def headers(self) -> Mapping[str, str]: ...

    @property
    def client(self) -> tuple[str, int] | None: ...


@dataclass(frozen=True)
class Asking:
    """What a request wants, and what it shows for it."""

    level: Level
    request: Connection
    secret: str | None
    in_query: bool = False
    game_id: str = ""
    noun: str | None = None
    """The kind of game that it must be, or None if any kind will do."""

    @property
    def address(self) -> str:
        return address_of(self.request)


def address_of(request: Connection) -> str:
    return request.client[0] if request.client else ""


def bearer_in(request: Connection) -> str | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def acts_as(request: Connection) -> bool:
    return "act-as" in request.headers


def refuse_act_as(request: Connection) -> None:
    if acts_as(request):
        raise Forbidden("forbidden", "Act-As needs an API key, and a route inside one of its games. Leave it out.")


class Gate:
    def __init__(self, settings: Settings, database: Database, games: GameTypes) -> None:
        self._games = games
        self.limits = RateLimits(settings.rate_limit)
        self._key_names = {digest_of(secret): name for secret, name in settings.api_keys.items()}
        self._database = database
        self._tokens = TokenLookups(database)

    async def admit(self, asking: Asking) -> Caller | None:
        """Outside a game, only an API key is anybody."""
        if asking.level == "unlimited":
            return None
        digest = digest_of(asking.secret) if asking.secret else None
        if digest in self._key_names and not asking.in_query:
            return await self._admit_key(asking, self._key_names[digest])
        grant = await self._grant(asking, digest) if digest else None
        # Anyone can make tokens, so creating is counted by address even with one.
        self.limits.count_request(digest if digest and grant and asking.level != "creator" else asking.address)
        refuse_act_as(asking.request)
        if asking.level == "anyone":
            return None
        if asking.level == "creator" and not self._key_names and (grant or not digest):
            self.limits.count_bytes(asking.address, _NEW_GAME_BYTES)
            return None
        if grant is None:
            raise Unidentified("unauthorized", self._what_to_send(asking))
        return self._admit_token(asking, grant)

    def is_key(self, secret: str | None) -> bool:
        return bool(self._key_names) and digest_of(secret or "") in self._key_names

    async def knows(self, secret: str) -> bool:
        return self.is_key(secret) or await self._tokens.find(digest_of(secret)) is not None

    async def _grant(self, asking: Asking, digest: str) -> TokenGrant | None:
        try:
            return await self._tokens.find(digest)
        except Unavailable:
            if asking.level == "anyone":
                return None
            raise

    async def _admit_key(self, asking: Asking, name: str) -> Caller:
        if asking.level in ("anyone", "creator", "key"):
            refuse_act_as(asking.request)
        elif not (noun := await kind_owned(self._database, name, asking.game_id, self._list_nouns(asking))):
            raise no_such_game()
        elif acts_as(asking.request):
            return self._admit_token(asking, TokenGrant(asking.game_id, noun, await self._seat(asking)))
        return key_holder(name, _decoded(asking.request, "Actor-Label") or None)

    async def _seat(self, asking: Asking) -> Token:
        token = await seat_of(self._database, asking.game_id, _decoded(asking.request, "Act-As"))
        if token is None:
            raise no_seat()
        return token

    def _what_to_send(self, asking: Asking) -> str:
        unknown = "That credential is not known: it may have been revoked. " if asking.secret else ""
        if asking.level not in ("creator", "key"):
            return f"{unknown}Send the game's token as “Authorization: Bearer …”."
        if self._key_names:
            return f"{unknown}Send an API key as “Authorization: Bearer …”."
        if asking.level == "creator":
            return f"{unknown}Anyone may start a game on this server: leave the Authorization header out."
        return f"{unknown}This server has no keys, so it cannot do this. Each game opens with its own token."

    def _admit_token(self, asking: Asking, grant: TokenGrant) -> Caller:
        if asking.in_query and grant.token.role not in ("spectator", "reader"):
            raise Unidentified(
                "unauthorized", "Only a reader's or a spectator's token may go in ?token=. Use the header."
            )
        if asking.level in ("creator", "key"):
            raise Forbidden("forbidden", "This needs an API key, and you sent a game's token.")
        if grant.game_id != asking.game_id or grant.kind not in self._list_nouns(asking):
            raise no_such_game()
        caller = holder_of(grant.token)
        require_role(caller, _ROLES.get(asking.level, "spectator"), self._games.by_noun[grant.kind].rules.owner)
        return caller

    def _list_nouns(self, asking: Asking) -> Collection[str]:
        """Lists the kinds of game that a request may be about."""
        if asking.noun is None:
            return self._games.by_noun
        return [asking.noun]


def _decoded(request: Connection, header: str) -> str:
    try:
        text = unquote_to_bytes(request.headers.get(header, "").encode("latin-1")).decode()
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text or len(text) > limits.NAME:
        raise malformed(header, f"{header} must be percent-encoded UTF-8, {limits.NAME} characters at most.")
    return text
