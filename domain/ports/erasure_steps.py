"""Declares how the steps of an unfinished erasure are stored."""

from collections.abc import Sequence
from typing import Protocol

from domain.core.history.erasure import ErasureStep


class ErasureStepStore(Protocol):
    """Stores the numbered steps that a game's erasure has yet to take, so that any process can finish it."""

    def put(self, game_id: str, first: int, steps: Sequence[ErasureStep]) -> None:
        """Stores steps under the numbers from `first` on, in place of any that have those numbers."""

    def remove_from(self, game_id: str, first: int) -> None:
        """Removes the step that has this number, and all later ones."""

    def take_next(self, game_id: str) -> ErasureStep | None:
        """Removes the first step that is left, and returns it."""
