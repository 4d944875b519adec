"""Declares how games are stored."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Protocol

from domain.core.game import AnyGame, Rules
from domain.core.history.erasure import PendingErasure
from domain.core.play.turns import S


class GameSummary(NamedTuple):
    """Holds what a list of games shows of one game, which can be read without loading its state."""

    id: str
    kind: str
    title: str | None
    external_id: str | None
    version: int
    created_at: datetime
    updated_at: datetime


@dataclass(frozen=True, kw_only=True)
class GameFilter:
    """Narrows a list of games. A game must match every field that is not None."""

    kind: str | None = None
    external_id: str | None = None
    external_id_prefix: str | None = None
    updated_since: datetime | None = None
    seat: str | None = None
    """The external id of a person who has a seat at the game."""


class GameStore(Protocol):
    """Stores the current state of each game.

    A game is hidden while it is half imported or half deleted. A hidden game cannot be loaded or listed.
    """

    def get(self, game_id: str, *, lock: bool = False) -> AnyGame | None:
        """Loads a game. With `lock`, nobody else can change it until the transaction ends."""

    def find(self, key_name: str, external_id: str) -> AnyGame | None:
        """Loads the game to which an API key has given this external id."""

    def find_key_name(self, kind: str, game_id: str) -> str | None:
        """Returns the name of the API key that owns a game, if there is such a game of this kind."""

    def list_owned(self, key_name: str, kind: str, after: str, limit: int) -> list[AnyGame]:
        """Loads a page of an API key's games of one kind. The page begins after the game whose id is `after`."""

    def list_summaries(self, key_name: str, wanted: GameFilter, after: str, limit: int) -> list[GameSummary]:
        """Summarises a page of an API key's games. The page begins after the game whose id is `after`."""

    def load_change_markers(self, game_ids: Collection[str]) -> Mapping[str, tuple[int, int]]:
        """Returns, for each game that exists, a value that differs after any change to its log or its tokens."""

    def add(self, game: AnyGame, hidden_since: datetime) -> None:
        """Adds a game, which stays hidden until it is published."""

    def save(self, game: AnyGame) -> None:
        """Stores everything about a game except its title, its external id and its erasure."""

    def publish(self, game: AnyGame) -> None:
        """Stores a game's title and external id, and makes it visible. It may raise `ExternalIdTaken`."""

    def hide(self, game_id: str, since: datetime) -> None:
        """Hides a game, as the first step in deleting it."""

    def list_hidden_before(self, moment: datetime) -> list[str]:
        """Returns the ids of the games that have been hidden since before this moment."""

    def set_erasure(self, game_id: str, erasure: PendingErasure | None) -> None:
        """Records the erasure that is under way in a game, or that none is."""

    def list_being_erased(self) -> list[str]:
        """Returns the ids of the games in which an erasure is under way."""

    def delete_slice(self, game_id: str) -> bool:
        """Removes a slice of a hidden game's entries, cards or tables. Returns False once none are left."""

    def remove(self, game_id: str) -> None:
        """Removes a game, and whatever is left of its contents."""

    def build_state(self, rules: Rules[S], plain: object) -> S:
        """Builds a game's state from plain data, in the same way as when the game is loaded."""
