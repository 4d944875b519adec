"""Holds the moves that add, edit and remove a character."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from functools import cache
from typing import Annotated, Any, get_origin

from domain.band_of_blades.forms.choices import label_by_name
from domain.band_of_blades.forms.sheet_parts import AttributesAsRead, Ratings, SpecialistEdit, Wound, XpEdit
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.editing import edit_sheet
from domain.band_of_blades.legion.numbered import get_item_in_path
from domain.band_of_blades.legion.roster import check_room_on_roster, require_room_on_roster, strike_from_roster
from domain.band_of_blades.legion.soldier import (
    HARM_SLOTS_FAULT,
    METADATA_BYTES,
    PLAYER_EDITABLE_FIELDS,
    Footing,
    Harm,
    Playbook,
    Soldier,
    Specialist,
    Status,
    does_harm_fit,
    does_healing_fit,
    does_metadata_fit,
    make_recruit,
)
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove, Edit, Removal
from domain.band_of_blades.reports.edits import describe_sheet_edit
from domain.band_of_blades.reports.results import add_advice, build_edit_result, build_result
from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import Forbidden
from domain.core.limits import up_to
from domain.core.play.forms import Only, get_form
from domain.core.play.inputs import IDS, Ask, InPath, InputField, WrongInput, get_input_fields
from domain.core.play.moves import DeclarationError
from domain.core.play.offers import Offer
from domain.core.play.read_only import OldId, OwnId, read_only, require_unchanged
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import format_list, join_sentences

_Lines = Annotated[tuple[str, ...] | None, Ask(typed=True, blank=False, about="All of them.")]
_CharacterInPath = Annotated[int, Ask("Character", IDS, in_path=InPath())]
_ENLISTING_INPUTS = ("name", "playbook", "actions", "threat", "scale", "armor")
"""The inputs that the form for a new character shows. The others can still be sent."""
_CONVERTED_INPUTS = ("actions", "harm", "specialist", "xp")
"""The nested inputs, which `SheetMove.get_edits` converts to what a sheet holds."""


class SheetMove(CampaignMove):
    """The inputs that adding and editing a character share.

    Each sets the field of `Soldier` that has its name, and takes its limit from there.
    """

    conflicts = ["external-id-taken", "unknown-character", "not-active", "same-character"]
    limits_from = Soldier

    status: Annotated[Status | None, Ask()] = None
    actions: Annotated[
        Ratings | None,
        Ask(
            about="Rate any of the character's actions from 0 to 4. Those that you leave out stay as they are, or "
            "at 0 on a new sheet."
        ),
    ] = None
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
    """This list replaces all of the character's wounds, so an empty one heals them. There is room for two at level 1,
    two at level 2 and one at level 3."""
    assisted_by: Annotated[int | None, Ask(span=IDS, clears=True, about="Null takes the help away.")] = None
    """The active character with this id assists them, for a die on their next roll and at no cost in stress. Null takes
    the help away."""
    playbook: Annotated[
        Playbook | None,
        Ask(
            clears=True,
            about="A new one replaces any other playbook's specialist action, unless `specialist` is sent too. "
            "It brings its boxes of trauma, unless those were set by hand.",
        ),
    ] = None
    """The playbook is the character's class, and null clears it. A new one replaces any other playbook's specialist
    action, unless `specialist` is sent too. It also brings its boxes of trauma, unless those were set by hand."""
    notes: Annotated[str | None, Ask(typed=True)] = None
    specialist: Annotated[
        SpecialistEdit | None,
        Ask(clears=True, about="The character can use this talent a few times in each mission. Null takes it away."),
    ] = None
    xp: Annotated[
        XpEdit | None,
        Ask(about="Set any of the character's experience points. Those that you leave out stay as they are."),
    ] = None
    healing: Annotated[tuple[int, ...] | None, Ask(about="The ticks at levels 1, 2 and 3.")] = None
    """Send the ticks of healing at levels 1, 2 and 3, in that order. Each must be less than its level, at which the
    wounds would clear."""
    footing: Annotated[Footing | None, Ask(clears=True)] = None
    abilities: _Lines = None
    """Each line names one of the character's special abilities. The list replaces the old one, and the rules do not
    read it."""
    items: _Lines = None
    """Each line names something that the character carries. The list replaces the old one, and the rules do not read
    it."""
    traumas: _Lines = None
    """Each line describes one of the character's traumas. The list replaces the old one, and does not change the count
    in `trauma`."""
    external_id: Annotated[
        str | None,
        Ask(
            typed=True,
            blank=False,
            clears=True,
            offered=False,
            about="Give the character an id from another tool, which must be unique in the campaign. Only the owner "
            "sees it, and null clears it.",
        ),
    ] = None
    metadata: Annotated[
        Mapping[str, str] | None,
        Ask(
            typed=True,
            count=up_to(1000),
            clears=True,
            offered=False,
            about="Keep up to 2 KB of your own strings here, which only the owner sees. They replace all of the old "
            "ones, and null clears them.",
        ),
    ] = None
    attributes: Annotated[AttributesAsRead | None, read_only()] = None

    def check(self) -> None:
        if not does_metadata_fit(self.metadata):
            raise WrongInput("metadata", why=f"must be at most {METADATA_BYTES:,} bytes, names included")
        if self.harm and not does_harm_fit(wound.level for wound in self.harm):
            raise WrongInput("harm", why=HARM_SLOTS_FAULT)
        if self.healing and not does_healing_fit(self.healing):
            raise WrongInput(
                "healing",
                why="must have fewer ticks for each level of harm than that level's number. "
                "Level 2 harm, for example, heals at 2 ticks",
            )

    def get_edits(self) -> dict[str, Any]:
        """Returns the fields that this request sets, in the form that `edit_sheet` takes."""
        edits = super().get_edits()
        if self.actions is not None:
            edits["actions"] = self.actions.get_given()
        if self.harm is not None:
            edits["harm"] = tuple(Harm(level=wound.level, text=wound.text) for wound in self.harm)
        if self.specialist is not None:
            edits["specialist"] = Specialist(**self.specialist.get_given())
        if self.xp is not None:
            edits["xp"] = self.xp.get_given()
        if self.metadata is None and "metadata" in self.sent:
            edits["metadata"] = {}
        return edits


class NewCharacter(SheetMove, id="add-character", title="Add a character", path="/characters", needs="owner"):
    """Adds a character. By default they have threat 1, scale 1, 6 boxes of stress and 2 boxes of trauma."""

    conflicts = ["unknown-seat"]
    fills = ("created_id",)
    example = {"name": "Sergeant Vey", "actions": {"skirmish": 2, "discipline": 1}, "threat": 2, "armor": 1}
    form_order = _ENLISTING_INPUTS
    advanced = ("threat", "scale", "armor")
    phrases = {}

    name: Annotated[str, Ask(typed=True)]
    id: OldId = None
    seat: Annotated[
        str | None,
        Ask(
            "Give it to this seat",
            length=limits.NAME,
            typed=False,
            about="The seat with this id, or this external id, is given the character to play.",
        ),
    ] = None

    def get_receiving_seat(self) -> str | None:
        return self.seat

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if check_room_on_roster(situation.legion, added=1, activated=1) is None:
            yield cls._build_offer()

    @classmethod
    @cache
    def _build_offer(cls) -> Offer:
        """Builds the offer, which is cached since it is the same in every campaign."""
        left_out = {}
        for name in get_form(cls):
            input_name, _, _ = name.partition(".")
            if input_name not in _ENLISTING_INPUTS:
                left_out[name] = False
        return cls.offer(None, left_out, playbook=Only(label="Playbook"))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        edits = {name: value for name, value in self.get_edits().items() if value is not None and name != "seat"}
        after, character_id = legion.take_id("character")
        soldier = edit_sheet(legion, make_recruit(character_id, self.name), edits)
        require_unchanged(self, {"attributes": soldier.rate_attributes()})
        require_room_on_roster(legion, added=1, activated=int(soldier.is_active))
        after = replace(after, characters=(*after.characters, soldier))
        return build_result(legion, after, f"{self.name} joins the ranks.", created_id=character_id)


class CharacterEdit(
    SheetMove, Edit, id="edit-character", title="Edit a character", path="/characters/{n}", needs="player"
):
    """Sets fields of a character. Null clears `assisted_by`, `playbook`, `specialist` and `footing`. A player may set
    the `name`, `notes`, `abilities`, `items` and `traumas` of their own."""

    example = {"stress": 0, "harm": []}

    name: Annotated[str | None, Ask(typed=True)] = None
    id: OwnId = None
    character: _CharacterInPath

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        soldiers = [soldier for soldier in situation.legion.characters if situation.caller.acts_for(soldier.id)]
        if not soldiers:
            return
        if situation.is_game_master:
            yield cls.offer(assisted_by=label_by_name(situation.active_soldiers), character=label_by_name(soldiers))
        else:
            is_shown = {name: name in PLAYER_EDITABLE_FIELDS for name in get_form(cls)}
            yield cls.offer(None, is_shown, character=label_by_name(soldiers))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        edits = self.get_edits()
        self._require_permission(turn.caller, edits)
        old = get_item_in_path(legion.characters, self.character, "character")
        if "actions" in edits:
            # A rating that is left out of a sheet is 0 already, so sending that 0 back must change nothing.
            ratings = edits["actions"].items()
            edits["actions"] = {action: rating for action, rating in ratings if rating or action in old.actions}
        new = edit_sheet(legion, old, edits)
        require_unchanged(
            self,
            {"id": old.id, "attributes": old.rate_attributes()},
            {"id": old.id, "attributes": new.rate_attributes()},
        )
        if new.is_active and not old.is_active:
            require_room_on_roster(legion, added=0, activated=1)
        summary = join_sentences(f"{new.short_name}'s sheet is edited.", describe_sheet_edit(old, new))
        result = build_edit_result(legion, legion.update_soldier(new), summary)
        return add_advice(result, _advise_on_return(old, new))

    def _require_permission(self, caller: Caller, edits: Mapping[str, object]) -> None:
        if caller.role == "owner":
            return
        if caller.acts_for(self.character) and all(name in PLAYER_EDITABLE_FIELDS for name in edits):
            return
        editable = format_list(PLAYER_EDITABLE_FIELDS)
        raise Forbidden(
            "forbidden", f"Only the game master may edit that. A player may set their own soldier's {editable}."
        )


class CharacterRemoval(Removal, id="remove-character", title="Remove a character", path="/characters/{n}"):
    """Removes a character. You can undo this. The character's id is never used again."""

    character: _CharacterInPath

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if situation.legion.characters:
            yield cls.offer(character=label_by_name(situation.legion.characters))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        soldier = get_item_in_path(legion.characters, self.character, "character")
        after = strike_from_roster(legion, soldier.id)
        return build_result(legion, after, f"{soldier.short_name} is struck from the roster.")


def _advise_on_return(old: Soldier, new: Soldier) -> str | None:
    """Says how to bring a soldier back, if an edit has taken away the reason that they were lost.

    The edit does not bring them back itself, since that is the game master's to decide.
    """
    if old.status == "lost" and new.status == "lost" and old.is_worn_out and not new.is_worn_out:
        return f"{new.short_name} is still lost. To bring them back, edit their sheet and set “status” to “active”."
    return None


def _check_sheet_input(sheet_input: InputField) -> None:
    """Raises `DeclarationError`, saying what to add, if an input of `SheetMove` could not set its field."""
    name = sheet_input.name
    if name not in [field.name for field in fields(Soldier)]:
        raise DeclarationError(f"SheetMove.{name} has no field to set. Add `{name}` to `Soldier`, with a default.")
    if sheet_input.default is not None or not sheet_input.takes_null:
        raise DeclarationError(f"SheetMove.{name} must be optional, so that an edit can leave it out. Make it `None`.")
    if sheet_input.shape is int and sheet_input.ask.span is None:
        raise DeclarationError(f"Soldier.{name} needs a range. Add `Limit(span=...)` to its annotation.")
    if sheet_input.is_nested and name not in _CONVERTED_INPUTS:
        raise DeclarationError(
            f"SheetMove.{name} is nested. Convert it in `get_edits`, and add it to `_CONVERTED_INPUTS`."
        )
    if get_origin(sheet_input.shape) is Mapping and sheet_input.ask.offered and not sheet_input.ask.suggests:
        raise DeclarationError(f"SheetMove.{name} is a mapping. Add `offered=False` or `suggests=` to its `Ask`.")


def _check_sheet_inputs() -> None:
    for name, sheet_input in get_input_fields(SheetMove).items():
        if name not in get_input_fields(CampaignMove) and not sheet_input.ask.read_only:
            _check_sheet_input(sheet_input)


_check_sheet_inputs()
