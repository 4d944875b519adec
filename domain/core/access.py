"""Who is asking, and what they may do."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal

from domain.core.errors import Forbidden

Role = Literal["owner", "player", "spectator", "reader"]
_RANKS: dict[Role, int] = {"reader": 0, "spectator": 1, "player": 2, "owner": 3}


@dataclass(frozen=True)
class Token:
    """A way into one game. Its secret is shown once, when it is issued."""

    id: str
    role: Role
    label: str | None
    characters: tuple[int, ...]
    """In a campaign, the characters that a player acts for."""
    external_id: str | None = field(default=None, kw_only=True)
    """The person's id on an integrator's platform, which makes this their seat: see `Act-As`."""


@dataclass(frozen=True)
class Caller:
    id: str
    role: Role
    label: str | None = None
    characters: tuple[int, ...] = ()
    key_name: str | None = None

    def acts_for(self, character: int) -> bool:
        return self.role == "owner" or (self.role == "player" and character in self.characters)

    def may_overrule(self, actor_id: str, role: Role) -> bool:
        """Only an owner reverses an owner."""
        return self.role == "owner" or role != "owner" or actor_id == self.id


BOT_KEY = ":discord"
"""What owns the built-in bot's games. No API key can have this name, since a name ends at its first colon."""
ANYONE = Caller("", "reader")
"""Whoever a thing may be passed on to. They see what everybody does."""


def holder_of(token: Token) -> Caller:
    return Caller(token.id, token.role, token.label, token.characters)


def key_holder(name: str, label: str | None = None) -> Caller:
    return Caller(f"key:{name}", "owner", label, key_name=name)


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def require_role(caller: Caller, role: Role, owner: str | None = None) -> None:
    if _RANKS[caller.role] < _RANKS[role]:
        if caller.role == "reader":
            raise Forbidden("forbidden", "A reader's seat opens the journal, and nothing else.")
        needed = "an owner's" if role == "owner" else "a player's or an owner's"
        whose = f" It is for {owner} to do." if owner and role == "owner" else ""
        raise Forbidden("forbidden", f"This needs {needed} seat, and yours is a {caller.role}'s.{whose}")


def require_key_for_external_id(key_name: str | None) -> None:
    if key_name is None:
        raise Forbidden(
            "forbidden",
            "Only an integration may link this to an outside id. Send an API key, or leave `external_id` out.",
        )
