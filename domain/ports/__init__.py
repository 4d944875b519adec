"""Declares the interfaces through which the domain reaches storage, the clock and randomness.

The adapters in `api` implement them. A use case is handed `Services`, and asks its `Repository` to run a function in a
transaction. That function is given a `UnitOfWork`, which has one store for each kind of thing that is kept.
"""

from domain.ports.cards import CardStore
from domain.ports.erasure_steps import ErasureStepStore
from domain.ports.games import GameFilter, GameStore, GameSummary
from domain.ports.log import EarlierUse, ImportedLine, LogStore, Retry, Reversal, StoredEntry
from domain.ports.repository import Repository, UnitOfWork
from domain.ports.services import Services
from domain.ports.system import System
from domain.ports.tables import TableStore
from domain.ports.tokens import TokenGrant, TokenStore
from domain.ports.webhooks import WebhookStore

__all__ = [
    "CardStore",
    "EarlierUse",
    "ErasureStepStore",
    "GameFilter",
    "GameStore",
    "GameSummary",
    "ImportedLine",
    "LogStore",
    "Repository",
    "Retry",
    "Reversal",
    "Services",
    "StoredEntry",
    "System",
    "TableStore",
    "TokenGrant",
    "TokenStore",
    "UnitOfWork",
    "WebhookStore",
]
