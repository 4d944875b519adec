"""The action move Change the Scene."""

from domain.core.history.log import Envision
from domain.devils_dice.catalogue import WhenOwed
from domain.devils_dice.choices import Choice, ChoiceOption, build_cost
from domain.devils_dice.moves.actions.base import (
    NO_EFFECT,
    PAY_THE_PRICE,
    Effect,
    RolledAction,
    build_effects,
    build_meanings,
)
from domain.devils_dice.pools import build_action_pool

_ARRIVAL_QUESTION = Envision(question="Where are you, and what do you notice first?", card="place")
_SCENE = Choice(
    kind="scene",
    prompt="Choose what is wrong with this place.",
    options=(
        ChoiceOption(
            id="short-stay", label="You have to leave too soon", summary="You'll be out of here before you're done."
        ),
        ChoiceOption(id="ambushed", label="You were expected", summary="You were expected, and not fondly."),
        build_cost("resonance"),
        build_cost("gear"),
    ),
)


class ChangeTheScene(RolledAction, id="change-the-scene", title="Change the Scene"):
    """Walk into somewhere strange or unfriendly. Skip the trip: you are already inside."""

    guidance = "Only for somewhere new that could bite. Going home, or back to a place that you know, takes no roll."
    meanings = build_meanings(
        failure="the place is nothing like you figured, and the door just shut behind you.",
        mixed="you're in, but something is off.",
        success="you're in clean, and the room is yours.",
        critical_extra="Something useful is lying right where you can reach it.",
    )
    pool = build_action_pool(health=(3, 3), soul=(2, 3), gear=(2, 3), resonance=(1, 3))
    effects = build_effects(failure=PAY_THE_PRICE, mixed=Effect(choice=_SCENE), success=NO_EFFECT)
    when_owed = WhenOwed(prompt="Go now: Change the Scene.", waits_for_crisis=True)
    questions = {
        "failure": Envision(question="What is this place really, and what have you walked into?", card="place"),
        "mixed": Envision(question="Where are you, and what feels wrong about it?", card="place"),
        "success": _ARRIVAL_QUESTION,
        "critical": _ARRIVAL_QUESTION,
    }
    phrases = {
        "change-the-scene:failure": [
            "The place is nothing like I figured.",
            "I get there, and wish that I hadn't.",
            "Two steps in, I know that I have made a mistake.",
            "I was wrong about this place.",
        ],
        "change-the-scene:mixed": [
            "I'm in, but something is off.",
            "I get there, and the hair on my neck stands up.",
            "The place lets me in, the way a mouth would.",
            "I arrive, though not on the terms I'd like.",
        ],
        "change-the-scene:success": [
            "I'm in clean, and the next move is mine.",
            "I walk in as if I held the lease.",
            "I get there with no trouble, and I like it that way.",
            "A new place, and I have the upper hand in it.",
        ],
        "short-stay": [
            "I'll have to leave before I'm done.",
            "I have less time here than I need.",
        ],
        "ambushed": [
            "I was expected, and not fondly.",
            "Somebody knew that I was coming.",
        ],
    }
