"""The kinds of game that this service referees."""

from typing import Any

from schemas.band_of_blades.campaign import CAMPAIGNS
from schemas.devils_dice.session import SESSIONS
from schemas.kinds import Kind

KINDS: dict[str, Kind[Any]] = {kind.noun: kind for kind in (SESSIONS, CAMPAIGNS)}
