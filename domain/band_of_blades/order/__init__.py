"""The order of action: a player declares, the game master judges, others offer and join, and the player rolls."""

from domain.band_of_blades.order._resisting import ConsequenceOdds, odds_of_resisting
from domain.band_of_blades.order._steps import (
    as_rolled,
    declare,
    drop,
    join,
    judge,
    may_take,
    offer_bargain,
    preview,
    roll,
    whose_turn,
)

__all__ = [
    "ConsequenceOdds", "as_rolled", "declare", "drop", "join", "judge", "may_take", "odds_of_resisting",
    "offer_bargain", "preview", "roll", "whose_turn",
]  # fmt: skip
