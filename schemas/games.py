"""The kinds of game that this service referees."""

from typing import Any

from schemas.band_of_blades.campaign import CAMPAIGNS
from schemas.devils_dice.session import SESSIONS
from schemas.game_types import GameType

GAME_TYPES: dict[str, GameType[Any]] = {kind.noun: kind for kind in (SESSIONS, CAMPAIGNS)}
