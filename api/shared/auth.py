"""Settles who is calling, whether they may, and whether they have called too often, before the body is read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal, Protocol, get_args
from urllib.parse import unquote_to_bytes

from api.runtime.settings import Settings
from api.shared.rate_limits import RateLimits
from api.storage.database import Database
from api.storage.token_lookups import TokenLookups
from domain.core import limits
from domain.core.access import Caller, Role, compute_digest, make_key_caller, make_token_caller, require_role
from domain.core.errors import (
    Forbidden,
    NotFound,
    Unauthenticated,
    Unavailable,
    make_field_error,
    make_no_such_game_error,
)
from domain.ports import TokenGrant
from domain.services.hosting.sequels import measure_contents
from domain.services.queries.games import find_kind_if_owned
from domain.services.seating.seats import find_seat, make_no_seat_error
from schemas.game_types import GameTypes

Level = Literal["unlimited", "anyone", "creator", "sequel", "key", "listener", Role]
"""Says who may make a request.

- `unlimited` lets anyone in, and does not even count the request.
- `anyone` lets anyone in, within the rate limit.
- `creator` needs an API key if the server has any, and otherwise lets anyone in.
- `sequel` needs the game's owner, who must also be a `creator`.
- `key` needs an API key.
- `listener` is the same as `spectator`, but the token may go in the query, as it may for `reader`.
- A role needs a token of the game with at least that role, or the API key that owns the game.
"""

_REQUIRED_ROLES: dict[Level, Role] = {role: role for role in get_args(Role)}
LEVELS_FOR_KEYS = ("creator", "key")
_LEVELS_OUTSIDE_A_GAME = ("anyone", "creator", "key")
_NEW_GAME_BYTES = 8 * limits.KIB
"""A game takes about this much on disk, however short the body that asks for it."""


class Connection(Protocol):
    """Describes what is needed of an HTTP request, whichever adapter it came to."""

    @property
    def headers(self) -> Mapping[str, str]: ...

    @property
    def client(self) -> tuple[str, int] | None: ...


@dataclass(frozen=True)
class AccessRequest:
    """Holds the access that a request needs, and the credential that it came with."""

    level: Level
    request: Connection
    secret: str | None
    """This is the token or the API key that was sent, if any."""
    in_query: bool = False
    """This is true if the secret came in the URL, and not in a header."""
    game_id: str = ""
    noun: str | None = None
    """The game must be of this kind. If it is None, any kind will do."""

    @property
    def address(self) -> str:
        return get_client_address(self.request)


def get_client_address(request: Connection) -> str:
    """Returns the client's network address, or an empty text if it is not known."""
    if not request.client:
        return ""
    return request.client[0]


def read_bearer_secret(request: Connection) -> str | None:
    """Returns the secret in the `Authorization` header, if its scheme is Bearer."""
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    return secret.strip()


def acts_as(request: Connection) -> bool:
    """Says whether a request has the `Act-As` header, with which an API key acts for one of a game's seats."""
    return "act-as" in request.headers


class Gate:
    """Checks each request's credential against the level of access that it needs, and applies the rate limits."""

    def __init__(self, settings: Settings, database: Database, games: GameTypes) -> None:
        self.limits = RateLimits(settings.rate_limit)
        self._games = games
        self._database = database
        self._tokens = TokenLookups(database)
        self._key_names_by_digest = {compute_digest(secret): name for secret, name in settings.api_keys.items()}

    async def admit(self, access: AccessRequest) -> Caller | None:
        """Returns the caller, or raises a refusal. Outside a game, it returns None for anyone but an API key."""
        if access.level == "unlimited":
            return None
        if access.level == "sequel":
            return await self._admit_to_sequel(access)
        digest = None
        grant = None
        if access.secret:
            digest = compute_digest(access.secret)
            if digest in self._key_names_by_digest and not access.in_query:
                return await self._admit_key(access, self._key_names_by_digest[digest])
            grant = await self._find_grant(access, digest)

        # Anyone can make tokens, so creating a game is counted by address even if a token is sent.
        if digest and grant and access.level != "creator":
            self.limits.count_request(digest)
        else:
            self.limits.count_request(access.address)
        _refuse_act_as(access.request)

        if access.level == "anyone":
            return None
        has_unknown_secret = digest is not None and grant is None
        if access.level == "creator" and not self._key_names_by_digest and not has_unknown_secret:
            self.limits.count_bytes(access.address, _NEW_GAME_BYTES)
            return None
        if grant is None:
            raise Unauthenticated("unauthorized", self._explain_what_to_send(access))
        return self._admit_token(access, grant)

    def is_key(self, secret: str | None) -> bool:
        """Says whether a secret is one of the server's API keys."""
        if not self._key_names_by_digest or secret is None:
            return False
        return compute_digest(secret) in self._key_names_by_digest

    async def knows(self, secret: str) -> bool:
        """Says whether a secret is an API key, or a token of any game."""
        if self.is_key(secret):
            return True
        grant = await self._tokens.find(compute_digest(secret))
        return grant is not None

    async def _admit_to_sequel(self, access: AccessRequest) -> Caller | None:
        """Admits someone who may both own this game and create another. What is copied counts as an upload."""
        _refuse_act_as(access.request)
        owner = await self.admit(replace(access, level="owner"))
        if self.is_key(access.secret):
            return owner
        if self._key_names_by_digest:
            raise Forbidden(
                "forbidden",
                "On this server, a sequel needs the API key that owns the first game, and you sent a game's token.",
            )
        self.limits.count_request(access.address)
        size = await self._database.look_up(lambda uow: measure_contents(uow, access.game_id))
        self.limits.count_bytes(access.address, _NEW_GAME_BYTES + size)
        return owner

    async def _find_grant(self, access: AccessRequest, digest: str) -> TokenGrant | None:
        """Looks a token up. A route that is open to anyone still answers while the database is down."""
        try:
            return await self._tokens.find(digest)
        except Unavailable:
            if access.level == "anyone":
                return None
            raise

    async def _admit_key(self, access: AccessRequest, key_name: str) -> Caller:
        """Admits an API key, which is not rate limited. Inside a game, the key must own that game."""
        if access.level in _LEVELS_OUTSIDE_A_GAME:
            _refuse_act_as(access.request)
        else:
            noun = await find_kind_if_owned(self._database, key_name, access.game_id, self._list_nouns(access))
            if not noun:
                raise make_no_such_game_error()
            if acts_as(access.request):
                return await self._admit_seat(access, noun)
        label = _decode_header(access.request, "Actor-Label")
        return make_key_caller(key_name, label or None)

    async def _admit_seat(self, access: AccessRequest, noun: str) -> Caller:
        """Admits the seat that `Act-As` names, just as if its own token had been sent."""
        external_id = _decode_header(access.request, "Act-As")
        token = await find_seat(self._database, access.game_id, external_id)
        if token is None:
            raise make_no_seat_error()
        caller = self._admit_token(access, TokenGrant(game_id=access.game_id, kind=noun, token=token))
        return replace(caller, is_relayed=True)

    def _admit_token(self, access: AccessRequest, grant: TokenGrant) -> Caller:
        """Admits a known token, if it is for this game and its role is high enough."""
        if access.in_query and grant.token.role not in ("spectator", "reader"):
            raise Unauthenticated(
                "unauthorized",
                "Only a reader's or a spectator's token may go in ?token=. "
                "Send this token in the Authorization header instead.",
            )
        if access.level in LEVELS_FOR_KEYS:
            raise Forbidden("forbidden", "This needs an API key, and you sent a game's token.")
        if grant.game_id != access.game_id:
            raise make_no_such_game_error()
        if grant.kind not in self._list_nouns(access):
            base = self._games.by_noun[grant.kind].base
            raise NotFound("not-found", f"That game is a {grant.kind}. Its routes start with `{base}`.")
        caller = make_token_caller(grant.token)
        # The only level left that is not a role is `listener`.
        required_role = _REQUIRED_ROLES.get(access.level, "spectator")
        require_role(caller, required_role, self._games.by_noun[grant.kind].rules.owner)
        return caller

    def _explain_what_to_send(self, access: AccessRequest) -> str:
        """Writes the detail of the refusal for a credential that is missing or unknown."""
        if access.level not in LEVELS_FOR_KEYS:
            advice = "This request needs the game's token. Send it in the header “Authorization: Bearer …”."
        elif self._key_names_by_digest:
            advice = "This request needs an API key. Send it in the header “Authorization: Bearer …”."
        elif access.level == "creator":
            advice = "Anyone may start a game on this server: leave the Authorization header out."
        else:
            advice = (
                "This server has no keys, and this request needs one. Whoever runs the server can set "
                "DEVILS_DICE_API_KEYS. To use one game, you need only that game's token."
            )
        if access.secret and access.secret.lower().startswith("bearer "):
            return "The word Bearer was sent twice. If your tool adds that word, give it only the token."
        if access.secret:
            return f"That token or key is not known, and may have been revoked. {advice}"
        return advice

    def _list_nouns(self, access: AccessRequest) -> Collection[str]:
        """Lists the kinds of game that a request may be about."""
        if access.noun is None:
            return self._games.by_noun
        return [access.noun]


def _refuse_act_as(request: Connection) -> None:
    if acts_as(request):
        raise Forbidden(
            "forbidden",
            "The Act-As header works only with an API key, on a route of a game that the key owns. "
            "Leave the header out.",
        )


def _decode_header(request: Connection, header: str) -> str:
    """Returns the text of a header that holds a percent-encoded name, or an empty text if it was not sent."""
    raw = unquote_to_bytes(request.headers.get(header, "").encode("latin-1"))
    try:
        text = raw.decode()
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text or len(text) > limits.NAME:
        raise make_field_error(header, f"{header} must be percent-encoded UTF-8, {limits.NAME} characters at most.")
    return text
