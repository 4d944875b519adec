"""The game master's edits to characters, clocks and consequences."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from domain.band_of_blades import roster
from domain.band_of_blades.soldier import (
    ACTIONS,
    RATING_SPAN,
    SPANS,
    XP_SPAN,
    Harm,
    Playbook,
    Specialist,
    SpecialistAction,
    Status,
    overfull,
)
from domain.band_of_blades.state import SEGMENT_SPAN, CampaignState, Suffering
from domain.core.access import Role
from domain.core.game import Result, Turn
from domain.services.play import Command, by_the_rules
from schemas.band_of_blades.moves import Weight
from schemas.band_of_blades.rolls import HarmLevel, Scale, Threat
from schemas.commands import CommandBody, Play, removal
from schemas.fields import (
    WHOLE,
    Body,
    Distinct,
    Flag,
    Id,
    Name,
    Remark,
    Typed,
    among,
    between,
    canonical,
    example,
    reject,
)

Dots = Annotated[int, among(RATING_SPAN), WHOLE]
_Marks = Annotated[int, among(XP_SPAN), WHOLE]
Segments = Annotated[int, among(SEGMENT_SPAN), WHOLE]
Filled = Annotated[int, between(0, SEGMENT_SPAN[-1]), WHOLE]


class Ratings(Body):
    """Action ratings. Those left out stay as they are."""

    research: Dots | None = None
    rig: Dots | None = None
    scout: Dots | None = None
    maneuver: Dots | None = None
    shoot: Dots | None = None
    skirmish: Dots | None = None
    wreck: Dots | None = None
    consort: Dots | None = None
    discipline: Dots | None = None
    marshal: Dots | None = None
    sway: Dots | None = None

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, sent: Any) -> Any:
        if not isinstance(sent, dict):
            return sent
        return {canonical(name) if canonical(name) in ACTIONS else name: dots for name, dots in sent.items()}


class Wound(Body):
    """One harm on a sheet."""

    level: HarmLevel
    text: Remark = ""


class SpecialistEdit(Body):
    """A specialist action, whole."""

    action: Typed[SpecialistAction]
    rating: Dots = 1
    used: Dots = 0

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.used > self.rating:
            reject("used", "must be at most the rating")
        return self


class XpEdit(Body):
    """Marks of xp. Those left out stay as they are."""

    insight: _Marks | None = None
    prowess: _Marks | None = None
    resolve: _Marks | None = None
    free: _Marks | None = None


class _GameMasters(CommandBody):
    needs: ClassVar[Role] = "owner"


class CharacterFields(_GameMasters):
    status: Typed[Status] | None = None
    actions: Ratings | None = None
    threat: Threat | None = None
    scale: Scale | None = None
    armor: Annotated[int, among(SPANS["armor"]), WHOLE] | None = None
    stress: Annotated[int, among(SPANS["stress"]), WHOLE] | None = None
    stress_boxes: Annotated[int, among(SPANS["stress_boxes"]), WHOLE] | None = None
    trauma: Annotated[int, among(SPANS["trauma"]), WHOLE] | None = None
    trauma_boxes: Annotated[int, among(SPANS["trauma_boxes"]), WHOLE] | None = None
    corruption: Annotated[int, among(SPANS["corruption"]), WHOLE] | None = None
    blight: Annotated[int, among(SPANS["blight"]), WHOLE] | None = None
    harm: Annotated[list[Wound], Field(max_length=5, fail_fast=True)] | None = None
    """All of it: an empty list heals everything."""
    assisted_by: Id | None = None
    """Null takes the help away."""
    playbook: Typed[Playbook] | None = None
    """A new one brings its specialist action and its boxes of trauma, unless those were set by hand."""
    notes: Remark | None = None
    specialist: SpecialistEdit | None = None
    xp: XpEdit | None = None
    healing: (
        Annotated[tuple[Annotated[int, between(0, 2), WHOLE], ...], Field(min_length=3, max_length=3, fail_fast=True)]
        | None
    ) = None
    """The ticks at levels 1, 2 and 3."""
    footing: Typed[Literal["risky", "desperate"]] | None = None

    @model_validator(mode="after")
    def _harm_fits(self) -> Self:
        if overfull(self.fields().get("harm", ())):
            reject("harm", "has room for two at level 1, two at level 2 and one at level 3")
        if any(ticks >= level for level, ticks in enumerate(self.healing or (), 1)):
            reject("healing", "must be less than each level's number, at which it would clear")
        return self

    def fields(self) -> dict[str, Any]:
        fields = self.edits()
        if self.actions:
            fields["actions"] = self.actions.given()
        if self.harm is not None:
            fields["harm"] = tuple(Harm(wound.level, wound.text) for wound in self.harm)
        if self.xp:
            fields["xp"] = self.xp.given()
        if self.specialist:
            fields["specialist"] = Specialist(**self.specialist.given())
        return dict.fromkeys(self.model_fields_set & {"assisted_by", "playbook", "specialist", "footing"}) | fields


class NewCharacter(CharacterFields, Play[CampaignState]):
    """Adds a character: by default at threat and scale 1, with 6 boxes of stress and 2 of trauma."""

    model_config = example(name="Sergeant Vey", actions={"skirmish": 2, "discipline": 1}, threat=2, armor=1)
    name: Name

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        fields = {name: value for name, value in self.fields().items() if value is not None}
        return roster.add_character(state, self.name, fields)


class CharacterEdit(CharacterFields):
    """Sets fields of a character. Null clears `assisted_by`, `playbook`, `specialist` and `footing`."""

    model_config = example(stress=0, harm=[])
    name: Name | None = None

    def command(self, n: int) -> Command[CampaignState]:
        return self.as_rule("edit", lambda legion, _: roster.edit_character(legion, n, self.fields()), character=n)


class NewClock(_GameMasters, Play[CampaignState]):
    """Adds a clock."""

    model_config = example(name="Break the siege", segments=8)
    name: Name
    segments: Segments = 6
    filled: Filled = 0

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return roster.add_clock(state, self.name, self.segments, self.filled)


NewCharacter.route("add-character", "Add a character", path="/characters")
NewClock.route("add-clock", "Add a clock", path="/clocks")


class ClockEdit(_GameMasters):
    """Sets fields of a clock."""

    model_config = example(filled=3)
    name: Name | None = None
    segments: Segments | None = None
    filled: Filled | None = None

    def command(self, n: int) -> Command[CampaignState]:
        return self.as_rule("edit", lambda legion, _: roster.edit_clock(legion, n, self.edits()), clock=n)


class ConsequenceEdit(_GameMasters):
    """Adjusts an open consequence."""

    model_config = example(harm=1)
    character: Id | None = None
    options: Distinct[Typed[Suffering]] | None = None
    harm: Weight | None = None
    severity: Weight | None = None
    corruption: Weight | None = None
    resisted: Flag | None = None
    text: Remark | None = None

    def command(self, n: int) -> Command[CampaignState]:
        fields = self.edits()
        return self.as_rule("edit", lambda legion, _: roster.edit_consequence(legion, n, fields), consequence=n)


def removal_of(
    noun: str, n: int, remove: Callable[[CampaignState, int], Result[CampaignState]]
) -> Command[CampaignState]:
    target: dict[str, Any] = {noun: n}
    return removal(
        f"remove-{noun}", by_the_rules(lambda legion, _: remove(legion, n)), undoable=True, needs="owner", **target
    )


REMOVALS = {"character": roster.remove_character, "clock": roster.remove_clock, "setup": roster.remove_setup}
