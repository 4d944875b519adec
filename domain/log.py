"""A game's log: one entry for each command, never rewritten."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from domain.access import Role
from domain.dice import Die
from domain.oracles.tables import OracleRoll
from domain.rolls import Roll


@dataclass(frozen=True)
class Actor:
    """Who sent a command."""

    id: str
    role: Role
    label: str | None


@dataclass(frozen=True)
class Change:
    """One field of the game, before and after. An item added to a list was null before."""

    field: str
    """A JSON Pointer into the game."""
    before: Any
    after: Any


@dataclass(frozen=True, kw_only=True)
class Stamp:
    """What the command path writes on every entry."""

    seq: int
    at: datetime
    kind: str
    """A move's slug, or `start`, `prologue`, `choice`, `note`, `oracle`, `edit`, `undo` and so on.
    An open string: expect new kinds."""
    withdrawn: bool
    """Whether it has been undone."""
    actor: Actor
    request: dict[str, Any]
    """The command as it was understood."""
    note: str | None
    """The player's narration."""
    dice: tuple[Die, ...]
    """Every die used, in order."""
    changes: tuple[Change, ...]


@dataclass(frozen=True, kw_only=True)
class Report:
    """What a command says about itself."""

    summary: str
    """What happened, as plain text for a chat: 1,000 characters at most."""
    brief: str | None = None
    """The same as the journal tells it. Null for bookkeeping that is no part of the story."""
    advice: str | None = None
    created_id: int | None = None
    """The id of the contract, character, clock, setup or consequence that it made."""
    roll: Roll | None = None
    oracle: OracleRoll | None = None
    undoes: int | None = None
    """On an undo, the seq that it withdrew."""
    amends: int | None = None
    """On a note's edit or removal, the seq of that note."""
    commitment: str | None = None
    """On `start`, `reveal` and `import`, the SHA-256 of the seed that rolls from here on."""
    seed: str | None = None
    """On `reveal`, the seed that rolled until now."""
    seed_chosen: bool | None = None
    """On `start`, whether the game's creator chose the seed, and so could foresee the dice."""

    def faces_shown(self) -> list[int]:
        """The faces that its results show, in the order that they were rolled."""
        if self.roll:
            return [*self.roll.faces, *([self.roll.devil.value] if self.roll.devil else [])]
        return [result.roll for result in self.oracle.results] if self.oracle else []


@dataclass(frozen=True, kw_only=True)
class Entry(Report, Stamp):
    pass


NOTE = "note"
NOTE_EDIT = "edit-note"
NOTE_REMOVAL = "remove-note"
