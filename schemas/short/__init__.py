"""The short way: any game in six small operations. It adds no rules, and looks each action up in `next`."""

from schemas.short.actions import command_for, explained
from schemas.short.answers import Acted, Explained, Found, GameList, Look, Started, Turn
from schemas.short.requests import Act, GameQuery, GameRequest, SearchQuery
from schemas.short.showing import acted, card_shown, entry_shown, listed_game, turn_of

__all__ = [
    "Act",
    "Acted",
    "Explained",
    "Found",
    "GameList",
    "GameQuery",
    "GameRequest",
    "Look",
    "SearchQuery",
    "Started",
    "Turn",
    "acted",
    "card_shown",
    "command_for",
    "entry_shown",
    "explained",
    "listed_game",
    "turn_of",
]  # fmt: skip
