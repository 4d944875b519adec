"""Defines the cards of a game's dossier.

The log and the ports need these classes, so they are kept apart from the use cases in `domain.services`.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

CardKind = Literal["person", "place", "faction", "thing", "clue", "thread"]
CardStatus = Literal["open", "closed"]

CARD_CLOCK_SPAN = range(2, 13)
"""The numbers of segments that a card's clock may have."""


@dataclass(frozen=True)
class CardClock:
    """A card's clock shows how near something is to happening."""

    segments: int
    """The clock is full at this many ticks."""
    filled: int
    """It has this many ticks so far."""


@dataclass(frozen=True, kw_only=True)
class DossierCard:
    """A card records a person, a place or a lead in the dossier, which is the game's notebook."""

    id: int
    """The server numbers a game's cards from 1, and never uses a number twice."""
    kind: CardKind
    """This says what the card describes. A `thread` is a line of the story that is still to be followed up."""
    name: str
    """The card goes by this name in summaries and in the journal."""
    text: str = ""
    """The players keep what they know about the subject here. It may be empty."""
    status: CardStatus = "open"
    """A card is `open` while it matters, and `closed` once its subject is dead, solved or left behind."""
    links: tuple[int, ...] = ()
    """The card refers to the cards with these ids. A card that has been removed drops out of the list."""
    clock: CardClock | None = None
    """A clock counts progress towards something that concerns the card. It is null if the card has none."""
    secret: bool = False
    """If true, only the owner can see the card. For anyone else it does not exist."""
    pinned: bool = False
    """If true, the recap gives the card first, and with more of its text."""


class CardMetadata(NamedTuple):
    """Holds the facts about a card that storage can give without loading the card itself."""

    kind: CardKind
    status: CardStatus
    pinned: bool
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
