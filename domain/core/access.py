"""Describes who is making a request, and checks that their role allows it."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal

from domain.core.errors import Forbidden

Role = Literal["owner", "player", "spectator", "reader"]
_ROLE_RANKS: dict[Role, int] = {"reader": 0, "spectator": 1, "player": 2, "owner": 3}


@dataclass(frozen=True)
class Token:
    """A token gives access to one game. Its secret is shown once, when it is issued."""

    id: str
    """This id names the token in paths, in a secret's `to` and in an entry's `actor`. It is not the token's secret."""
    role: Role
    """An `owner` may do anything, a `player` may play and write, and a `spectator` may only read. A `reader` may read
    the journal and nothing else."""
    label: str | None
    """The log shows this name on the entries that the token makes. It is null if none was given."""
    characters: tuple[int, ...]
    """In a game with several characters, a player may act only for those with these ids."""
    external_id: str | None = field(default=None, kw_only=True)
    """This is the person's id on your own platform, or null. An API key sends it as `Act-As` to act for them."""


@dataclass(frozen=True)
class Caller:
    """A caller is whoever is making a request, as identified by a game's token or by an API key."""

    id: str
    role: Role
    label: str | None = None
    characters: tuple[int, ...] = ()
    key_name: str | None = None
    """The name of the API key that they sent, or None if they sent a token."""
    is_relayed: bool = False
    """Whether an API key sent the request on behalf of this seat."""

    def acts_for(self, character: int) -> bool:
        """Says whether the caller may play this character. An owner may play any."""
        if self.role == "owner":
            return True
        return self.role == "player" and character in self.characters

    def may_overrule(self, actor_id: str, role: Role) -> bool:
        """Says whether the caller may reverse what this actor did. Only an owner may reverse another owner."""
        if self.role == "owner" or actor_id == self.id:
            return True
        return role != "owner"


BOT_KEY = ":discord"
"""The key name that owns the built-in bot's games. No API key can have it, since a name ends at its first colon."""

ANYONE = Caller(id="", role="reader")
"""The caller to use for text that may be passed on to others. This caller sees only what everybody sees."""


def make_token_caller(token: Token) -> Caller:
    """Returns the caller for a request that was sent with this token."""
    return Caller(id=token.id, role=token.role, label=token.label, characters=token.characters)


def make_key_caller(name: str, label: str | None = None) -> Caller:
    """Returns the caller for a request that was sent with the API key of this name. A key owns all of its games."""
    return Caller(id=f"key:{name}", role="owner", label=label, key_name=name)


def compute_digest(secret: str) -> str:
    """Returns the SHA-256 digest of a text, in hexadecimal."""
    return hashlib.sha256(secret.encode()).hexdigest()


def require_role(caller: Caller, role: Role, owner: str | None = None) -> None:
    """Refuses a caller whose role is below this one. `owner` is the game's own word for its owner, if it has one."""
    if _ROLE_RANKS[caller.role] >= _ROLE_RANKS[role]:
        return
    if caller.role == "reader":
        raise Forbidden(
            "forbidden",
            "You are a reader in this game, so you can only read its journal. Ask the game's owner for more access.",
        )
    if role != "owner":
        raise Forbidden(
            "forbidden",
            f"Only a player or an owner may do this, and you are a {caller.role}. "
            "Ask the game's owner to make you a player.",
        )

    detail = f"Only an owner of this game may do this, and you are a {caller.role}."
    if owner:
        detail += f" Ask {owner} to do it."
    raise Forbidden("forbidden", detail)


def require_key_for_external_id(key_name: str | None) -> None:
    """Refuses a request that sets an external id, unless it was sent with an API key."""
    if key_name is None:
        raise Forbidden(
            "forbidden",
            "Only a caller with an API key may set an external id. Send an API key, or leave `external_id` out.",
        )


def get_key_holder(caller: Caller | None) -> Caller | None:
    """Returns the caller if they sent an API key, and otherwise None."""
    if caller is None or caller.key_name is None:
        return None
    return caller
