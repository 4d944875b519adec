"""The game master's bookkeeping of the roster."""

from collections.abc import Iterator, Mapping
from dataclasses import fields as list_fields
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal

from domain.band_of_blades.legion.numbered import named_in_path, without
from domain.band_of_blades.legion.private import PRIVATE
from domain.band_of_blades.legion.roster import check_room, require_room_on_roster
from domain.band_of_blades.legion.soldier import (
    ATTRIBUTES,
    METADATA_BYTES,
    OWN_WORDS,
    RATING_SPAN,
    Harm,
    Playbook,
    Soldier,
    Specialist,
    SpecialistAction,
    Status,
    Xp,
    metadata_fits,
    overfull,
    recruit,
    trained,
)
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove, Edit, Now, Removal
from domain.band_of_blades.rolls.summaries import add_advice, edited, fields_told, told, values_told
from domain.core.errors import ExternalIdTaken, Forbidden, Refused, malformed
from domain.core.forms import Only, form_of
from domain.core.inputs import IDS, Ask, InPath, Inputs, WrongInput
from domain.core.offers import Offer
from domain.core.read_only import OldId, OwnId, read_only, require_unchanged
from domain.core.turns import Result, Turn
from domain.core.wording import listed, sentences

_Dots = Annotated[int, Ask()]
_MaybeDots = Annotated[int | None, Ask(span=RATING_SPAN)]
_Marks = Annotated[int | None, Ask()]
_Lines = Annotated[
    tuple[str, ...] | None,
    Ask(typed=True, blank=False, about="All of them."),
]
_Whose = Annotated[int, Ask("Character", IDS, in_path=InPath())]
_AT_ENLISTING = ("name", "playbook", "actions", "threat", "scale", "armor")


def _list_summarised_fields() -> list[str]:
    """Returns the fields that an edit's summary names: every one of a soldier's that is not reported another way."""
    names = ["name", "threat", "scale", "stress_boxes", "trauma_boxes", "assisted_by", "playbook", "specialist"]
    reported_as_wear = ("status", "armor", "stress", "trauma", "corruption", "blight", "harm", "xp", "healing")
    left_out = ("id", "actions", *reported_as_wear, *PRIVATE)
    for field in list_fields(Soldier):
        if field.name not in names and field.name not in left_out:
            names.append(field.name)
    return names


_SUMMARISED_FIELDS = _list_summarised_fields()


class Ratings(Inputs):
    """Action ratings. Those left out stay as they are."""

    names_as_typed = True

    research: Annotated[int | None, Ask("Research", RATING_SPAN)] = None
    rig: Annotated[int | None, Ask("Rig", RATING_SPAN)] = None
    scout: Annotated[int | None, Ask("Scout", RATING_SPAN)] = None
    maneuver: Annotated[int | None, Ask("Maneuver", RATING_SPAN)] = None
    shoot: Annotated[int | None, Ask("Shoot", RATING_SPAN)] = None
    skirmish: Annotated[int | None, Ask("Skirmish", RATING_SPAN)] = None
    wreck: Annotated[int | None, Ask("Wreck", RATING_SPAN)] = None
    consort: Annotated[int | None, Ask("Consort", RATING_SPAN)] = None
    discipline: Annotated[int | None, Ask("Discipline", RATING_SPAN)] = None
    marshal: Annotated[int | None, Ask("Marshal", RATING_SPAN)] = None
    sway: Annotated[int | None, Ask("Sway", RATING_SPAN)] = None


class Wound(Inputs):
    """One harm on a sheet."""

    limits_from = Harm

    level: Annotated[int, Ask()]
    text: Annotated[str, Ask(typed=True)] = ""


class SpecialistEdit(Inputs):
    """A specialist action, whole."""

    limits_from = Specialist

    action: Annotated[SpecialistAction, Ask()]
    rating: _Dots = 1
    used: _Dots = 0

    def check(self) -> None:
        if self.used > self.rating:
            raise WrongInput("used", why="must be at most the rating")


class XpEdit(Inputs):
    """Marks of xp. Those left out stay as they are."""

    limits_from = Xp

    insight: _Marks = None
    prowess: _Marks = None
    resolve: _Marks = None
    free: _Marks = None


class AttributesAsRead(Inputs):
    """The attributes that a sheet showed. They follow from its actions, so edit those."""

    insight: _MaybeDots = None
    prowess: _MaybeDots = None
    resolve: _MaybeDots = None


class _Sheet(CampaignMove):
    limits_from = Soldier

    status: Annotated[Status | None, Ask()] = None
    actions: Annotated[Ratings | None, Ask()] = None
    threat: Annotated[int | None, Ask()] = None
    scale: Annotated[int | None, Ask()] = None
    armor: Annotated[int | None, Ask()] = None
    stress: Annotated[int | None, Ask()] = None
    stress_boxes: Annotated[int | None, Ask()] = None
    trauma: Annotated[int | None, Ask()] = None
    trauma_boxes: Annotated[int | None, Ask()] = None
    corruption: Annotated[int | None, Ask()] = None
    blight: Annotated[int | None, Ask()] = None
    harm: Annotated[tuple[Wound, ...] | None, Ask(about="All of it: an empty list heals everything.")] = None
    assisted_by: Annotated[int | None, Ask(span=IDS, clears=True, about="Null takes the help away.")] = None
    playbook: Annotated[
        Playbook | None,
        Ask(
            clears=True,
            about="A new one replaces any other playbook's specialist action, unless `specialist` is sent too. "
            "It brings its boxes of trauma, unless those were set by hand.",
        ),
    ] = None
    notes: Annotated[str | None, Ask(typed=True)] = None
    specialist: Annotated[SpecialistEdit | None, Ask(clears=True)] = None
    xp: Annotated[XpEdit | None, Ask()] = None
    healing: Annotated[
        tuple[int, ...] | None,
        Ask(about="The ticks at levels 1, 2 and 3."),
    ] = None
    footing: Annotated[Literal["risky", "desperate"] | None, Ask(clears=True)] = None
    abilities: _Lines = None
    items: _Lines = None
    traumas: _Lines = None
    external_id: Annotated[
        str | None,
        Ask(typed=True, blank=False, clears=True, offered=False, about="Unique in the campaign. Null clears it."),
    ] = None
    metadata: Annotated[
        Mapping[str, str] | None,
        Ask(
            typed=True,
            count=range(1001),
            clears=True,
            offered=False,
            about="All of it: at most 2 KB.",
        ),
    ] = None
    attributes: Annotated[AttributesAsRead | None, read_only()] = None

    def check(self) -> None:
        if not metadata_fits(self.metadata):
            raise WrongInput("metadata", why=f"must be at most {METADATA_BYTES:,} bytes, names included")
        if overfull(self.edits().get("harm", ())):
            raise WrongInput("harm", why="has room for two at level 1, two at level 2 and one at level 3")
        if any(ticks >= level for level, ticks in enumerate(self.healing or (), 1)):
            raise WrongInput("healing", why="must be less than each level's number, at which it would clear")

    def edits(self) -> dict[str, Any]:
        parts = {
            "actions": self.actions and self.actions.given(),
            "harm": None if self.harm is None else tuple(Harm(wound.level, wound.text) for wound in self.harm),
            "metadata": {} if self.metadata is None and "metadata" in self.sent else None,
            "xp": self.xp and self.xp.given(),
            "specialist": self.specialist and Specialist(**self.specialist.given()),
        }
        return super().edits() | {name: part for name, part in parts.items() if part is not None}


class NewCharacter(_Sheet, id="add-character", title="Add a character", path="/characters", needs="owner"):
    """Adds a character: by default at threat and scale 1, with 6 boxes of stress and 2 of trauma."""

    example = {"name": "Sergeant Vey", "actions": {"skirmish": 2, "discipline": 1}, "threat": 2, "armor": 1}
    form_order = _AT_ENLISTING
    advanced = ("threat", "scale", "armor")

    name: Annotated[str, Ask(typed=True)]
    id: OldId = None

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if check_room(now.legion, added=1, activated=1) is None:
            yield cls.enlisting()

    @classmethod
    @cache
    def enlisting(cls) -> Offer:
        later = {name: False for name in form_of(cls) if name.partition(".")[0] not in _AT_ENLISTING}
        return cls.offer(None, later, playbook=Only(label="Playbook"))

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        fields = {name: value for name, value in self.edits().items() if value is not None}
        after, number = legion.numbering("character")
        soldier = _amended(legion, recruit(number, self.name), fields)
        require_unchanged(self, {"attributes": _list_attributes(soldier)})
        require_room_on_roster(legion, added=1, activated=soldier.status == "active")
        return told(
            legion, replace(after, characters=(*after.characters, soldier)), f"{self.name} joins the ranks.", number
        )


class CharacterEdit(
    _Sheet, Edit, id="edit-character", title="Edit a character", path="/characters/{n}", needs="player"
):
    """Sets fields of a character. Null clears `assisted_by`, `playbook`, `specialist` and `footing`. A player may set
    the `name`, `notes`, `abilities`, `items` and `traumas` of their own."""

    example = {"stress": 0, "harm": []}

    name: Annotated[str | None, Ask(typed=True)] = None
    id: OwnId = None
    character: _Whose

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if own := {each.id: each.name for each in now.legion.characters if now.caller.acts_for(each.id)}:
            words_only = {name: name in OWN_WORDS for name in form_of(cls)}
            helpers = {each.id: each.name for each in now.active}
            yield cls.offer(None, {"assisted_by": helpers} if now.is_master else words_only, character=own)

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        fields = self.edits()
        if turn.caller.role != "owner" and not (
            turn.caller.acts_for(self.character) and fields.keys() <= set(OWN_WORDS)
        ):
            raise Forbidden(
                "forbidden",
                f"That is for the game master to edit. A player may set their own soldier's {listed(OWN_WORDS)}.",
            )
        old = named_in_path(legion.characters, self.character, "character")
        # A rating that is left out is 0 already, so sending that back changes nothing.
        actions = {action: dots for action, dots in fields.get("actions", {}).items() if dots or action in old.actions}
        new = _amended(legion, old, {**fields, "actions": actions})
        require_unchanged(self, *({"id": old.id, "attributes": _list_attributes(each)} for each in (old, new)))
        if new.status == "active" and old.status != "active":
            require_room_on_roster(legion, added=0, activated=1)
        ratings = values_told({action: (old.actions.get(action, 0), dots) for action, dots in new.actions.items()})
        rest = fields_told(old, new, *_SUMMARISED_FIELDS)
        result = edited(legion, legion.with_soldier(new), sentences(f"{new.called}'s sheet is edited.", rest, ratings))
        return add_advice(result, _advise_on_return(old, new))


class CharacterRemoval(Removal, id="remove-character", title="Remove a character", path="/characters/{n}"):
    """It is logged, and can be undone. Its id is never used again."""

    character: _Whose

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if now.legion.characters:
            yield cls.offer(character={each.id: each.name for each in now.legion.characters})

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        number = self.character
        soldier = named_in_path(legion.characters, number, "character")
        others = without(legion.characters, number)
        after = replace(
            legion.closing_for(number),
            characters=tuple(
                replace(each, assisted_by=None) if each.assisted_by == number else each for each in others
            ),
            setups=tuple(setup for setup in legion.setups if setup.character != number),
        )
        if mission := legion.mission:
            after = replace(
                after, mission=replace(mission, squad=tuple(each for each in mission.squad if each != number))
            )
            after = after.noting(kits=tuple(kit for kit in legion.engine.kits if kit.character != number))
        return told(legion, after, f"{soldier.called} is struck from the roster.")


def _advise_on_return(old: Soldier, new: Soldier) -> str | None:
    """An edit may take away the reason that a soldier was lost. Whether they come back is the game master's to say."""
    if old.status == new.status == "lost" and old.is_spent and not new.is_spent:
        return f"{new.called} is still lost. To bring them back, edit their sheet and set “status” to “active”."
    return None


def _list_attributes(soldier: Soldier) -> dict[str, int]:
    return {name: soldier.attribute(name) for name in ATTRIBUTES}


def _amended(legion: CampaignState, soldier: Soldier, fields: Mapping[str, Any]) -> Soldier:
    helper = fields.get("assisted_by")
    # A helper who has fallen since is still on the sheet, which may be sent back as it is.
    if helper and helper != soldier.assisted_by:
        if helper == soldier.id:
            raise Refused("same-character", f"{soldier.called} cannot assist themselves.")
        legion.active(helper)
    tied = fields.get("external_id")
    if holder := next(
        (each for each in legion.characters if tied and each.external_id == tied and each.id != soldier.id), None
    ):
        raise ExternalIdTaken(
            "Another character is already linked to that outside id. `id` says which.", str(holder.id)
        )
    if fields.get("playbook") not in (None, soldier.playbook):
        soldier = trained(soldier, fields["playbook"])
    changed: dict[str, Any] = {**fields, "actions": {**soldier.actions, **fields.get("actions", {})}}
    changed["xp"] = replace(soldier.xp, **fields.get("xp", {}))
    soldier = replace(soldier, **changed)
    ticks = [each * soldier.has_harm(level) for level, each in enumerate(soldier.healing, 1)]
    soldier = soldier if "healing" in fields else replace(soldier, healing=tuple(ticks))
    if soldier.stress > soldier.stress_boxes:
        field = "stress" if "stress" in fields else "stress_boxes"
        raise malformed(
            field, f"Stress of {soldier.stress} does not fit in {soldier.stress_boxes} boxes. Change either."
        )
    worn_out = soldier.is_spent and soldier.status == "active" and {"trauma", "trauma_boxes", "blight"} & set(fields)
    return replace(soldier, status="lost") if worn_out and "status" not in fields else soldier
