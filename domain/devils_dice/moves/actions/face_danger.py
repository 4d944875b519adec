"""The action move Face Danger."""

from domain.devils_dice.choices import Choice, ChoiceOption, build_cost
from domain.devils_dice.moves.actions.base import (
    NO_EFFECT,
    PAY_THE_PRICE,
    Effect,
    FightEndingAction,
    build_effects,
    build_meanings,
)
from domain.devils_dice.pools import build_action_pool

_DANGER = Choice(
    kind="danger",
    prompt="Choose what it costs you.",
    options=(
        ChoiceOption(
            id="new-danger", label="Lose your edge, or meet a new danger", summary="Out of one jam and into the next."
        ),
        build_cost("health"),
        build_cost("gear"),
        build_cost("soul"),
        build_cost("resonance"),
    ),
)


class FaceDanger(FightEndingAction, id="face-danger", title="Face Danger"):
    """Take a risk, or deal with a threat that won't wait. The catch-all, when no other move fits."""

    guidance = (
        "Use it when there is no time to think, or nothing else on the menu fits. If a lock or a guard "
        "matters, deal with that here before you Change the Scene. In a fight, it can get you out."
    )
    meanings = build_meanings(
        failure="you flinch at the wrong moment, and it all comes apart.",
        mixed="you pull it off, but not for free.",
        success="you pull it off, and the next move is yours.",
        critical_extra="You even come away with something extra.",
    )
    example = {"note": "I go out the window before the door comes in."}
    pool = build_action_pool(health=(2, 3), soul=(3, 3), gear=(2, 3), vices=(2, 2))
    effects = build_effects(failure=PAY_THE_PRICE, mixed=Effect(choice=_DANGER), success=NO_EFFECT)
    phrases = {
        "face-danger:failure": [
            "I get it wrong, and it all comes apart.",
            "I am half a second late, and half a second is plenty.",
            "It is a bad plan, and I carry it out badly.",
            "My luck picks this moment to step out.",
            "I take the chance, and it isn't there.",
        ],
        "face-danger:mixed": [
            "I pull it off, but not for free.",
            "I make it, by about the width of a matchbook.",
            "It works, in the ugliest way it could.",
            "I get through, and there is something to pay.",
            "Close enough. The bill arrives right away.",
            "It is no clean job, but it gets done.",
        ],
        "face-danger:success": [
            "I pull it off, and the next move is mine.",
            "For once it goes just the way I pictured it.",
            "I make it look easy.",
            "It is over before the fear catches up with me.",
            "Trouble reaches for me and closes on air.",
        ],
        "new-danger": [
            "Out of one jam and into the next.",
            "And there is something worse round the corner.",
            "So much for the upper hand.",
        ],
    }
