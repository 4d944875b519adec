"""Starting a session, and its commands other than moves."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import model_validator

from domain.core.game import Result, Turn, Who
from domain.devils_dice import choices, ending, overrides, prologue
from domain.devils_dice.character import CONDITIONS, CONTACT_ROLES, RESONANCE_SPAN, STAT_SPAN
from domain.devils_dice.opening import roll_opening
from domain.devils_dice.options import PRICE_SPAN
from domain.devils_dice.rules import DEVILS_DICE
from domain.devils_dice.state import ContractStatus, LastStraw, SessionState
from domain.services.lifecycle import GameStart
from domain.services.play import Command, CommandContext, Decision
from domain.services.undo import settle_rules
from schemas import housekeeping
from schemas.commands import CommandBody, NewGame, Play, Rolling
from schemas.fields import WHOLE, Body, Flag, Name, Remark, Sentence, Seq, Typed, among, between, example, reject

Rating = Annotated[int, among(STAT_SPAN), WHOLE]


class SessionHouseRulesEdit(housekeeping.HouseRulesEdit):
    """House rules. Only the keys that are sent change."""

    overrides: Typed[Who] | None = None
    """Who may waive, and edit the sheet's numbers and contacts: `players` by default."""
    last_straw: Typed[LastStraw] | None = None
    """After a failed Heart to Heart, which later ones become Face to Face: `that-contact` by default."""


class GameEdit(housekeeping.GameEdit):
    """Sets a session's title, its external id or its house rules. Undo passes over it."""

    house_rules: SessionHouseRulesEdit | None = None

    def decide(self, context: CommandContext[SessionState]) -> Decision[SessionState]:
        session = context.game.state
        return settle_rules(
            super().decide(context), self.house_rules.applied_to(session) if self.house_rules else session
        )


class NewSession(Rolling, NewGame[SessionState]):
    """Sits down across from the Devil. Keep the `token` in the answer: it is shown only once."""

    model_config = example(title="The Lantern Job")
    prologue: Typed[Literal["rolled", "guided"]] = "rolled"
    """`rolled` answers all eight questions at once; `guided` asks them one at a time."""
    house_rules: SessionHouseRulesEdit | None = None

    def opening(self) -> GameStart[SessionState]:
        command: Command[SessionState] = self.as_rule(
            "start", lambda session, turn: prologue.begin(session, turn, guided=self.prologue == "guided")
        )
        state = self.house_rules.applied_to(SessionState()) if self.house_rules else SessionState()
        return GameStart(rules=DEVILS_DICE, state=state, command=command, title=self.title, seed=self.seed)


class PrologueRequest(Rolling, Play[SessionState]):
    """Answers the open question of a guided prologue. To pick the answer, enter the die."""

    model_config = example()
    die: Annotated[int, between(1, 6), WHOLE] | None = None
    """The same as `"dice": {"d6": [die]}`, for forms."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.die and self.dice:
            reject("die", "says the same as “dice”. Send one of them")
        return self

    def house_rules_needed(self) -> tuple[str, ...]:
        """Entering the die is how an answer is picked."""
        return ()

    def entered(self) -> dict[int, list[int]] | None:
        return {6: [self.die]} if self.die else super().entered()

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return prologue.answer(state, turn)


class ChoiceRequest(Play[SessionState]):
    """Answers the open choice."""

    model_config = example(option="lose-health")
    option: Typed[Name]
    """An id from `pending.options`."""
    amount: Annotated[int, among(PRICE_SPAN), WHOLE] | None = None
    """For a price's cost only: 2 by default."""
    for_seq: Seq | None = None
    """The entry that opened the choice you mean."""

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return choices.choose(state, self.option, self.amount, self.for_seq)


class EndFight(Play[SessionState]):
    """She got away, or talked them down."""

    model_config = example()

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return overrides.end_fight(state)


class Waive(Play[SessionState]):
    """Overrules an open choice or an owed move. It is logged, and is never in `next`."""

    model_config = example()
    governed_by: ClassVar[tuple[str, ...]] = ("overrides",)

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return overrides.waive(state)


class EndingRequest(Play[SessionState]):
    """Says why she made the deal. One action move then decides whether she gets out with her soul."""

    model_config = example(reason="It was my sister's name on the contract, and I crossed it out.")
    reason: Sentence

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return ending.confess(state, self.reason)


class OpeningRequest(Rolling, Play[SessionState]):
    """Rolls where she meets her handler and what the job is: four d100. It is open until a contract is signed."""

    model_config = example()

    def rule(self, state: SessionState, turn: Turn) -> Result[SessionState]:
        return roll_opening(state, turn)


OpeningRequest.route("opening", "Roll the opening", path="/opening", operation="rollOpening")
PrologueRequest.route("prologue", "Answer the prologue's question", path="/prologue", operation="answerPrologue")
ChoiceRequest.route("choice", "Make the open choice", path="/choice", operation="makeChoice")
EndFight.route("end-fight", "End the fight", path="/end-fight")
Waive.route("waive", "Waive what is owed", path="/waive")
EndingRequest.route("ending", "Begin the ending", path="/ending", operation="beginEnding")


class ContactEdit(Body):
    """Changes to one contact."""

    name: Name | None = None
    description: Remark | None = None
    lost: Flag | None = None


class ContactsEdit(Body):
    """Changes to any of the contacts."""

    medic: ContactEdit | None = None
    supplier: ContactEdit | None = None
    haunt: ContactEdit | None = None
    handler: ContactEdit | None = None


class SheetEdit(CommandBody):
    """Sets fields of Kassandra's sheet. It is logged, and can be undone."""

    model_config = example(gear=3)
    governed_by: ClassVar[tuple[str, ...]] = ("overrides",)
    name: Name | None = None
    health: Rating | None = None
    soul: Rating | None = None
    gear: Rating | None = None
    vices: Rating | None = None
    resonance: Annotated[int, among(RESONANCE_SPAN), WHOLE] | None = None
    contacts: ContactsEdit | None = None
    identity: Sentence | None = None
    incident: Sentence | None = None
    home: Sentence | None = None

    def house_rules_needed(self) -> tuple[str, ...]:
        return self.governed_by if self.edits().keys() & {*CONDITIONS, "contacts"} else ()

    def command(self) -> Command[SessionState]:
        edits: dict[str, Any] = self.contacts.given() if self.contacts else {}
        contacts = {role: edits[role].given() for role in CONTACT_ROLES if role in edits}
        fields = self.given(but=("note", "about", "contacts"))
        return self.as_rule("edit", lambda session, _: overrides.edit_character(session, fields, contacts))


class ContractEdit(CommandBody):
    """Closes, reopens or rewords a contract."""

    model_config = example(status="fulfilled")
    status: Typed[ContractStatus] | None = None
    task: Sentence | None = None

    def command(self, number: int) -> Command[SessionState]:
        return self.as_rule(
            "edit", lambda session, _: overrides.edit_contract(session, number, self.status, self.task), contract=number
        )
