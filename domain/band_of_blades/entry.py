"""What a campaign's entries add to the shared ones."""

from dataclasses import dataclass
from typing import Any, Literal

from domain.band_of_blades.declared import Position
from domain.core.log import Entry, Report
from domain.core.rolls import Roll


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

    def is_override(self) -> bool:
        return self.kind in ("edit", "remove-character", "remove-clock", "remove-setup") and bool(self.changes)

    def kept_when_erased(self) -> dict[str, Any]:
        return {"rolls": self.rolls, "assessment": self.assessment}
