"""Makes the dataclasses that a kind of game answers with. Each is named after the game's noun, for OpenAPI.

For the noun `bout`, they are `SavedBout`, `Bout`, `BoutAnswer`, `CreatedBout`, `BoutList`, `BoutLog` and
`BoutExport`. A game may write the first by hand, as a subclass of `SavedGame`.
"""

from copy import copy
from dataclasses import dataclass, field, fields, make_dataclass
from types import GenericAlias
from typing import Annotated, Any

from pydantic import Field

from domain.core.cards import DossierCard
from domain.core.chance.tables import Table
from domain.core.game import Rules
from domain.core.play.moves import DeclarationError
from schemas.actions import Action, You

ENGINE = "engine"
"""This names the state's private field, which only an export shows. A state need not have one."""
_NAMES_IN_EVERY_VIEW = ("id", "version", "title", "commitment", "undo_seq", "redo_seq", "external_id", "you", "next")


@dataclass
class SavedGame:
    """Defines the part of a game's view that an export holds: these four fields, and then the state's.

    A subclass lists the state's public fields. Each is copied from the state's field of the same name, and back again
    on import, unless the methods below give it another value. A field with a default must say `kw_only=True`.
    """

    id: str
    version: int
    """This is the last entry's seq."""
    title: str | None
    commitment: str
    """This is the SHA-256 of the seed that now rolls the dice."""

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
    """Holds the dataclasses of one kind of game."""

    saved: type[SavedGame]
    view: type[SavedGame]
    """The view adds to the saved game what belongs to one server or one caller."""
    answer: type
    """A command answers with its entry and the view."""
    created: type
    """The first answer also has the owner's token."""
    games: type
    """This is one page of an API key's games."""
    entry: type
    log: type
    """This is one page of entries."""
    export: type


def build_shapes(rules: Rules[Any], saved: type[SavedGame] | None) -> Shapes:
    """Makes a game's dataclasses. Without a `saved` class of its own, its state is shown just as it is stored."""
    _require_free_names(rules)
    if saved is None:
        saved = _build_saved(rules)
    _require_whole_state(rules, saved)
    view = _build_view(rules, saved)
    answer = _build_answer(rules, view)
    return Shapes(
        saved=saved,
        view=view,
        answer=answer,
        created=_build_created(rules, answer),
        games=_build_game_list(rules, view),
        entry=rules.entry,
        log=_build_log(rules),
        export=_build_export(rules, saved),
    )


def list_field_names(dataclass_type: type) -> list[str]:
    """Lists the names of a dataclass's fields, in order."""
    return [declared.name for declared in fields(dataclass_type)]


def _build_saved(rules: Rules[Any]) -> type[SavedGame]:
    """Copies each public field of the state with its default, so that an export from before a new field imports."""
    copies = []
    for declared in fields(rules.state):
        if declared.name != ENGINE:
            field_copy = copy(declared)
            field_copy.kw_only = True
            copies.append((declared.name, declared.type, field_copy))
    description = f"This is a {rules.kind} without anything that belongs to one server or one caller."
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
    """Makes the class that adds to the saved game what belongs to one server or one caller."""
    next_plays = "Lists each play that this caller may make now, most pressing first."
    view_fields = [
        ("undo_seq", int | None, field(kw_only=True)),
        ("redo_seq", int | None, field(kw_only=True)),
        ("external_id", str | None),
        ("you", You),
        ("next", _add_description(list[Action], next_plays)),
    ]
    return _make_class(rules.kind.title(), f"This is one game of {rules.name}.", view_fields, base=saved)


def _build_answer(rules: Rules[Any], view: type[SavedGame]) -> type:
    answer_fields = [("entry", rules.entry), (rules.kind, view)]
    description = f"Says what happened, and shows the {rules.kind} as it is now."
    return _make_class(f"{rules.kind.title()}Answer", description, answer_fields)


def _build_created(rules: Rules[Any], answer: type) -> type:
    token = _add_description(str, "The owner's token is shown only once. Send it as `Authorization: Bearer …`.")
    return _make_class(f"Created{rules.kind.title()}", f"This is a new {rules.kind}.", [("token", token)], base=answer)


def _build_game_list(rules: Rules[Any], view: type[SavedGame]) -> type:
    page_fields = [("items", GenericAlias(list, view)), ("next_cursor", str | None)]
    return _make_class(f"{rules.kind.title()}List", f"Lists an API key's {rules.kind}s, oldest first.", page_fields)


def _build_log(rules: Rules[Any]) -> type:
    page_fields = [("items", GenericAlias(list, rules.entry)), ("next_cursor", int | None)]
    return _make_class(f"{rules.kind.title()}Log", "Lists entries, oldest first.", page_fields)


def _build_export(rules: Rules[Any], saved: type[SavedGame]) -> type:
    """Makes the class of the export file. Its three long lists must come last, since they are streamed."""
    export_fields: list[Any] = [("format", int), (rules.kind, saved)]
    for declared in fields(rules.state):
        if declared.name == ENGINE:
            export_fields.append((ENGINE, declared.type))
    dossier = _add_description(list[DossierCard], "Only the owner's export has the secret cards.")
    export_fields += [
        ("last_card", _add_description(int, "This is the last id given to a card."), field(default=0, kw_only=True)),
        ("dossier", dossier, field(default_factory=list, kw_only=True)),
        ("tables", list[Table]),
        ("log", GenericAlias(list, rules.entry)),
    ]
    description = f"Holds a whole {rules.kind} in one file, without its tokens, its live seed or its external id."
    return _make_class(f"{rules.kind.title()}Export", description, export_fields)


def _make_class(name: str, description: str, class_fields: list[Any], base: type = object) -> type:
    """Makes a dataclass. Each of its fields is a name and a type, and then perhaps a `field()`."""
    namespace = {"__doc__": description, "__module__": __name__}
    return make_dataclass(name, class_fields, bases=(base,), namespace=namespace)


def _add_description(field_type: object, description: str) -> object:
    """Gives a field its description in OpenAPI."""
    return Annotated[field_type, Field(description=description)]
