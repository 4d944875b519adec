"""The action move Reflect."""

from domain.core.history.log import Envision
from domain.devils_dice.moves.actions.base import BONUS_DIE, PAY_THE_PRICE, SlowAction, build_effects, build_meanings
from domain.devils_dice.pools import build_action_pool

_INSIGHT_QUESTION = Envision(question="What falls into place?", card="clue")


class Reflect(SlowAction, id="reflect", title="Reflect"):
    """Sit with a drink and your wall of red string, and look for the pattern."""

    guidance = "For a quiet hour, when you hold the clues already and can't see how they join."
    meanings = build_meanings(
        failure="the string leads somewhere ugly, and someone close to you is tangled in it.",
        mixed="a piece falls into place, and it brings a new complication with it.",
        success="a piece falls into place, and it matters.",
        critical_extra="For a moment you can see the whole picture.",
    )
    pool = build_action_pool(health=(3, 3), soul=(3, 3), gear=(3, 3), vices=(2, 3))
    effects = build_effects(failure=PAY_THE_PRICE, mixed=BONUS_DIE, success=BONUS_DIE)
    questions = {
        "mixed": Envision(question="What falls into place, and what trouble comes with it?", card="clue"),
        "success": _INSIGHT_QUESTION,
        "critical": _INSIGHT_QUESTION,
    }
    phrases = {
        "reflect:failure": [
            "The string leads somewhere ugly, and someone close to me is tangled in it.",
            "I think it through, and don't like where it ends.",
            "The pattern comes clear, and I wish that it hadn't.",
        ],
        "reflect:mixed": [
            "A piece falls into place, and it brings a new complication with it.",
            "At last I see it, and what it will cost.",
            "Two pins, one string, and a whole new problem.",
            "It makes sense now, in a way that will keep me up.",
        ],
        "reflect:success": [
            "A piece falls into place, and it matters.",
            "The red string finally pulls tight.",
            "I stop looking for it, and there it is.",
            "I go over it once more, and I understand.",
        ],
    }
