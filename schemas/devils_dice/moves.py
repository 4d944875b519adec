"""The thirteen moves, each with a body of its own."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self, cast

from pydantic import model_validator

from domain.core.game import Result, Turn
from domain.devils_dice import actions, crises, devil
from domain.devils_dice.character import ContactRole, Mendable
from domain.devils_dice.menu import MOVES
from domain.devils_dice.state import ActionMove, Rank, SessionState
from domain.oracles.catalogue import Likelihood
from schemas.commands import Play, Rolling
from schemas.fields import Flag, Name, Remark, Sentence, Seq, Typed, example, reject


class MoveBody(Play[SessionState]):
    model_config = example()

    def __init_subclass__(cls, move: str | None = None, **rest: Any) -> None:
        super().__init_subclass__(**rest)
        if move:
            cls.route(move, MOVES[move].name)
            cls.__doc__ = MOVES[move].trigger


class PlainAction(Rolling, MoveBody):
    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return actions.take_action(state, turn, cast(ActionMove, self.kind))


class _WayOut(PlainAction):
    to_end_fight: Flag | None = None
    """With it, 4 or more ends the fight. With no fight on it does nothing."""

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return actions.take_action(state, turn, cast(ActionMove, self.kind), to_end_fight=bool(self.to_end_fight))


class FaceDanger(_WayOut, move="face-danger"):
    model_config = example(note="I go out the window before the door comes in.")


class StakeOut(PlainAction, move="stake-out"):
    pass


class ChangeTheScene(PlainAction, move="change-the-scene"):
    pass


class Compel(_WayOut, move="compel"):
    pass


class Reflect(PlainAction, move="reflect"):
    pass


class GatherInformation(Rolling, MoveBody, move="gather-information"):
    model_config = example(contact="handler")
    contact: Typed[ContactRole] | None = None
    """The contact that she asks, for +1 die."""

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return actions.take_action(state, turn, "gather-information", self.contact)


class SignAContract(Rolling, MoveBody, move="sign-a-contract"):
    model_config = example(task="Find the missing archivist", contact="handler")
    task: Sentence
    contact: Typed[ContactRole] | None = None
    """The contact that she signs with, for +1 die."""

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return actions.sign_contract(state, turn, self.task, self.contact)


class GetBloody(Rolling, MoveBody, move="get-bloody"):
    model_config = example(rank="dangerous", foe="the cultists")
    rank: Typed[Rank] | None = None
    """Sending it sets a new foe. By default it is the present foe's, or else `dangerous`."""
    foe: Name | None = None
    """The foe's name."""

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return actions.get_bloody(state, turn, self.rank, self.foe)


class HeartToHeart(Rolling, MoveBody, move="heart-to-heart"):
    attribute: Typed[Mendable] | None = None
    """By default the first at 0 of health, soul and gear."""

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return crises.heart_to_heart(state, turn, self.attribute)


class FaceToFace(Rolling, MoveBody, move="face-to-face"):
    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return crises.face_to_face(state, turn)


class DevilsBargain(MoveBody, move="devils-bargain"):
    for_seq: Seq | None = None
    """The entry of the roll that you mean to improve."""

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return actions.strike_bargain(state, turn, self.for_seq)


class ByMethod(Rolling, MoveBody):
    """A move that can be made in several ways, each with fields of its own."""

    methods_of: ClassVar[Mapping[str, str]]
    method: str
    likely: Sentence | None = None
    """For `pick-two`, and required there: the likely one."""
    otherwise: Sentence | None = None
    """For `pick-two`, and required there: the other one."""

    @model_validator(mode="after")
    def _fields_fit_the_method(self) -> Self:
        for name, method in {"likely": "pick-two", "otherwise": "pick-two", **self.methods_of}.items():
            given = getattr(self, name) is not None
            if given and method != self.method:
                reject(name, f"belongs to the method “{method}”. Send that method, or leave it out")
            if not given and method == self.method and name != "odds":
                reject(name, f"is required by the method “{method}”")
        return self


class PayThePrice(ByMethod, move="pay-the-price"):
    model_config = example(method="table")
    methods_of: ClassVar[Mapping[str, str]] = {"outcome": "obvious"}
    method: Typed[Literal["table", "obvious", "pick-two"]] = "table"
    outcome: Sentence | None = None
    """For `obvious`, and required there: what goes wrong."""

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        if self.outcome:
            return devil.pay_the_obvious(state, turn, self.outcome)
        if self.likely and self.otherwise:
            return devil.pay_one_of_two(state, turn, self.likely, self.otherwise)
        return devil.pay_by_table(state, turn)


class AskTheDevil(ByMethod, move="ask-the-devil"):
    model_config = example(question="Is the door locked?", odds="likely")
    methods_of: ClassVar[Mapping[str, str]] = {"odds": "yes-no", "answer": "conclusion"}
    method: Typed[Literal["yes-no", "pick-two", "spark", "conclusion"]] = "yes-no"
    question: Remark | None = None
    odds: Typed[Likelihood] | None = None
    """For `yes-no`: the odds of a yes, `50-50` by default."""
    answer: Sentence | None = None
    """For `conclusion`, and required there: what she decides."""

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        if self.answer:
            return devil.draw_conclusion(state, self.question, self.answer)
        if self.likely and self.otherwise:
            return devil.ask_one_of_two(state, turn, self.question, self.likely, self.otherwise)
        if self.method == "spark":
            return devil.ask_for_a_spark(state, turn, self.question)
        odds = self.odds or "50-50"
        asked = devil.ask_yes_or_no(state, turn, self.question, odds)
        return Result(asked.state, asked.report, {"odds": odds})


MOVE_BODIES: tuple[type[Play[SessionState]], ...] = (
    FaceDanger,
    StakeOut,
    ChangeTheScene,
    GatherInformation,
    Compel,
    GetBloody,
    Reflect,
    SignAContract,
    HeartToHeart,
    FaceToFace,
    DevilsBargain,
    PayThePrice,
    AskTheDevil,
)
