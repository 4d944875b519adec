"""A card of the dossier. The log and the ports need it, so it stands apart from the use cases in `domain.services`."""

from dataclasses import dataclass
from typing import Literal

CardKind = Literal["person", "place", "faction", "thing", "clue", "thread"]
CardStatus = Literal["open", "closed"]
CARD_CLOCK_SPAN = range(2, 13)


@dataclass(frozen=True)
class CardClock:
    """How near something is to happening."""

    segments: int
    filled: int


@dataclass(frozen=True, kw_only=True)
class DossierCard:
    """A person, a place or a lead."""

    id: int
    kind: CardKind
    name: str
    text: str = ""
    status: CardStatus = "open"
    """`closed` is dead, solved or left behind."""
    links: tuple[int, ...] = ()
    """The ids of other cards."""
    clock: CardClock | None = None
    secret: bool = False
    """For anyone but the owner, a secret card does not exist."""


@dataclass(frozen=True)
class CardMark:
    """What is known of a card without reading it."""

    kind: CardKind
    status: CardStatus
    secret_since: int
    """The seq of the entry that last made it secret, or 0 while it is public."""
    touched: int
    """The seq of the last entry that changed it or was about it."""
    size: int
    filed_by: str | None
    """The id of whoever added it."""

    @property
    def secret(self) -> bool:
        return self.secret_since > 0
