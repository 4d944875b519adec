"""What a campaign's entries add to the shared ones."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from domain.band_of_blades.legion.declarations import Position
from domain.band_of_blades.legion.private import PRIVATE, public_changes
from domain.band_of_blades.legion.soldier import OWN_WORDS
from domain.core.log import Change, Entry, Report
from domain.core.rolls import Roll
from domain.core.wording import sentences

_STATUS = re.compile(r"/characters/\d+/status")
_WOUND = re.compile(r"/characters/\d+/harm/\d+")
_FATES = {"dead": "One of the Legion died.", "lost": "One of them was lost to the Legion."}
_MAY_HOLD_A_SHEET = ("add-character", "campaign-action", "edit", "remove-character", "undo", "redo")
_WORDS_OF_A_SHEET = re.compile(rf"/characters/\d+/({'|'.join((*OWN_WORDS, *PRIVATE))})(/|$)")


@dataclass(frozen=True)
class Reason:
    """One term in the working of an assessment."""

    of: Literal["position", "effect", "harm"]
    reason: str
    amount: int
    """For position, a positive amount is more dangerous."""


@dataclass(frozen=True)
class Assessment:
    """What a roll is worth, and what it risks."""

    position: Position
    effect: int
    ticks: int
    """The effect, on 4 or more. A clock takes as many of them as it has room for."""
    harm: int
    """0 on a 6."""
    reasons: tuple[Reason, ...]


@dataclass(frozen=True)
class MemberRoll(Roll):
    """One character's part in a teamwork roll."""

    character: int


@dataclass(frozen=True, kw_only=True)
class CampaignReport(Report):
    rolls: tuple[MemberRoll, ...] | None = None
    """On teamwork, the leader's roll and then each member's. `roll` is the best of them."""
    assessment: Assessment | None = None

    def faces_shown(self) -> list[int]:
        return [face for roll in self.rolls for face in roll.faces] if self.rolls else super().faces_shown()


@dataclass(frozen=True, kw_only=True)
class CampaignEntry(CampaignReport, Entry):
    """One command in a campaign's log."""

    @property
    def move_id(self) -> str:
        is_roll = self.kind in ("action-roll", "teamwork", "setup")
        return "roll" if is_roll and "attempt" in self.request else self.kind

    def is_override(self) -> bool:
        is_by_hand = self.kind in ("edit", "remove-character", "remove-clock", "remove-setup")
        return is_by_hand and any(not _WORDS_OF_A_SHEET.match(each.field) for each in self.changes)

    def for_others(self) -> Self:
        if self.kind not in _MAY_HOLD_A_SHEET:
            return self
        request = {name: value for name, value in self.request.items() if name not in PRIVATE}
        return replace(self, request=request, changes=public_changes(self.changes))

    def tell_change(self, change: Change) -> str | None:
        whose = f"Character {change.item}" if change.item else "A character"
        if _STATUS.fullmatch(change.field):
            return f"{whose} is now {change.after}."
        if _WOUND.fullmatch(change.field) and isinstance(change.after, dict):
            return f"{whose}: level {change.after.get('level')} harm."
        # A store's name is somebody's words.
        return None if change.field.startswith("/stores/") else super().tell_change(change)

    def tell_upshot(self) -> str | None:
        statuses = [str(change.after) for change in self.changes if _STATUS.fullmatch(change.field)]
        return sentences(*map(_FATES.get, dict.fromkeys(statuses))) or None

    def without_question(self) -> Self:
        return self.without_inputs(("question",)) if self.kind == "fortune-roll" else self

    def may_send_back(self, field: str) -> bool:
        """The roll of an attempt has the goal in its request, though whoever declared it typed that."""
        return super().may_send_back(field) or (field == "goal" and "attempt" in self.request)

    def list_implied_changes(self) -> list[Change]:
        implied = super().list_implied_changes()
        if self.kind == "start":
            implied.append(Change("/time_clocks", None, self.request.get("time_clocks")))
        for change in self.changes:
            if change.before is None and isinstance(change.after, dict):
                implied += self._list_changes_to_origins(change.field, change.after)
        return implied

    def _list_changes_to_origins(self, field: str, added: dict[str, Any]) -> list[Change]:
        """The referee keeps a roll's goal with its consequence, and a risky opportunity makes a new attempt of it."""
        if field.startswith("/consequences/") and self.roll:
            origin = {"id": added.get("id"), "roll": {"goal": self.request.get("goal")}}
            return [Change("/engine/origins", None, [origin])]
        if field.startswith("/attempts/") and self.kind == "suffer":
            origin = {"id": self.request.get("consequence"), "roll": {"goal": added.get("goal")}}
            return [Change("/engine/origins", [origin], None)]
        return []
