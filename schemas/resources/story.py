"""Defines the pages of a game's cards, passages, chapters and outtakes."""

from dataclasses import dataclass

from domain.core.cards import DossierCard
from domain.journal.story.outtakes import Outtake
from domain.journal.story.passages import Passage
from domain.services.story.chapters import Chapter


@dataclass
class Dossier:
    """The dossier is a game's notebook, with a card for each person, place or lead."""

    items: list[DossierCard]
    """The cards that you may see and that match the filters are listed in order of id."""
    next_cursor: str | None = None
    """It is always null, because the whole list comes in one answer."""


@dataclass
class PassageList:
    """This is one page of the story as it now reads."""

    items: list[Passage]
    """The passages that you may see are listed oldest first, unless you asked for `order=desc`."""
    next_cursor: int | None
    """Send this as `cursor` to get the next page. It is null on the last page."""


@dataclass
class ChapterList:
    """This is the journal's table of contents."""

    items: list[Chapter]
    """The chapters are listed in the order in which they are read."""
    next_cursor: str | None = None
    """It is always null, because the whole list comes in one answer."""


@dataclass
class OuttakeList:
    """This is one page of what is still stored, but is out of the story."""

    items: list[Outtake]
    """The outtakes that you may see are listed oldest first, unless you asked for `order=desc`."""
    next_cursor: int | None
    """Send this as `cursor` to get the next page. It is null on the last page."""
