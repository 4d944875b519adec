"""The games that this service referees. To add one, write its `GameType` and put it in this list.

Every command imports this, and so does each process that reads an export. A game therefore imports its own routes and
Discord commands only when it is asked for them, since FastAPI is slow to import.
"""

from api.games.band_of_blades import BandOfBlades
from api.games.devils_dice import DevilsDice
from schemas.game_types import GameTypes

GAMES = GameTypes(
    [
        DevilsDice(),
        BandOfBlades(),
    ]
)
