"""The question that the book leaves the player with, after each result."""

from domain.core.log import Envision
from domain.core.rolls import Devil, Outcome, Roll

_OBSTACLE = Envision("What stands in your way before you can even begin?", "thread")
_ON_A_HIT = {
    "gather-information": Envision("What do you learn, and where does it point?", "clue"),
    "reflect": Envision("What falls into place?", "clue"),
    "change-the-scene": Envision("Where are you, and what do you notice first?", "place"),
    "stake-out": Envision("What do you see that gives you the edge?", None),
    "sign-a-contract": Envision("Where do you start?", None),
}
_QUESTIONS: dict[tuple[str, Outcome], Envision] = {
    **{(move, "success"): question for move, question in _ON_A_HIT.items()},
    **{(move, "critical"): question for move, question in _ON_A_HIT.items()},
    ("gather-information", "mixed"): Envision("What do you learn, and how does it make things worse?", "clue"),
    ("reflect", "mixed"): Envision("What falls into place, and what trouble comes with it?", "clue"),
    ("change-the-scene", "mixed"): Envision("Where are you, and what feels wrong about it?", "place"),
    ("change-the-scene", "failure"): Envision("What is this place really, and what have you walked into?", "place"),
    ("compel", "mixed"): Envision("What do they want in return?", "thread"),
    ("sign-a-contract", "mixed"): Envision("How do you go looking for a way in?", None),
    ("sign-a-contract", "failure"): _OBSTACLE,
    ("face-to-face", "critical"): Envision("What secret did you bring back?", "clue"),
}
_TWIST = Envision("The Devil's dice match. What is the twist?", "thread")


def twist_question(devil: Devil | None) -> Envision | None:
    return _TWIST if devil and devil.match else None


def question_after(move: str, roll: Roll) -> Envision | None:
    return twist_question(roll.devil) or _QUESTIONS.get((move, roll.outcome))
