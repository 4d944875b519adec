"""The action move Compel."""

from domain.core.history.log import Envision
from domain.devils_dice.moves.actions.base import (
    PAY_THE_PRICE,
    Effect,
    FightEndingAction,
    build_effects,
    build_meanings,
)
from domain.devils_dice.pools import build_action_pool

_BONUS_TO_GATHER_INFORMATION = Effect(bonus=True, only_for="gather-information")


class Compel(FightEndingAction, id="compel", title="Compel"):
    """Talk someone round, with charm, threats, a trade or a lie. You need some leverage to try."""

    guidance = (
        "Don't roll with nothing to offer or to threaten, nor for a deal that they would take anyway. If you "
        "can't tell whether they would listen, Ask the Devil. It can end a fight, if they have cause to stop."
    )
    meanings = build_meanings(
        failure="they won't budge, or they name a price that stings.",
        mixed="they'll play along, but they want something for it.",
        success="they fold, and give you what you came for.",
        critical_extra="They throw in a little more than you asked.",
    )
    pool = build_action_pool(health=(3, 3), soul=(3, 3), vices=(1, 2), resonance=(1, 3))
    effects = build_effects(
        failure=PAY_THE_PRICE, mixed=_BONUS_TO_GATHER_INFORMATION, success=_BONUS_TO_GATHER_INFORMATION
    )
    questions = {"mixed": Envision(question="What do they want in return?", card="thread")}
    phrases = {
        "compel:failure": [
            "I get nowhere with {who}.",
            "I make my pitch, and watch it die.",
            "Wrong words, wrong audience.",
            "The answer is no, and it has teeth.",
        ],
        "compel:mixed": [
            "I get a yes out of {who}, with a string attached.",
            "It's a deal, provided that I do something in return.",
            "Nothing in this town is free, and neither is this.",
            "I get my way, and count my fingers afterwards.",
        ],
        "compel:success": [
            "I work on {who}, and get what I came for.",
            "I find the soft spot, and press.",
            "It takes less than I expected.",
            "By the end, it even seems to have been their idea.",
        ],
    }
