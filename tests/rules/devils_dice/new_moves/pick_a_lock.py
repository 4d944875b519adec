"""The action move Pick a Lock."""

from domain.devils_dice.choices import Choice, ChoiceOption, build_cost
from domain.devils_dice.moves.actions.base import (
    BONUS_DIE,
    PAY_THE_PRICE,
    Effect,
    RolledAction,
    build_effects,
    build_meanings,
)
from domain.devils_dice.pools import build_action_pool

_NOISE = Choice(
    kind="noise",
    prompt="Choose what it takes.",
    options=(ChoiceOption(id="heard", label="Somebody hears", summary="A light comes on."), build_cost("gear")),
)


class PickALock(RolledAction, id="pick-a-lock", title="Pick a Lock"):
    """Open a door that was meant to stay shut."""

    pool = build_action_pool(gear=(2, 3), vices=(2, 3))
    meanings = build_meanings(
        failure="the pick snaps.", mixed="it opens, loudly.", success="it opens.", critical_extra="It leaves no mark."
    )
    effects = build_effects(failure=PAY_THE_PRICE, mixed=Effect(choice=_NOISE), success=BONUS_DIE)
    phrases = {
        "pick-a-lock:failure": ["The lock wins."],
        "pick-a-lock:mixed": ["The lock gives, with a shriek."],
        "pick-a-lock:success": ["The lock gives."],
        "heard": ["Upstairs, somebody stops snoring."],
    }
