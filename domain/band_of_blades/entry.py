"""Defines what a campaign's log entries add to the entries that every game has."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from domain.band_of_blades.legion.declarations import Position
from domain.band_of_blades.legion.private import PRIVATE_FIELDS, list_public_changes
from domain.band_of_blades.legion.soldier import PLAYER_EDITABLE_FIELDS
from domain.core.chance.rolls import Roll
from domain.core.history.log import Change, Entry, Report
from domain.core.text.wording import join_sentences

AssessedQuantity = Literal["position", "effect", "harm"]

_STATUS_POINTER = re.compile(r"/characters/\d+/status")
_WOUND_POINTER = re.compile(r"/characters/\d+/harm/\d+")
_FIELDS_OUTSIDE_THE_RULES = "|".join(PLAYER_EDITABLE_FIELDS + PRIVATE_FIELDS)
_POINTER_OUTSIDE_THE_RULES = re.compile(rf"/characters/\d+/({_FIELDS_OUTSIDE_THE_RULES})(/|$)")
_FATES = {"dead": "One of the Legion died.", "lost": "One of them was lost to the Legion."}


@dataclass(frozen=True)
class Reason:
    """A reason is one of the numbers that add up to a roll's position, effect or harm."""

    of: AssessedQuantity
    """The amount counts towards this part of the assessment."""
    reason: str
    """This names where the amount comes from, such as `risky`, `threat` or `push`."""
    amount: int
    """This much is added, or taken away if it is negative. Position counts from 1 for controlled to 3 for desperate."""


@dataclass(frozen=True)
class Assessment:
    """An assessment says what a roll is worth, and what it risks."""

    position: Position
    """The roll is this dangerous, once any setup and any trade have moved the position that was stated."""
    effect: int
    """The roll achieves this much if it does not fail, with every modifier counted. Limited is 1, standard is 2 and
    great is 3, and it is never below 0."""
    ticks: int
    """The roll earns this many ticks, of which its clock takes as many as it has room for. It equals `effect`, but is 0
    for a failure or a setup."""
    harm: int
    """If the consequence offers `harm`, the wound has this level, and 4 or more is fatal. It is 0 on a success or a
    critical."""
    reasons: tuple[Reason, ...]
    """These show the working behind the position, the effect and the harm, in that order."""


@dataclass(frozen=True)
class MemberRoll(Roll):
    """This is one character's own roll in teamwork."""

    character: int
    """The character with this id rolled these dice."""


@dataclass(frozen=True, kw_only=True)
class CampaignReport(Report):
    """The part of an entry that a campaign's move writes about itself."""

    rolls: tuple[MemberRoll, ...] | None = None
    """In teamwork, this holds the leader's roll and then each member's, and `roll` is the best of them. It is null
    otherwise."""
    assessment: Assessment | None = None
    """This says what the roll of an action achieved and what it risked, with the working. It is null for other entries,
    including a setup by fortune."""

    def list_faces_shown(self) -> list[int]:
        if not self.rolls:
            return super().list_faces_shown()
        faces: list[int] = []
        for roll in self.rolls:
            faces.extend(roll.faces)
        return faces


@dataclass(frozen=True, kw_only=True)
class CampaignEntry(CampaignReport, Entry):
    """An entry records one command in a campaign's log."""

    @property
    def move_id(self) -> str:
        """The id of the move that made it. The roll of an attempt is logged as the kind of roll that it made."""
        if self.kind in ("action-roll", "teamwork", "setup") and "attempt" in self.request:
            return "roll"
        return self.kind

    def is_override(self) -> bool:
        """Says whether it is an edit or a removal that changed something which the rules read."""
        if self.kind not in ("edit", "remove-character", "remove-clock", "remove-setup"):
            return False
        return any(not _POINTER_OUTSIDE_THE_RULES.match(change.field) for change in self.changes)

    def hide_owner_fields(self) -> Self:
        """Returns the entry without the private fields of any character."""
        request = {name: value for name, value in self.request.items() if name not in PRIVATE_FIELDS}
        changes = list_public_changes(self.changes)
        if request == self.request and changes == self.changes:
            return self
        return replace(self, request=request, changes=changes)

    def describe_change(self, change: Change) -> str | None:
        """Describes one change without anybody's words, for an entry whose own sentences have been erased."""
        subject = "A character"
        if change.item:
            subject = f"Character {change.item}"
        if _STATUS_POINTER.fullmatch(change.field):
            return f"{subject} is now {change.after}."
        if _WOUND_POINTER.fullmatch(change.field) and isinstance(change.after, dict):
            return f"{subject}: level {change.after.get('level')} harm."
        if change.field.startswith("/stores/"):
            # A store's name is somebody's words.
            return None
        return super().describe_change(change)

    def describe_upshot(self) -> str | None:
        """Says that someone died or was lost, without naming them."""
        statuses = [str(change.after) for change in self.changes if _STATUS_POINTER.fullmatch(change.field)]
        fates = [_FATES[status] for status in dict.fromkeys(statuses) if status in _FATES]
        if not fates:
            return None
        return join_sentences(*fates)

    def without_question(self) -> Self:
        if self.kind == "fortune-roll":
            return self.without_inputs(("question",))
        return self

    def may_send_back(self, field: str) -> bool:
        """Counts the goal in the roll of an attempt as sent back, since whoever declared the attempt typed it."""
        if field == "goal" and "attempt" in self.request:
            return True
        return super().may_send_back(field)

    def list_implied_changes(self) -> list[Change]:
        """Adds the first time clocks, and the goals that the engine keeps, since `changes` shows neither."""
        implied = super().list_implied_changes()
        if self.kind == "start":
            implied.append(Change(field="/time_clocks", before=None, after=self.request.get("time_clocks")))
        for change in self.changes:
            if change.before is None and isinstance(change.after, dict):
                implied += self._list_changes_to_origins(change.field, change.after)
        return implied

    def _list_changes_to_origins(self, pointer: str, added: dict[str, Any]) -> list[Change]:
        """Returns the change to the engine's origins that adding this item implies.

        The engine keeps a roll's goal with its consequence, and a risky opportunity makes a new attempt from it.
        """
        if pointer.startswith("/consequences/") and self.roll:
            origin = {"id": added.get("id"), "roll": {"goal": self.request.get("goal")}}
            return [Change(field="/engine/origins", before=None, after=[origin])]
        if pointer.startswith("/attempts/") and self.kind == "suffer":
            origin = {"id": self.request.get("consequence"), "roll": {"goal": added.get("goal")}}
            return [Change(field="/engine/origins", before=[origin], after=None)]
        return []
