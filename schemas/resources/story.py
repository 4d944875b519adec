"""Defines the pages of a game's cards, passages and outtakes."""

from dataclasses import dataclass

from domain.core.cards import DossierCard
from domain.journal.story.outtakes import Outtake
from domain.journal.story.passages import Passage


@dataclass
class Dossier:
    """Lists a game's cards in order of id."""

    items: list[DossierCard]
    next_cursor: str | None = None


@dataclass
class PassageList:
    """Lists the passages of the story as it now reads."""

    items: list[Passage]
    next_cursor: int | None


@dataclass
class OuttakeList:
    """Lists what is still stored, but is out of the story."""

    items: list[Outtake]
    next_cursor: int | None
