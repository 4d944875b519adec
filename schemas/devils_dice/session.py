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
    """A condition is the game's word for an attribute's rating."""

    health: str | None
    """Health 1 is `broken`, 2 is `bruised` and 3 is `strong`. It is null at 0."""
    soul: str | None
    """Soul 1 is `cynical`, 2 is `angry` and 3 is `confident`. It is null at 0."""
    gear: str | None
    """Gear 1 is `poor`, 2 is `prepared` and 3 is `well-off`. It is null at 0."""
    vices: str | None
    """Vices 1 is `painfully-sober`, 2 is `buzzed` and 3 is `drunk`. It is null at 0."""
    resonance: str | None
    """Resonance 1 to 3 is `premonitions`, 4 or 5 is `see-beyond-the-veil` and 6 is `power-overwhelming`. It is null at
    0."""


@dataclass(frozen=True)
class Sheet(Character):
    """The sheet describes Kassandra, whom the player plays. Her five attributes decide how many dice each move
    rolls."""

    conditions: Conditions
    """These put each of her ratings into a word. They follow from the ratings, and cannot be edited."""


@dataclass
class Prologue:
    """A guided prologue makes Kassandra's sheet one question at a time. This shows the question that is open."""

    question: str
    """This slug says what the question decides, such as `identity`, `health` or `handler`."""
    prompt: str
    """The Devil asks the question in these words."""
    options: tuple[Reply, ...]
    """One six-sided die picks among these three answers, or the player may pick one."""
    answers: tuple[PrologueAnswer, ...]
    """She has given these answers so far, in order."""


@dataclass
class SavedSession(SavedGame):
    """This is a session without anything that belongs to one server or one caller."""

    phase: Phase
    """A session goes from `prologue` to `play`, where most of it happens. A failed Face to Face leads to `reckoning`,
    where she must begin the ending. The ending leads to `escape`, where she has one roll left, and then to `ended`."""
    prologue: Prologue | None
    """This shows the open question of a guided prologue. It is null once the prologue is complete."""
    character: Sheet | None
    """This is the sheet of Kassandra, whom the player plays. It is null until the prologue is complete."""
    bonus: Bonus | None
    """An earlier move has earned her this extra die for her next roll. It is null if she has none."""
    foe: Foe | None
    """She is fighting this foe. It is null when no fight is on."""
    contracts: tuple[Contract, ...]
    """She has signed for these jobs, oldest first. Those that are fulfilled or abandoned stay in the list."""
    pending: Pending | None
    """This choice or move is due. It is null if nothing is."""
    ending: Ending | None
    """This says why she sold her soul, and whether she won it back. It is null until the ending begins."""
    opening: OpeningScene | None = field(default=None, kw_only=True)
    """This says where she meets her handler, and what her first job is. It is null unless the opening has been
    rolled."""
    house_rules: SessionHouseRules = field(default_factory=SessionHouseRules, kw_only=True)
    """The owner sets these to say who may enter dice, undo and override the rules, and what losing a contact means."""
    continues: str | None = field(default=None, kw_only=True)
    """This session is the sequel of the one with this id, which may have been deleted since. It is null otherwise."""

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
