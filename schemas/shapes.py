"""The dataclasses that a kind of game answers with. They are made from its noun, so each has its own name in OpenAPI.

For the noun `bout`, they are `SavedBout`, `Bout`, `BoutAnswer`, `CreatedBout`, `BoutList`, `BoutLog` and
`BoutExport`. A game may write the first by hand, as a subclass of `SavedGame`.
"""

from copy import copy
from dataclasses import dataclass, field, fields, make_dataclass
from types import GenericAlias
from typing import Annotated, Any

from pydantic import Field

from domain.core.cards import DossierCard
from domain.core.game import Rules
from domain.core.moves import DeclarationError
from domain.core.tables import Table
from schemas.answers import Action, You

ENGINE = "engine"
"""The name of the state's private field, which only an export shows. A state need not have one."""
_NAMES_IN_EVERY_VIEW = ("id", "version", "title", "commitment", "undo_seq", "redo_seq", "external_id", "you", "next")


@dataclass
class SavedGame:
    """The part of a game's view that an export holds: these four fields, and then the state's.

    A subclass lists the state's public fields. Each is copied from the state's field of the same name, and back again
    on import, unless the methods below give it another value. A field with a default must say `kw_only=True`.
    """

    id: str
    version: int
    """The last entry's seq."""
    title: str | None
    commitment: str
    """The SHA-256 of the seed that now rolls the dice."""

    @classmethod
    def convert_from_state(cls, state: Any, /, *, is_owner: bool) -> dict[str, object]:
        """Returns, by name, the fields that the state does not have, or that are not shown as they are stored."""
        return {}

    def convert_to_state(self) -> dict[str, object]:
        """Returns, by name, the fields of the state that are not stored as they are shown."""
        return {}

    def list_derived_facts(self) -> dict[str, object]:
        """Returns, by JSON Pointer, what is worked out from the state, so that an import can check it.

        Leave out any wording, which a later release may change.
        """
        return {}


@dataclass(frozen=True, kw_only=True)
class Shapes:
    """The dataclasses of one kind of game."""

    saved: type[SavedGame]
    view: type[SavedGame]
    """The saved game, with what belongs to one server or one caller."""
    answer: type
    """What a command answers with: its entry, and the view."""
    created: type
    """The first answer, which also has the owner's token."""
    games: type
    """A page of an API key's games."""
    entry: type
    log: type
    """A page of entries."""
    export: type


def build_shapes(rules: Rules[Any], saved: type[SavedGame] | None) -> Shapes:
    """Makes a game's dataclasses. Without a `saved` class of its own, its state is shown just as it is stored."""
    noun = rules.kind
    name = noun.title()
    _require_free_names(rules)
    if saved is None:
        saved = _build_saved(rules)
    _require_whole_state(rules, saved)
    view = _build_view(rules, saved)
    answer = _make_class(
        f"{name}Answer", f"What happened, and the {noun} as it is now.", [("entry", rules.entry), (noun, view)]
    )
    token = _describe(str, "The owner's token, shown this once. Send it as `Authorization: Bearer …`.")
    created = _make_class(f"Created{name}", f"A new {noun}.", [("token", token)], base=answer)
    games = _make_class(
        f"{name}List",
        f"An API key's {noun}s, oldest first.",
        [("items", GenericAlias(list, view)), ("next_cursor", str | None)],
    )
    log = _make_class(
        f"{name}Log",
        "Entries, oldest first.",
        [("items", GenericAlias(list, rules.entry)), ("next_cursor", int | None)],
    )
    export = _build_export(rules, saved)
    return Shapes(
        saved=saved, view=view, answer=answer, created=created, games=games, entry=rules.entry, log=log, export=export
    )


def list_field_names(dataclass_type: type) -> list[str]:
    """Lists the names of a dataclass's fields, in order."""
    return [declared.name for declared in fields(dataclass_type)]


def _build_saved(rules: Rules[Any]) -> type[SavedGame]:
    """Copies each public field of the state with its default, so that an export from before a new field imports."""
    copies = []
    for declared in fields(rules.state):
        if declared.name != ENGINE:
            options = copy(declared)
            options.kw_only = True
            copies.append((declared.name, declared.type, options))
    description = f"A {rules.kind}, less what belongs to one server or one caller."
    return _make_class(f"Saved{rules.kind.title()}", description, copies, base=SavedGame)


def _require_free_names(rules: Rules[Any]) -> None:
    """Refuses a state with a field that a view's own field of the same name would hide."""
    for name in list_field_names(rules.state):
        if name in _NAMES_IN_EVERY_VIEW:
            raise DeclarationError(f"Every game's view already has a `{name}`. Rename {rules.state.__name__}.{name}.")


def _require_whole_state(rules: Rules[Any], saved: type[SavedGame]) -> None:
    """Refuses a saved class that lacks a field of the state, since every export would silently lose that field."""
    saved_names = list_field_names(saved)
    for name in list_field_names(rules.state):
        if name != ENGINE and name not in saved_names:
            raise DeclarationError(f"{rules.state.__name__} has the field `{name}`. Add it to {saved.__name__} too.")


def _build_view(rules: Rules[Any], saved: type[SavedGame]) -> type[SavedGame]:
    next_plays = "Each play that this caller may make now, most pressing first."
    view_fields = [
        ("undo_seq", int | None, field(kw_only=True)),
        ("redo_seq", int | None, field(kw_only=True)),
        ("external_id", str | None),
        ("you", You),
        ("next", _describe(list[Action], next_plays)),
    ]
    return _make_class(rules.kind.title(), f"One game of {rules.name}.", view_fields, base=saved)


def _build_export(rules: Rules[Any], saved: type[SavedGame]) -> type:
    export_fields: list[Any] = [("format", int), (rules.kind, saved)]
    for declared in fields(rules.state):
        if declared.name == ENGINE:
            export_fields.append((ENGINE, declared.type))
    dossier = _describe(list[DossierCard], "Only the owner's export has the secret cards.")
    export_fields += [
        ("last_card", _describe(int, "The last id given to a card."), field(default=0, kw_only=True)),
        ("dossier", dossier, field(default_factory=list, kw_only=True)),
        ("tables", list[Table]),
        ("log", GenericAlias(list, rules.entry)),
    ]
    description = f"A whole {rules.kind} in one file, without its tokens, its live seed or its external id."
    return _make_class(f"{rules.kind.title()}Export", description, export_fields)


def _make_class(name: str, description: str, class_fields: list[Any], base: type = object) -> type:
    """Makes a dataclass. Each of its fields is a name and a type, and then perhaps a `field()`."""
    namespace = {"__doc__": description, "__module__": __name__}
    return make_dataclass(name, class_fields, bases=(base,), namespace=namespace)


def _describe(field_type: object, description: str) -> object:
    """Gives a field its description in OpenAPI."""
    return Annotated[field_type, Field(description=description)]
