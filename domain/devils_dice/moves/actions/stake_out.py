"""The action move Stake Out."""

from domain.core.history.log import Envision
from domain.devils_dice.moves.actions.base import (
    BONUS_DIE,
    PAY_THE_PRICE,
    Effect,
    SlowAction,
    build_effects,
    build_meanings,
)
from domain.devils_dice.pools import build_action_pool

_EDGE_QUESTION = Envision(question="What do you see that gives you the edge?", card=None)


class StakeOut(SlowAction, id="stake-out", title="Stake Out"):
    """Watch a person or a place, size things up, or get ready. It takes time and somewhere safe to sit."""

    guidance = (
        "For sizing up a mark or a building, when what you want is a weak spot. Never mid-fight. If you are "
        "after facts instead, Gather Information."
    )
    meanings = build_meanings(
        failure="you read it all wrong, or somebody was watching you.",
        mixed="there's your opening, and it is closing fast.",
        success="the waiting pays off, and you have the edge.",
        critical_extra="You also catch something that nobody was meant to see.",
    )
    pool = build_action_pool(soul=(3, 3), gear=(2, 3), vices=(2, 3), resonance=(1, 5))
    effects = build_effects(
        failure=PAY_THE_PRICE,
        mixed=Effect(bonus=True, only_for="change-the-scene", owes="change-the-scene"),
        success=BONUS_DIE,
    )
    questions = {"success": _EDGE_QUESTION, "critical": _EDGE_QUESTION}
    phrases = {
        "stake-out:failure": [
            "I read it all wrong.",
            "I watch for a long time, and it does me no good.",
            "All that waiting, and I come off the worse for it.",
            "I look hard, and miss the one thing that matters.",
        ],
        "stake-out:mixed": [
            "There's my opening, and it is closing fast.",
            "I wait for a chance, and get a short one.",
            "It is now or never.",
            "A gap shows, and it won't show twice.",
        ],
        "stake-out:success": [
            "The waiting pays off, and I have the edge.",
            "I keep watching until I know what I need to.",
            "Patience is cheap, and this time it buys something.",
            "By the time I move, I have the measure of it.",
        ],
    }
