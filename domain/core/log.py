"""A game's log: one entry for each command. It keeps facts for ever, and words until they are erased."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any, Self, TypeGuard

from domain.core import limits
from domain.core.access import Role
from domain.core.cards import CardKind, DossierCard
from domain.core.dice import Die
from domain.core.erasure import ERASED
from domain.core.expressions import RolledExpression, expression_told
from domain.core.rolls import Roll
from domain.core.tables import OracleRoll, Table
from domain.core.wording import capitalised, clip, sentences, stopped


@dataclass(frozen=True)
class Actor:
    """Who sent a command."""

    id: str
    role: Role
    label: str | None
    external_id: str | None = None
    """Their seat's, while they have one. Only the owner and webhooks are told it."""


@dataclass(frozen=True)
class Change:
    """One field of the game, before and after. An item added to a list was null before."""

    field: str
    """A JSON Pointer into the game."""
    before: Any
    after: Any
    item: int | None = None
    """The id of the character, clock, contract or the like that it is in. Null in an entry from before 1.2."""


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
    """On `start`, `reveal`, `import` and `reseed`, the SHA-256 of the seed that rolls from here on."""
    seed: str | None = None
    """On `reveal`, the seed that rolled until now."""
    seed_chosen: bool | None = None
    """On `start`, whether the game's creator chose the seed, and so could foresee the dice."""
    redoes: int | None = None
    """On a redo, the seq that it put back."""
    about: tuple[int, ...] = ()
    """The cards that it is about."""
    card: DossierCard | None = None
    """The card that it added, changed or removed."""
    chapter: bool = False
    """Whether this note is a heading."""
    envision: Envision | None = None
    telling: Telling | None = None
    """Null for bookkeeping, and in an entry of format 1."""
    tables: tuple[Table, ...] | None = None
    """The tables that a file added."""
    follows: int | None = None
    """On a note, the entry that it is told right after."""
    expression: RolledExpression | None = None

    def faces_shown(self) -> list[int]:
        """The faces that its results show, in the order that they were rolled."""
        if self.roll:
            return [*self.roll.faces, *([self.roll.devil.value] if self.roll.devil else [])]
        return [result.roll for result in self.oracle.results] if self.oracle else []


@dataclass(frozen=True, kw_only=True)
class Secret:
    """What an entry holds that is not for everyone. The other fields are as in an entry."""

    to: tuple[str, ...]
    """The seats that see it, besides its author and the owner."""
    sealed: bool
    """Whether it was written in secret. If not, it is hidden only while one of its cards is."""
    summary: str
    brief: str | None
    note: str | None
    request: dict[str, Any]
    about: tuple[int, ...]
    follows: int | None
    amends: int | None
    chapter: bool
    dice: tuple[Die, ...]
    roll: Roll | None
    oracle: OracleRoll | None
    card: DossierCard | None
    telling: Telling | None
    expression: RolledExpression | None = None


SECRET_FIELDS = tuple(each.name for each in fields(Secret) if each.name not in ("to", "sealed"))


@dataclass(frozen=True, kw_only=True)
class Entry(Report, Stamp):
    face_down: bool = False
    """Whether it is a secret, and so says only which, when and who. Do not post it."""
    secret: Secret | None = None
    """Null unless it holds a secret that is yours to see."""
    erased: bool = False
    """Whether any of the words that were sent with it have been erased. Its facts are all still there."""

    def is_override(self) -> bool:
        """Whether someone set by hand what the rules would have decided."""
        return False

    def for_others(self) -> Self:
        """Less what the game keeps for its owner alone."""
        return self

    def tell_result(self) -> str | None:
        """Says what came of it besides a pool's outcome, from its facts alone."""
        if self.expression:
            return expression_told(self.expression)
        if self.oracle and self.oracle.text != ERASED:
            return stopped(clip(self.oracle.text, limits.SUMMARY))
        return None

    def tell_toll(self) -> str | None:
        """Says what it did to the game's numbers, from its `changes` and with nobody's words."""
        return clip(sentences(*map(self.tell_change, self.changes)), limits.SUMMARY) or None

    def tell_change(self, change: Change) -> str | None:
        is_number = isinstance(change.before, int) and isinstance(change.after, int)
        *holders, name = change.field.split("/")
        if not is_number or not name.isidentifier():
            return None
        whose = f"{holders[1].removesuffix('s')} {change.item}: " if change.item and len(holders) > 1 else ""
        return capitalised(f"{whose}{name.replace('_', ' ')} {change.before} → {change.after}.".lower())

    def tell_upshot(self) -> str | None:
        """Says what a story must not lose of it, such as a death, with nobody's words."""
        return None

    def list_copied_inputs(self) -> list[tuple[tuple[str | int, ...], str]]:
        """Lists the game's own fields that repeat a text of the request, each as its path and that text."""
        return []

    def list_implied_changes(self) -> list[Change]:
        """Lists the typed words that it put into the game, or took out, and that `changes` does not show."""
        return [Change("/title", None, self.request.get("title"))] if self.kind == "start" else []

    def may_send_back(self, field: str) -> bool:
        """Says whether this input may only repeat a text that the game holds, which then stays its author's."""
        return self.kind in ("edit", "settings", "edit-card", "draw-card")

    def without_question(self) -> Self:
        """Takes out a question that it asks of the dice. An entry that asks none is returned as it is."""
        return self

    def without_inputs(self, names: Collection[str]) -> Self:
        """Takes these out of its request. An entry that has none of them is returned as it is."""
        request = {name: value for name, value in self.request.items() if name not in names}
        return self if len(request) == len(self.request) else replace(self, request=request)

    def blank(self, summary: str, **kept: Any) -> Self:
        stamp: dict[str, Any] = {"withdrawn": False, "request": {}, "note": None, "dice": (), "changes": ()}
        stamp |= {name: getattr(self, name) for name in ("seq", "at", "kind", "actor", "created_id", "erased")}
        return type(self)(summary=summary, **stamp | kept)

    def unfolded(self) -> Self:
        """With what is in `secret` back in its place."""
        if self.secret is None:
            return self
        held = {name: getattr(self.secret, name) for name in SECRET_FIELDS}
        return replace(self, **held, face_down=False, secret=None)

    @property
    def move_id(self) -> str:
        """The id of the move that made it, for a play. That is nearly always its kind."""
        return self.kind

    @property
    def card_id(self) -> int | None:
        """The card that it added, changed, removed or drew."""
        if self.kind == "draw-card":
            return next(iter(self.about), None)
        if self.kind == "add-card":
            return self.created_id
        number = self.request.get("card") if self.kind in CARD_KINDS else None
        return number if type(number) is int else None

    @property
    def unfilings(self) -> dict[int, int]:
        """On a rewrite, the cards that its note has been unfiled from so far, each with the seq that did so."""
        pairs = self.request.get(UNFILED) if self.amends else None
        if not isinstance(pairs, list):
            return {}
        # An import's requests are not checked, so they may hold anything.
        found = [(each.get("card"), each.get("seq")) for each in pairs if isinstance(each, dict)]
        return {card: seq for card, seq in found if _is_id(card) and _is_id(seq)}


NOTE = "note"
NOTE_EDIT = "edit-note"
NOTE_REMOVAL = "remove-note"
NOTE_KINDS = (NOTE, NOTE_EDIT, NOTE_REMOVAL)
UNFILED = "unfiled"
ERASE = "erase"
SEAT = "seat"
RESEED = "reseed"
SEED_ENDINGS = ("reveal", "import", RESEED)
"""The kinds of entry after which another seed rolls. Only a reveal publishes the one before."""
CARD_KINDS = ("add-card", "edit-card", "remove-card")
TABLE_KINDS = ("table", "tables")
"""The kinds of entry that put tables into a game, and hold their rows."""
BOOKKEEPING = (
    "start",
    "import",
    "undo",
    "redo",
    "reveal",
    "settings",
    "table",
    "tables",
    "remove-table",
    ERASE,
    SEAT,
    RESEED,
)


def changes_nothing(entry: Entry) -> bool:
    """Such as a VTT's echo of a value that it has just been told."""
    return entry.kind == "edit" and not entry.changes


def record_unfilings(unfilings: Mapping[int, int]) -> dict[str, Any]:
    """Makes the part of a rewrite's `request` that `Entry.unfilings` reads."""
    return {UNFILED: [{"card": card, "seq": seq} for card, seq in unfilings.items()]} if unfilings else {}


def _is_id(value: Any) -> TypeGuard[int]:
    return isinstance(value, int) and 0 < value <= limits.LARGEST_ID


def erased_note_of(entry: Entry) -> str | None:
    """Returns what stands for a narration that is gone.

    Bookkeeping has a passage only while it has a note, and other people's words may follow that passage.
    """
    is_bookkeeping = entry.kind in BOOKKEEPING or changes_nothing(entry)
    return "" if is_bookkeeping and entry.note is not None else None


def takes_narration(entry: Entry) -> bool:
    """Notes and plays do, and whatever else was sent with some."""
    if entry.face_down or entry.kind in (NOTE_EDIT, NOTE_REMOVAL):
        return False
    return entry.note is not None or not (entry.kind in BOOKKEEPING or changes_nothing(entry))
