"""The bodies of a mission's moves, and of those between missions."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from domain import limits
from domain.access import Role
from domain.band_of_blades import missions
from domain.band_of_blades.legion import Legion
from domain.band_of_blades.soldier import ActionName
from domain.game import Result, Turn
from schemas.band_of_blades.rolls import FortunePool, HarmLevel, Threat
from schemas.commands import Play, Rolling
from schemas.fields import WHOLE, Body, Distinct, Flag, Id, Name, Remark, Sentence, Typed, among, example, reject

__all__ = ["MISSION_BODIES"]

_Change = Annotated[int, among(missions.CHANGE_SPAN), WHOLE]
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


class Engagement(Rolling, Play[Legion]):
    """Starts a mission. The roll sets the position that the squad begins in."""

    model_config = example(goal="Burn the bridge at Plainsworth", squad=[1, 2], pool=1)
    needs: ClassVar[Role] = "owner"
    goal: Sentence
    squad: Annotated[Distinct[Id], Field(min_length=1)]
    pool: FortunePool
    """The dice that the Marshal's questions come to."""

    def rule(self, state: Legion, turn: Turn) -> Result[Legion]:
        return missions.engage(state, turn, self.goal, self.squad, self.pool)


class UseSpecialist(Play[Legion]):
    """Marks one use of a specialist action, and changes no roll. To use one on a roll, send `specialist` with that."""

    model_config = example(character=1)
    character: Id
    text: Remark | None = None

    def rule(self, state: Legion, turn: Turn) -> Result[Legion]:
        return missions.use_specialist(state, turn.caller, self.character, self.text)


class Debrief(Play[Legion]):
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

    def rule(self, state: Legion, turn: Turn) -> Result[Legion]:
        return missions.debrief(state, self.threat, self.given(but=("note", "about", "threat")))


class HealingChoice(Body):
    """Which level of harm one character rests for."""

    character: Id
    level: HarmLevel


class CampaignAction(Rolling, Play[Legion]):
    """Between missions, spends a campaign action, or else 1 supply."""

    # Every play has a `kind` of its own, so this field has another name inside.
    model_config = example(kind="liberty") | ConfigDict(serialize_by_alias=True)
    needs: ClassVar[Role] = "owner"
    action: Typed[missions.CampaignActionKind] = Field(alias="kind")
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

    def rule(self, state: Legion, turn: Turn) -> Result[Legion]:
        levels = {each.character: each.level for each in self.levels or ()}
        return missions.campaign_action(
            state,
            turn,
            self.action,
            boosted=self.boosted,
            levels=levels,
            names=self.names or (),
            pool=self.pool or 0,
            clock=self.clock,
        )


class Improve(Play[Legion]):
    """+1 dot, up to 3, for 6 xp: the attribute's own first, and then free."""

    model_config = example(character=1, action="shoot")
    character: Id
    action: Typed[ActionName]

    def rule(self, state: Legion, turn: Turn) -> Result[Legion]:
        return missions.improve(state, turn.caller, self.character, self.action)


Engagement.route("engagement", "Start a mission")
UseSpecialist.route("use-specialist", "Use a specialist action")
Debrief.route("debrief", "End the mission")
CampaignAction.route("campaign-action", "Take a campaign action")
Improve.route("improve", "Improve an action")

MISSION_BODIES: tuple[type[Play[Legion]], ...] = (Engagement, UseSpecialist, Debrief, CampaignAction, Improve)
