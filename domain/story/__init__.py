"""A game's memory: its dossier, finding things again, the recap and the journal."""

from domain.story._dossier import add_card, card_for, cards_for, draw_card, edit_card, remove_card
from domain.story._journal import Prose, Style, journal_blocks
from domain.story._recap import recap_of
from domain.story._search import Search, found_in, slices_of

__all__ = [
    "Prose",
    "Search",
    "Style",
    "add_card",
    "card_for",
    "cards_for",
    "draw_card",
    "edit_card",
    "found_in",
    "journal_blocks",
    "recap_of",
    "remove_card",
    "slices_of",
]
