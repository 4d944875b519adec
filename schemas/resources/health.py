"""Defines the answer that says whether the service is up."""

from dataclasses import dataclass
from typing import Literal


@dataclass
class Health:
    """The service is up, and its database answers."""

    status: Literal["ok"]
    """It is always `ok`, because a server that cannot reach its database answers with an error instead."""
    version: str
    """The server is running this release of devils-dice."""
    writable: bool = True
    """If false, the database takes no writes, but games can still be read."""
