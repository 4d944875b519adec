"""Defines how a session appears in answers and in exports, and converts it to and from the state."""

from dataclasses import dataclass, field

from domain.devils_dice.character import CONDITIONS, Character
from domain.devils_dice.pending import Pending, find_pending
from domain.devils_dice.prologue import find_open_question
from domain.devils_dice.questions import Reply
from domain.devils_dice.state import (
    Bonus,
    Contract,
    Ending,
    Foe,
    OpeningScene,
    Phase,
    PrologueAnswer,
    SessionHouseRules,
    SessionState,
)
from schemas.shapes import SavedGame


@dataclass
class Conditions:
    """Gives the word for each attribute's rating. It is null while the attribute is at 0."""

    health: str | None
    soul: str | None
    gear: str | None
    vices: str | None
    resonance: str | None


@dataclass(frozen=True)
class Sheet(Character):
    """This is Kassandra's character sheet. Resonance runs from 0 to 6, and the other attributes from 0 to 3."""

    conditions: Conditions


@dataclass
class Prologue:
    """Shows the open question of a guided prologue."""

    question: str
    prompt: str
    options: tuple[Reply, ...]
    answers: tuple[PrologueAnswer, ...]
    """She has given these answers so far."""


@dataclass
class SavedSession(SavedGame):
    """This is a session without anything that belongs to one server or one caller."""

    phase: Phase
    prologue: Prologue | None
    character: Sheet | None
    """This is null until the prologue is complete."""
    bonus: Bonus | None
    foe: Foe | None
    contracts: tuple[Contract, ...]
    pending: Pending | None
    ending: Ending | None
    opening: OpeningScene | None = field(default=None, kw_only=True)
    house_rules: SessionHouseRules = field(default_factory=SessionHouseRules, kw_only=True)

    @classmethod
    def convert_from_state(cls, session: SessionState, /, *, is_owner: bool) -> dict[str, object]:
        return {
            "prologue": _build_prologue(session),
            "character": _build_sheet(session.character),
            "pending": find_pending(session),
        }

    def convert_to_state(self) -> dict[str, object]:
        if self.character is None:
            return {}
        # The sheet's fields are copied by name, so that a new field of `Character` needs no change here.
        stored = dict(vars(self.character))
        del stored["conditions"]
        return {"character": Character(**stored)}

    def list_derived_facts(self) -> dict[str, object]:
        facts: dict[str, object] = {"/prologue": None, "/character/conditions": None, "/pending": None}
        if self.prologue:
            facts["/prologue"] = (self.prologue.question, self.prologue.answers)
        if self.character:
            facts["/character/conditions"] = self.character.conditions
        if self.pending:
            option_ids = [option.id for option in self.pending.options]
            facts["/pending"] = (self.pending.kind, self.pending.move, option_ids)
        return facts


def _build_prologue(session: SessionState) -> Prologue | None:
    question = find_open_question(session)
    if question is None:
        return None
    return Prologue(
        question=question.question, prompt=question.prompt, options=question.options, answers=session.engine.answers
    )


def _build_sheet(kassandra: Character | None) -> Sheet | None:
    if kassandra is None:
        return None
    conditions = {attribute: kassandra.get_condition(attribute) for attribute in CONDITIONS}
    return Sheet(**vars(kassandra), conditions=Conditions(**conditions))
