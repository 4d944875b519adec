"""Defines a game's log, which has one entry for each command.

The log keeps facts for ever, and people's words until they are erased. The field names here are public and stored.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any, Self

from domain.core import limits
from domain.core.access import Role
from domain.core.cards import CardKind, DossierCard
from domain.core.chance.dice import Die
from domain.core.chance.expressions import RolledExpression, describe_expression
from domain.core.chance.rolls import Roll
from domain.core.chance.tables import OracleRoll, Table
from domain.core.history.erasure import ERASED
from domain.core.text.wording import add_full_stop, capitalise, clip, join_sentences

# These are the kinds of entry that shared code needs to tell apart.
NOTE = "note"
NOTE_EDIT = "edit-note"
NOTE_REMOVAL = "remove-note"
ERASE = "erase"
SEAT = "seat"
RESEED = "reseed"
NOTE_KINDS = (NOTE, NOTE_EDIT, NOTE_REMOVAL)
CARD_KINDS = ("add-card", "edit-card", "remove-card")
TABLE_KINDS = ("table", "tables")
"""The kinds of entry that put tables into a game, and hold their rows."""
SEED_ENDINGS = ("reveal", "import", RESEED)
"""The kinds of entry after which the dice roll from another seed. Only a reveal publishes the one before."""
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
"""The kinds of entry that are no part of the story."""

UNFILED = "unfiled"
"""The key of a rewrite's `request` that lists the cards which its note has been unfiled from."""


@dataclass(frozen=True)
class Actor:
    """The actor is whoever sent a command."""

    id: str
    role: Role
    label: str | None
    external_id: str | None = None
    """The external id of their seat, while they have one. Only the owner and webhooks see it."""


@dataclass(frozen=True)
class Change:
    """A change gives one field of the game, before and after. An item that was added to a list was null before."""

    field: str
    """A JSON Pointer into the game."""
    before: Any
    after: Any
    item: int | None = None
    """The id of the character, clock, contract or the like that it is in. Null in an entry from before 1.2."""


@dataclass(frozen=True)
class Envision:
    """The book asks the player to make something up. Play goes on whether or not they answer."""

    question: str
    card: CardKind | None
    """The kind of card that an answer would be."""


@dataclass(frozen=True, kw_only=True)
class Telling:
    """The journal and the recap build an entry's passage from these pieces of plain text."""

    heading: str | None = None
    """The move, and who it was made with. The story journal leaves it out."""
    said: str | None = None
    """Text that appears in both the full journal and the story journal."""
    beats: tuple[str, ...] = ()
    """Keys for what happened. The journal has several phrases for each."""
    who: str | None = None
    """The name that those phrases use."""
    toll: str | None = None
    """The bookkeeping, such as changes to numbers. The story journal leaves it out."""
    upshot: str | None = None
    """Text that the story journal has in place of `toll`."""
    thread: int | None = None
    """Entries with the same thread, such as a roll and what it cost, make one paragraph."""
    chapter: str | None = None
    """The title of a chapter that the entry opens."""
    is_judged: bool = True
    """False for a roll that is neither a success nor a failure, such as resisting."""


@dataclass(frozen=True, kw_only=True)
class CommandRecord:
    """Holds the fields of an entry that are recorded in the same way for every command."""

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
    """Holds the fields of an entry that a command fills in itself, to say what it did."""

    summary: str
    """What happened, as plain text for a chat: 1,000 characters at most."""
    brief: str | None = None
    """A shorter summary. Null for bookkeeping that is no part of the story."""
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
    """The ids of the cards that it is about."""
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
    """On a note, the seq of the entry that it comes right after in the story."""
    expression: RolledExpression | None = None

    def list_faces_shown(self) -> list[int]:
        """Lists the faces that the results show, in the order in which they were rolled."""
        if self.roll:
            faces = list(self.roll.faces)
            if self.roll.devil:
                faces.append(self.roll.devil.value)
            return faces
        if self.oracle:
            return [result.roll for result in self.oracle.results]
        return []


@dataclass(frozen=True, kw_only=True)
class Secret:
    """A secret holds the parts of an entry that not everyone may see. Each means the same as in the entry."""

    to: tuple[str, ...]
    """The ids of the seats that see it, besides its author and the owner."""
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


_SECRET_FIELDS = tuple(field.name for field in fields(Secret) if field.name not in ("to", "sealed"))


@dataclass(frozen=True, kw_only=True)
class Entry(Report, CommandRecord):
    """Records one command in a game's log.

    Each game has a subclass, which adds the game's own fields and overrides the methods that depend on them.
    """

    face_down: bool = False
    """Whether it is a secret, and so shows only its seq, kind, time and actor. Do not post it."""
    secret: Secret | None = None
    """Null unless it holds a secret that you may see."""
    erased: bool = False
    """Whether any of the words that were sent with it have been erased. Its facts are all still there."""

    @property
    def move_id(self) -> str:
        """Returns the id of the move that made this play. That is nearly always the entry's kind."""
        return self.kind

    @property
    def reversed_seq(self) -> int | None:
        """Returns the seq of the play that this entry undid or redid, if it is an undo or a redo."""
        return self.undoes or self.redoes

    @property
    def card_id(self) -> int | None:
        """Returns the id of the card that this entry added, changed, removed or drew."""
        if self.kind == "draw-card" and self.about:
            return self.about[0]
        if self.kind == "add-card":
            return self.created_id
        if self.kind in CARD_KINDS:
            card_id = self.request.get("card")
            if type(card_id) is int:
                return card_id
        return None

    @property
    def unfilings(self) -> dict[int, int]:
        """On a rewrite, maps each card that its note has been unfiled from so far to the seq that did so."""
        # An import's requests are not checked, so they may hold anything.
        if not self.amends or not isinstance(self.request.get(UNFILED), list):
            return {}
        unfilings = {}
        for item in self.request[UNFILED]:
            if isinstance(item, dict) and _is_id(item.get("card")) and _is_id(item.get("seq")):
                unfilings[item["card"]] = item["seq"]
        return unfilings

    def is_override(self) -> bool:
        """Says whether someone set by hand what the rules would have decided."""
        return False

    def hide_owner_fields(self) -> Self:
        """Returns the entry without anything that the game shows only to its owner."""
        return self

    def describe_result(self) -> str | None:
        """Describes any result besides a pool's outcome, from the entry's facts alone."""
        if self.expression:
            return describe_expression(self.expression)
        if self.oracle and self.oracle.text != ERASED:
            return add_full_stop(clip(self.oracle.text, limits.SUMMARY))
        return None

    def describe_changes(self) -> str | None:
        """Describes what the entry did to the game's numbers, from its `changes` and in nobody's own words."""
        descriptions = [self.describe_change(change) for change in self.changes]
        if not any(descriptions):
            return None
        return clip(join_sentences(*descriptions), limits.SUMMARY)

    def describe_change(self, change: Change) -> str | None:
        """Describes a change to a number, as in "Character 1: stress 0 → 2." Any other change gives None."""
        steps = change.field.split("/")
        field_name = steps[-1]
        is_number = isinstance(change.before, int) and isinstance(change.after, int)
        if not is_number or not field_name.isidentifier():
            return None

        description = f"{field_name.replace('_', ' ')} {change.before} → {change.after}."
        if change.item and len(steps) > 2:
            list_name = steps[1]
            description = f"{list_name.removesuffix('s')} {change.item}: {description}"
        return capitalise(description.lower())

    def describe_upshot(self) -> str | None:
        """Describes what the story journal must not lose, such as a death, in nobody's own words."""
        return None

    def list_copied_inputs(self) -> list[tuple[tuple[str | int, ...], str]]:
        """Lists the game's own fields that repeat a text of the request, each as its path and that text."""
        return []

    def list_implied_changes(self) -> list[Change]:
        """Lists the typed words that the entry put into the game, or took out, and that `changes` does not show."""
        if self.kind == "start":
            return [Change(field="/title", before=None, after=self.request.get("title"))]
        return []

    def may_send_back(self, field: str) -> bool:
        """Says whether this input may merely repeat a text that the game holds. Such a text stays its author's."""
        return self.kind in ("edit", "settings", "edit-card", "draw-card")

    def without_question(self) -> Self:
        """Removes the question that the entry asks of the dice. If it asks none, the same object is returned."""
        return self

    def without_inputs(self, names: Collection[str]) -> Self:
        """Removes these inputs from the request. If it has none of them, the same object is returned."""
        request = {name: value for name, value in self.request.items() if name not in names}
        if len(request) == len(self.request):
            return self
        return replace(self, request=request)

    def with_secret_restored(self) -> Self:
        """Returns the entry with everything that `secret` holds put back in the entry's own fields."""
        if self.secret is None:
            return self
        return replace(self, **get_secret_fields(self.secret), face_down=False, secret=None)


def get_secret_fields(source: Entry | Secret) -> dict[str, Any]:
    """Returns by name the fields that move between an entry and its `secret`."""
    return {name: getattr(source, name) for name in _SECRET_FIELDS}


def changes_nothing(entry: Entry) -> bool:
    """Says whether an entry is an edit with no effect, as when a virtual tabletop echoes a value that it was sent."""
    return entry.kind == "edit" and not entry.changes


def is_bookkeeping(entry: Entry) -> bool:
    """Says whether an entry is no part of the story, apart from any narration that it was sent with."""
    return entry.kind in BOOKKEEPING or changes_nothing(entry)


def takes_narration(entry: Entry) -> bool:
    """Says whether an entry can be narrated. Notes and plays can, and so can bookkeeping that was sent with a note."""
    if entry.face_down or entry.kind in (NOTE_EDIT, NOTE_REMOVAL):
        return False
    return entry.note is not None or not is_bookkeeping(entry)


def choose_note_stand_in(entry: Entry) -> str | None:
    """Returns what an entry's `note` becomes when its narration is erased or hidden.

    Bookkeeping keeps an empty note. It has a passage only while it has a note, and other people's words may follow
    that passage.
    """
    if is_bookkeeping(entry) and entry.note is not None:
        return ""
    return None


def record_unfilings(unfilings: Mapping[int, int]) -> dict[str, object]:
    """Makes the part of a rewrite's `request` that `Entry.unfilings` reads."""
    if not unfilings:
        return {}
    return {UNFILED: [{"card": card_id, "seq": seq} for card_id, seq in unfilings.items()]}


def _is_id(value: object) -> bool:
    return isinstance(value, int) and 0 < value <= limits.LARGEST_ID
