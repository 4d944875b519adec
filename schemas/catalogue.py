"""Every command that a game takes, once. HTTP and every other adapter serve this list."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from inspect import cleandoc
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from domain.core import limits
from domain.core.access import Role
from domain.services.play import Command
from schemas.band_of_blades import edits
from schemas.band_of_blades.settings import TracksEdit
from schemas.devils_dice.requests import ContractEdit, SheetEdit
from schemas.dossier import CardDraw, CardEdit, NewCard, card_removal
from schemas.fields import Slug
from schemas.game_types import GameType
from schemas.games import GAME_TYPES
from schemas.housekeeping import OracleRequest, Redo, Reveal, Undo
from schemas.tables import table_removal
from schemas.words import Note, note_removal


class Target(NamedTuple):
    """What a command's path names."""

    name: str
    shape: Any
    description: str
    example: int | str


@dataclass(frozen=True)
class Listing:
    name: str
    method: str
    path: str
    """Under the game's own."""
    operation: str
    title: str
    body: type[Any] | None = None
    """Its `command` takes the target, if there is one. A removal has no body."""
    target: Target | None = None
    removal: Callable[[Any], Command[Any]] | None = None
    description: str | None = None
    """By default, the body's."""
    is_shared: bool = False
    """Whether every kind of game has it."""

    @property
    def explanation(self) -> str:
        return self.description or cleandoc(self.body.__doc__ or "")

    @cached_property
    def governed_by(self) -> tuple[str, ...]:
        """The house rules that may forbid it."""
        return getattr(self.body, "governed_by", ())

    @cached_property
    def role(self) -> Role:
        """The role that its commands carry, and that `play` enforces."""
        if self.body:
            role: Role = self.body.needs
            return role
        return self.command(None, self.target and self.target.example).needs

    def command(self, body: Any, *target: Any) -> Command[Any]:
        command: Command[Any] = (self.removal or body.command)(*target)
        return command

    def read(self, fields: Mapping[str, Any], *target: Any) -> Command[Any]:
        """The command, from fields that have not been checked yet."""
        return self.command(self.body and self.body.model_validate(fields), *target)


_Number = Annotated[int, Field(ge=1, le=limits.LARGEST_ID)]
_ID = Target("n", _Number, "Its id.", 1)
_NOTE = Target("seq", _Number, "The note's first entry, or the play's.", 2)
_ORACLE = Target("slug", Slug, "A built-in oracle or one of the game's tables.", "mystery")
_TABLE = Target("slug", Slug, "The table's id, by which it is rolled.", "weather")


def _plays(kind: GameType[Any]) -> Iterator[Listing]:
    return (Listing(play.kind, "POST", play.path, play.operation, play.title, play) for play in kind.plays)


def _shared(kind: GameType[Any]) -> Iterator[Listing]:
    noun, listing = kind.noun.title(), partial(Listing, is_shared=True)
    yield listing("settings", "PATCH", "", f"edit{noun}", f"Change the {kind.noun}'s settings", kind.edit)
    yield listing("undo", "POST", "/undo", f"undo{noun}", "Undo the latest entry", Undo)
    yield listing("redo", "POST", "/redo", f"redo{noun}", "Redo what was undone", Redo)
    yield listing("reveal", "POST", "/reveal", f"reveal{noun}Seed", "Reveal the seed", Reveal)
    yield listing("note", "POST", "/notes", f"add{noun}Note", "Write a note", Note)
    yield listing(
        "rewrite", "PUT", "/notes/{seq}", f"edit{noun}Note", "Rewrite a note or a narration", Note, _NOTE,
        description="It also brings a removed note back. Only their author and the owner see the earlier versions.",
    )  # fmt: skip
    yield listing(
        "remove-note", "DELETE", "/notes/{seq}", f"remove{noun}Note", "Remove a note", None, _NOTE, note_removal,
        "Takes a note, or a play's narration, out of the story. Its author and the owner still see it in the log.",
    )  # fmt: skip
    yield listing("add-card", "POST", "/dossier", f"add{noun}Card", "Add a card", NewCard)
    yield listing("draw-card", "POST", "/dossier/draw", f"draw{noun}Card", "Draw a card", CardDraw)
    yield listing("edit-card", "PATCH", "/dossier/{n}", f"edit{noun}Card", "Edit a card", CardEdit, _ID)
    yield listing(
        "remove-card", "DELETE", "/dossier/{n}", f"remove{noun}Card", "Remove a card", None, _ID, card_removal,
        "It drops out of other cards' links, and its id is never used again. Undo passes over it.",
    )  # fmt: skip
    yield listing("oracle", "POST", "/oracles/{slug}", f"roll{noun}Oracle", "Roll an oracle", OracleRequest, _ORACLE)
    yield listing(
        "remove-table", "DELETE", "/tables/{slug}", f"remove{noun}Table", "Remove a table", None, _TABLE, table_removal,
        "The owner still sees its rows in the log. Undo passes over it.",
    )  # fmt: skip


def _edit(noun: str, body: type[Any]) -> Listing:
    return Listing(f"edit-{noun}", "PATCH", f"/{noun}s/{{n}}", f"edit{noun.title()}", f"Edit a {noun}", body, _ID)


def _removal(noun: str) -> Listing:
    return Listing(
        f"remove-{noun}",
        "DELETE",
        f"/{noun}s/{{n}}",
        f"remove{noun.title()}",
        f"Remove a {noun}",
        target=_ID,
        removal=partial(edits.removal_of, noun, remove=edits.REMOVALS[noun]),
        description="It is logged, and can be undone. Its id is never used again.",
    )


_EDITS = {
    "session": (
        Listing("edit-character", "PATCH", "/character", "editSheet", "Edit Kassandra's sheet", SheetEdit),
        _edit("contract", ContractEdit),
    ),
    "campaign": (
        Listing("edit-tracks", "PATCH", "/tracks", "editTracks", "Set the tracks", TracksEdit),
        _edit("character", edits.CharacterEdit),
        _edit("clock", edits.ClockEdit),
        _edit("consequence", edits.ConsequenceEdit),
        *map(_removal, edits.REMOVALS),
    ),
}

COMMANDS: dict[str, dict[str, Listing]] = {
    noun: {each.name: each for each in (*_plays(kind), *_EDITS[noun], *_shared(kind))}
    for noun, kind in GAME_TYPES.items()
}
"""By the game's noun, then by name. An action in `next` is named by its id, up to any colon."""
