"""Declares how each game's tokens are stored."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, Protocol

from domain.core.access import Token


class TokenGrant(NamedTuple):
    """Holds a token, along with the id and the kind of the game that it opens."""

    game_id: str
    kind: str
    token: Token


class TokenStore(Protocol):
    """Stores each game's tokens. It never sees a token's secret, but only the digest of it."""

    def find(self, digest: str) -> TokenGrant | None:
        """Looks up a token by the digest of its secret."""

    def find_all(self, digests: Collection[str]) -> Mapping[str, TokenGrant]:
        """Looks up several tokens at once, and returns those that exist, by digest."""

    def load_all(self, game_id: str) -> list[Token]:
        """Returns all of a game's tokens."""

    def find_seat(self, game_id: str, external_id: str) -> Token | None:
        """Returns the token of the person who has this external id."""

    def was_revoked(self, game_id: str, *, digest: str | None = None, external_id: str | None = None) -> bool:
        """Says whether a token with this digest, or one that belonged to this person, has ever been removed."""

    def add(self, game_id: str, token: Token, digest: str) -> None:
        """Adds a token, with the digest of its secret."""

    def change(self, game_id: str, token: Token) -> None:
        """Replaces the token that has the same id. Its secret stays the same."""

    def remove(self, game_id: str, token_id: str) -> None:
        """Removes a token, and remembers that it was revoked."""
