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

CONTINUES = "continues"
"""The key of a sequel's first `request` that holds the id of the game which it continues."""
UNFILED = "unfiled"
"""The key of a rewrite's `request` that lists the cards which its note has been unfiled from."""


@dataclass(frozen=True)
class Actor:
    """The actor is whoever sent a command."""

    id: str
    """This is the id of their token, or `key:` and a name for an API key. It is `host` if whoever runs the server
    changed the seed."""
    role: Role
    """They had this role when they sent the command."""
    label: str | None
    """This name comes from their token's label, or from an API key's `Actor-Label`. It is null if they had none, or if
    it has been erased."""
    external_id: str | None = None
    """This is the external id of their seat, while it has one. It is null for everyone but the owner and webhooks."""


@dataclass(frozen=True)
class Change:
    """A change gives one field of the game, before and after. An item that was added to a list was null before."""

    field: str
    """This JSON Pointer leads to the field in the game, such as `/characters/0/stress`."""
    before: Any
    """The field had this value before the command. It is null for an item that was added to a list."""
    after: Any
    """The field had this value after the command. It is null for an item that was removed from a list."""
    item: int | None = None
    """The field belongs to the character, clock, contract or the like with this id, which stays the same when a list
    shifts. It is null for any other field, and in an entry from before release 1.2."""


@dataclass(frozen=True)
class Envision:
    """The rules ask the player to make something up. Play goes on whether or not they answer."""

    question: str
    """Put this question to the player. They can answer it in a note, or on a card."""
    card: CardKind | None
    """An answer would suit a card of this kind in the dossier. It is null if no kind fits."""


@dataclass(frozen=True, kw_only=True)
class Telling:
    """The journal and the recap build an entry's passage from these pieces of plain text."""

    heading: str | None = None
    """This names the move, and who it was made with. The journal leaves it out with `style=story`."""
    said: str | None = None
    """Both styles of journal include this text, if there is any."""
    beats: tuple[str, ...] = ()
    """Each key names one thing that happened, such as `compel:mixed`. The journal has several phrases for each."""
    who: str | None = None
    """The phrases for `beats` use this name for whoever they are about."""
    toll: str | None = None
    """This gives the bookkeeping, such as changes to numbers. The journal leaves it out with `style=story`."""
    upshot: str | None = None
    """With `style=story`, the journal has this text in place of `toll`."""
    thread: int | None = None
    """Entries with the same number here, such as a roll and what it cost, make one paragraph. It is null for an entry
    that stands alone."""
    chapter: str | None = None
    """The entry opens a chapter with this title. It is null for most entries."""
    is_judged: bool = True
    """It is false for a roll that is neither a success nor a failure, such as resisting."""


@dataclass(frozen=True, kw_only=True)
class CommandRecord:
    """Holds the fields of an entry that are recorded in the same way for every command."""

    seq: int
    """The server numbers a game's entries from 1, in the order in which they were made."""
    at: datetime
    """The server made the entry at this time, which is in UTC."""
    kind: str
    """This says what the entry records, and is usually the id of a move. It is an open string, so expect new kinds."""
    withdrawn: bool
    """It is true while the entry is undone. The entry stays in the log, but no longer counts."""
    actor: Actor
    """This says who sent the command."""
    request: dict[str, Any]
    """This holds the command's inputs as the server understood them, with defaults filled in. The narration, the cards
    and any entered dice are in `note`, `about` and `dice` instead."""
    note: str | None
    """This is the narration that was sent with the command, or a note's own text. It is null if there was none, or if
    it is hidden or erased."""
    dice: tuple[Die, ...]
    """Every die that the command used is listed in order, whether the server rolled it or a player entered it."""
    changes: tuple[Change, ...]
    """Each field of the game that the command changed is listed, with its value before and after."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """Holds the fields of an entry that a command fills in itself, to say what it did."""

    summary: str
    """This says what happened, in at most 1,000 characters of plain text that are ready to post to a chat."""
    brief: str | None = None
    """This says what happened without prompting for the next step. It is null for some kinds, such as `note`, `undo`
    and `declare`."""
    advice: str | None = None
    """This is a hint for whoever played, such as that part of their move did nothing. It is usually null."""
    created_id: int | None = None
    """The command made the card, contract, character, clock, setup, consequence, attempt or bargain with this id. A
    roll that makes both a consequence and a setup gives the consequence, and recruiting gives the first recruit."""
    roll: Roll | None = None
    """This shows the pool of six-sided dice that was rolled, and its outcome. It is null if no pool was rolled."""
    oracle: OracleRoll | None = None
    """This holds the answer of an oracle or a table, or the card that was drawn. It is null for other entries."""
    undoes: int | None = None
    """An `undo` withdrew the entry with this seq. It is null for other kinds."""
    amends: int | None = None
    """An `edit-note` or a `remove-note` changes the text of the note or the play with this seq. It is null for other
    kinds."""
    commitment: str | None = None
    """On `start`, `reveal`, `import` and `reseed`, this is the SHA-256 of the seed that rolls the dice from here on. It
    is null for other kinds."""
    seed: str | None = None
    """A `reveal` publishes here the seed that rolled the dice until now, so that anyone can check them. It is null for
    other kinds."""
    seed_chosen: bool | None = None
    """On `start`, this says whether the game's creator chose the seed, and so could foresee the dice. It is null for
    other kinds."""
    redoes: int | None = None
    """A `redo` put back the entry with this seq. It is null for other kinds."""
    about: tuple[int, ...] = ()
    """The entry is filed under the dossier's cards with these ids."""
    card: DossierCard | None = None
    """This shows the card that the entry added, changed or removed, without any words that you may not read. It is
    null for other entries."""
    chapter: bool = False
    """It is true if the entry's note is the heading of a chapter."""
    envision: Envision | None = None
    """In Devil's Dice, some results ask the player to make something up, and this holds the question. It is null
    otherwise."""
    telling: Telling | None = None
    """The journal writes its paragraph from these pieces, which most clients can ignore. It is null for some kinds,
    such as `declare`, and in entries from an export of format 1."""
    tables: tuple[Table, ...] | None = None
    """An entry of kind `tables` lists here the tables that a file added. It is null for other kinds."""
    follows: int | None = None
    """A note comes right after the entry with this seq in the story. It is null for a note that stands by itself, and
    for other kinds."""
    expression: RolledExpression | None = None
    """An entry of kind `dice` shows here what its dice expression rolled. It is null for other kinds."""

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
    """The seats with these ids can read the secret, besides its author and the owner."""
    sealed: bool
    """It is true if the entry was made in secret. Otherwise it is hidden only while one of its cards is secret."""
    summary: str
    """This says what really happened, in place of the entry's public `summary`."""
    brief: str | None
    """This says what happened without prompting for the next step. It is null for a note."""
    note: str | None
    """This is the hidden narration, or the secret note's own text. It is null if there is none."""
    request: dict[str, Any]
    """This holds the command's inputs as the server understood them, including any that are hidden."""
    about: tuple[int, ...]
    """The entry is filed under the cards with these ids."""
    follows: int | None
    """A secret note comes right after the entry with this seq in the story. It is null otherwise."""
    amends: int | None
    """A rewrite or a removal changes the text of the entry with this seq. It is null otherwise."""
    chapter: bool
    """It is true if the note is the heading of a chapter."""
    dice: tuple[Die, ...]
    """Every die that the command used is listed in order."""
    roll: Roll | None
    """This shows the pool that was rolled, and its outcome. It is null if no pool was rolled."""
    oracle: OracleRoll | None
    """This holds the answer of an oracle or a table. It is null if none was rolled."""
    card: DossierCard | None
    """This shows the secret card that the entry added, changed or removed. It is null for other entries."""
    telling: Telling | None
    """A play's paragraph would be written from these pieces, though the journal never includes a secret."""
    expression: RolledExpression | None = None
    """This shows what a dice expression rolled. It is null for any kind but `dice`."""


_SECRET_FIELDS = tuple(field.name for field in fields(Secret) if field.name not in ("to", "sealed"))


@dataclass(frozen=True, kw_only=True)
class Entry(Report, CommandRecord):
    """Records one command in a game's log.

    Each game has a subclass, which adds the game's own fields and overrides the methods that depend on them.
    """

    face_down: bool = False
    """If true, the entry is a secret, and shows little but its `seq`, `at`, `kind` and `actor`, even to those who may
    read it. They find the rest in `secret`."""
    secret: Secret | None = None
    """This holds the hidden parts of the entry, so do not post it where others can read it. It is null unless the entry
    has a secret that you may see."""
    erased: bool = False
    """It is true if any of the words that were sent with the entry have been erased. Its facts, such as the dice and
    the outcome, remain."""

    @property
    def move_id(self) -> str:
        """Returns the id of the move that made this play. That is nearly always the entry's kind."""
        return self.kind

    @property
    def reversed_seq(self) -> int | None:
        """Returns the seq of the play that this entry undid or redid, if it is an undo or a redo."""
        return self.undoes or self.redoes

    @property
    def begins_a_sequel(self) -> bool:
        return self.kind == "start" and CONTINUES in self.request

    @property
    def is_heading(self) -> bool:
        """Says whether the entry begins a chapter, either as a note or as a play."""
        return self.chapter or bool(self.telling and self.telling.chapter)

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
