"""Declares the clock, the source of randomness and the scheduler, none of which the domain has of its own."""

from collections.abc import Callable, Coroutine
from datetime import datetime
from typing import Any, Protocol


class System(Protocol):
    """Provides the time and random values, and shares the process among requests."""

    def now(self) -> datetime:
        """Returns the current time, in UTC."""

    def make_id(self) -> str:
        """Makes a unique id, which sorts after older ones."""

    def make_seed(self) -> str:
        """Makes a seed for a game's dice."""

    def make_secret(self) -> str:
        """Makes the secret of a token."""

    def make_signing_secret(self) -> str:
        """Makes the secret that signs a webhook's messages."""

    async def give_way(self) -> None:
        """Lets other requests be served, if long work has kept them waiting. It is cheap to call often."""

    async def share_work(self, name: str, work: Callable[[], Coroutine[Any, Any, None]], seconds: float | None) -> bool:
        """Starts the work, unless work of this name is running in this process, and waits for it to end.

        Returns False if it has not ended after `seconds`. The work goes on even if nobody is waiting for it.
        """
