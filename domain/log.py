"""A game's log: one entry for each command, never rewritten."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from domain.access import Role
from domain.cards import CardKind, DossierCard
from domain.dice import Die
from domain.oracles.tables import OracleRoll, Table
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


@dataclass(frozen=True)
class Envision:
    """What the book asks the player to make up. It holds nothing up."""

    question: str
    card: CardKind | None
    """The kind of card that an answer would be."""


@dataclass(frozen=True, kw_only=True)
class Telling:
    """The parts that the journal and the recap make a passage of, as plain text."""

    heading: str | None = None
    """The move, and who with. The story leaves it out."""
    said: str | None = None
    """What every style tells."""
    beats: tuple[str, ...] = ()
    """What happened, as keys: the journal has several ways of saying each."""
    who: str | None = None
    """The name that the beats use."""
    toll: str | None = None
    """The bookkeeping. The story leaves it out."""
    upshot: str | None = None
    """What the story tells in place of the toll."""
    thread: int | None = None
    """Entries on one thread, such as a roll and what it cost, are one passage."""
    chapter: str | None = None
    """The title of a chapter that it opens."""
    is_judged: bool = True
    """False for a roll that is no success or failure, such as resisting."""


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
    """The same, more shortly. Null for bookkeeping that is no part of the story."""
    advice: str | None = None
    created_id: int | None = None
    """The id of the contract, character, clock, setup or consequence that it made."""
    roll: Roll | None = None
    oracle: OracleRoll | None = None
    undoes: int | None = None
    """On an undo, the seq that it withdrew."""
    amends: int | None = None
    """On a note's edit or removal, the seq of that note, or of the play that it narrates."""
    commitment: str | None = None
    """On `start`, `reveal` and `import`, the SHA-256 of the seed that rolls from here on."""
    seed: str | None = None
    """On `reveal`, the seed that rolled until now."""
    seed_chosen: bool | None = None
    """On `start`, whether the game's creator chose the seed, and so could foresee the dice."""
    redoes: int | None = None
    """On a redo, the seq that it put back."""
    about: tuple[int, ...] = ()
    """The cards that it is about."""
    card: DossierCard | None = None
    """The card that it added, changed or removed. Null for a secret one."""
    chapter: bool = False
    """Whether this note is a heading."""
    envision: Envision | None = None
    telling: Telling | None = None
    """Null for bookkeeping, and in an entry of format 1."""
    tables: tuple[Table, ...] | None = None
    """The tables that a file added."""

    def faces_shown(self) -> list[int]:
        """The faces that its results show, in the order that they were rolled."""
        if self.roll:
            return [*self.roll.faces, *([self.roll.devil.value] if self.roll.devil else [])]
        return [result.roll for result in self.oracle.results] if self.oracle else []


@dataclass(frozen=True, kw_only=True)
class Entry(Report, Stamp):
    def is_override(self) -> bool:
        """Whether someone set by hand what the rules would have decided."""
        return False


@dataclass(frozen=True)
class Narrated:
    """An entry, with the latest of those that rewrote or removed its narration."""

    entry: Entry
    amendment: Entry | None = None

    @property
    def note(self) -> str | None:
        return (self.amendment or self.entry).note

    @property
    def is_chapter(self) -> bool:
        return (self.amendment or self.entry).chapter


NOTE = "note"
NOTE_EDIT = "edit-note"
NOTE_REMOVAL = "remove-note"
CARD_KINDS = ("add-card", "edit-card", "remove-card")
_BOOKKEEPING = (
    "start",
    "import",
    "undo",
    "redo",
    "reveal",
    "settings",
    "table",
    "tables",
    "remove-table",
    NOTE_REMOVAL,
)


def takes_narration(entry: Entry) -> bool:
    """Notes and plays do, and whatever else was sent with some. A secret card's entry never does."""
    if entry.amends is not None or (entry.kind in CARD_KINDS and entry.card is None):
        return False
    return bool(entry.note) or entry.kind not in _BOOKKEEPING
