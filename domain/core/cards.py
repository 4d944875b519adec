"""Defines the cards of a game's dossier.

The log and the ports need these classes, so they are kept apart from the use cases in `domain.services`.
"""

from dataclasses import dataclass
from typing import Literal

CardKind = Literal["person", "place", "faction", "thing", "clue", "thread"]
CardStatus = Literal["open", "closed"]

CARD_CLOCK_SPAN = range(2, 13)
"""The numbers of segments that a card's clock may have."""


@dataclass(frozen=True)
class CardClock:
    """A card's clock shows how near something is to happening."""

    segments: int
    filled: int


@dataclass(frozen=True, kw_only=True)
class DossierCard:
    """A card records a person, a place or a lead."""

    id: int
    kind: CardKind
    name: str
    text: str = ""
    status: CardStatus = "open"
    """`closed` means dead, solved or left behind."""
    links: tuple[int, ...] = ()
    """The ids of other cards."""
    clock: CardClock | None = None
    secret: bool = False
    """For anyone but the owner, a secret card does not exist."""


@dataclass(frozen=True)
class CardMetadata:
    """Holds the facts about a card that storage can give without loading the card itself."""

    kind: CardKind
    status: CardStatus
    secret_since: int
    """The seq of the entry that last made the card secret, or 0 while it is public."""
    touched: int
    """The seq of the last entry that changed the card or was about it."""
    size: int
    """The card's size in bytes."""
    filed_by: str | None
    """The id of whoever added the card."""

    @property
    def secret(self) -> bool:
        return self.secret_since > 0
