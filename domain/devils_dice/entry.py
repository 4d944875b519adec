"""What a session's entries add to the shared ones."""

from dataclasses import dataclass
from typing import Any

from domain.core.log import Entry, Report
from domain.core.rolls import Devil
from domain.devils_dice.character import CONDITIONS
from domain.oracles.price import Price


@dataclass(frozen=True, kw_only=True)
class SessionReport(Report):
    price: tuple[Price, ...] | None = None
    """On Pay the Price, what happens."""
    answer: str | None = None
    """On Ask the Devil: `yes`, `no`, the option picked, or the conclusion."""
    devil: Devil | None = None
    """The Devil's dice, where they answered a question."""

    def faces_shown(self) -> list[int]:
        return [self.devil.value] if self.devil else super().faces_shown()


@dataclass(frozen=True, kw_only=True)
class SessionEntry(SessionReport, Entry):
    """One command in a session's log."""

    def is_override(self) -> bool:
        fields = [change.field.split("/")[1:3] for change in self.changes] if self.kind == "edit" else []
        return self.kind == "waive" or any(["character", name] in fields for name in (*CONDITIONS, "contacts"))

    def kept_when_erased(self) -> dict[str, Any]:
        return {"devil": self.devil}
