"""Defines the answer that says whether the service is up."""

from dataclasses import dataclass
from typing import Literal


@dataclass
class Health:
    """The service is up, and its database answers."""

    status: Literal["ok"]
    version: str
    writable: bool = True
    """If false, the database takes no writes, but games can still be read."""
