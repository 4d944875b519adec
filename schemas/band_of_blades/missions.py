"""The bodies of a mission's moves, and of those between missions."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from domain.band_of_blades.camp import CampaignActionKind, campaign_action
from domain.band_of_blades.field import CHANGE_SPAN, debrief, engage, improve, use_specialist
from domain.band_of_blades.soldier import ActionName
from domain.band_of_blades.state import CampaignState
from domain.core import limits
from domain.core.access import Role
from domain.core.game import Result, Turn
from schemas.band_of_blades.rolls import FortunePool, HarmLevel, Threat
from schemas.commands import Play, Rolling
from schemas.fields import WHOLE, Body, Distinct, Flag, Id, Name, Remark, Sentence, Typed, among, example, reject

_Change = Annotated[int, among(CHANGE_SPAN), WHOLE]
_NEEDED_BY = {
    "names": ("recruit",),
    "pool": ("acquire-assets", "project"),
    "clock": ("project",),
    "levels": ("recuperate",),
}


def _lines(names: Any) -> Any:
    return [line.strip() for line in names.splitlines() if line.strip()] if isinstance(names, str) else names


_NameList = Annotated[list[Name], Field(min_length=1, max_length=5, fail_fast=True)]
_Names = Annotated[_NameList, BeforeValidator(_lines, json_schema_input_type=_NameList | str)]


class Engagement(Rolling, Play[CampaignState]):
    """Starts a mission. The roll sets the position that the squad begins in."""

    model_config = example(goal="Burn the bridge at Plainsworth", squad=[1, 2], pool=1)
    needs: ClassVar[Role] = "owner"
    goal: Sentence
    squad: Annotated[Distinct[Id], Field(min_length=1)]
    pool: FortunePool
    """The dice that the Marshal's questions come to."""

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return engage(state, turn, self.goal, self.squad, self.pool)


class UseSpecialist(Play[CampaignState]):
    """Marks one use of a specialist action, and changes no roll. To use one on a roll, send `specialist` with that."""

    model_config = example(character=1)
    character: Id
    text: Remark | None = None

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return use_specialist(state, turn.caller, self.character, self.text)


class Debrief(Play[CampaignState]):
    """Ends the mission: xp, armor, the changes to the tracks, and the campaign actions that morale earns."""

    model_config = example(threat=2, morale=1, supply=1)
    needs: ClassVar[Role] = "owner"
    threat: Threat = 0
    """The highest that the squad faced."""
    morale: _Change = 0
    """Each member who is dead or lost takes 1 more."""
    supply: _Change = 0
    intel: _Change = 0
    pressure: _Change = 0
    time: _Change = 0

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return debrief(state, self.threat, self.given(but=("note", "about", "threat")))


class HealingChoice(Body):
    """Which level of harm one character rests for."""

    character: Id
    level: HarmLevel


class CampaignAction(Rolling, Play[CampaignState]):
    """Between missions, spends a campaign action, or else 1 supply."""

    # Every play has a `kind` of its own, so this field has another name inside.
    model_config = example(kind="liberty") | ConfigDict(serialize_by_alias=True)
    needs: ClassVar[Role] = "owner"
    action: Typed[CampaignActionKind] = Field(alias="kind")
    boosted: Flag = False
    """For 1 supply more."""
    names: _Names | None = None
    """For `recruit`: one to five, as a list or one to a line."""
    levels: Annotated[list[HealingChoice], Field(max_length=limits.OF_EACH, fail_fast=True)] | None = None
    """For `recuperate`. By default each heals their worst level."""
    pool: FortunePool | None = None
    """For `acquire-assets` and `project`."""
    clock: Id | None = None
    """For `project`."""

    @model_validator(mode="after")
    def _fields_fit_the_kind(self) -> Self:
        for name, kinds in _NEEDED_BY.items():
            given = getattr(self, name) is not None
            if given and self.action not in kinds:
                reject(name, f"does not go with “{self.action}”. Leave it out")
            if not given and self.action in kinds and name != "levels":
                reject(name, f"is required by “{self.action}”")
        if len({each.character for each in self.levels or ()}) < len(self.levels or ()):
            reject("levels", "must not name a character twice")
        return self

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        levels = {each.character: each.level for each in self.levels or ()}
        return campaign_action(
            state,
            turn,
            self.action,
            boosted=self.boosted,
            levels=levels,
            names=self.names or (),
            pool=self.pool or 0,
            clock=self.clock,
        )


class Improve(Play[CampaignState]):
    """+1 dot, up to 3, for 6 xp: the attribute's own first, and then free."""

    model_config = example(character=1, action="shoot")
    character: Id
    action: Typed[ActionName]

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return improve(state, turn.caller, self.character, self.action)


Engagement.route("engagement", "Start a mission")
UseSpecialist.route("use-specialist", "Use a specialist action")
Debrief.route("debrief", "End the mission")
CampaignAction.route("campaign-action", "Take a campaign action")
Improve.route("improve", "Improve an action")

MISSION_BODIES: tuple[type[Play[CampaignState]], ...] = (Engagement, UseSpecialist, Debrief, CampaignAction, Improve)
