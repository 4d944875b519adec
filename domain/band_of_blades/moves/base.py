"""Defines the base classes of the moves in Band of Blades."""

from typing import Annotated, ClassVar

from domain.band_of_blades.legion.state import CampaignState
from domain.core.play.inputs import IDS, Ask, InPath
from domain.core.play.moves import Move, Narrated, Phrases

IdInPath = Annotated[int, Ask(span=IDS, in_path=InPath())]
"""An input that holds the id in a route's path, such as the `{n}` of `/clocks/{n}`."""


class CampaignMove(Narrated, Move[CampaignState], needs="player"):
    """A move in a campaign. Its `list_offers` is handed a `CampaignSituation`.

    Its `phrases` are the Legion's annals, so they are in the past tense and have no numbers in them.
    """

    # Drawing a card is a command that every game shares, but each game tells it in its own voice.
    phrases: ClassVar[Phrases] = {
        "draw": [
            "Then came something that they knew: {said}",
            "The past caught up with the column: {said}",
        ],
    }


class Edit(CampaignMove, needs="owner", method="PATCH", logged_as="edit", listed="also"):
    """A move by which the game master sets by hand what the rules would have decided."""


class Removal(Move[CampaignState], needs="owner", method="DELETE", listed="also", when_full="for-a-while"):
    """A move by which the game master removes something from the campaign. It takes no narration."""
