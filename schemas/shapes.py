"""Makes the dataclasses that a kind of game answers with. Each is named after the game's noun, for OpenAPI.

For the noun `bout`, they are `SavedBout`, `Bout`, `BoutList`, `BoutLog` and `BoutExport`. A game may write the first
by hand, as a subclass of `SavedGame`.
"""

from copy import copy
from dataclasses import dataclass, field, fields, make_dataclass
from types import GenericAlias
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from domain.core.cards import DossierCard
from domain.core.chance.tables import Table
from domain.core.game import Rules
from domain.core.history.log import Entry
from domain.core.play.moves import DeclarationError
from schemas.actions import Action, You
from schemas.descriptions import append_to_description
from schemas.entry_kinds import describe_kinds

ENGINE = "engine"
"""This names the state's private field, which only an export shows. A state need not have one."""
_NAMES_IN_EVERY_VIEW = ("id", "version", "title", "commitment", "undo_seq", "redo_seq", "external_id", "you", "next")
_NEXT_CURSOR = "Send this as `cursor` to get the next page. It is null on the last page."


@dataclass
class SavedGame:
    """Defines the part of a game's view that an export holds: these four fields, and then the state's.

    A subclass lists the state's public fields. Each is copied from the state's field of the same name, and back again
    on import, unless the methods below give it another value. A field with a default must say `kw_only=True`.
    """

    id: str
    """The server gives each game this id, which goes in the path of all its routes. An import gets a new one."""
    version: int
    """This is the seq of the latest entry. Send it in double quotes as `If-Match` to act only if nobody else has."""
    title: str | None
    """People see the game under this title, such as at the head of its journal. It is null if the game has none."""
    commitment: str
    """This is the SHA-256 of the secret seed that now rolls the dice. Once the seed is revealed, it proves that the
    seed was not swapped."""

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
    # Games without an entry class of their own share one schema, which cannot list the kinds of any one of them.
    if rules.entry is not Entry:
        append_to_description(rules.entry, "kind", describe_kinds(rules))
    view = _build_view(rules, saved)
    return Shapes(
        saved=saved,
        view=view,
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
    undo_seq = "An undo would withdraw the entry with this seq. It is null if there is nothing to undo."
    redo_seq = "A redo would put back the entry with this seq. It is null if there is nothing to redo."
    external_id = "An API key gave the game this id of its own, such as that of a chat channel. It is null if none did."
    you = "This says who the server takes you for, and so what you may do."
    next_plays = (
        "These are the plays that you may make now, most pressing first. Notes, oracles, edits and undo are not listed."
    )
    view_fields = [
        ("undo_seq", _add_description(int | None, undo_seq), field(kw_only=True)),
        ("redo_seq", _add_description(int | None, redo_seq), field(kw_only=True)),
        ("external_id", _add_description(str | None, external_id)),
        ("you", _add_description(You, you)),
        ("next", _add_description(list[Action], next_plays)),
    ]
    return _make_class(rules.kind.title(), f"This is one game of {rules.name}.", view_fields, base=saved)


def _build_game_list(rules: Rules[Any], view: type[SavedGame]) -> type:
    items = _add_description(GenericAlias(list, view), f"The {rules.kind}s are listed oldest first.")
    page_fields = [("items", items), ("next_cursor", _add_description(str | None, _NEXT_CURSOR))]
    return _make_class(f"{rules.kind.title()}List", f"This is one page of an API key's {rules.kind}s.", page_fields)


def _build_log(rules: Rules[Any]) -> type:
    order = "The entries are listed oldest first, unless you asked for `order=desc`."
    items = _add_description(GenericAlias(list, rules.entry), order)
    page_fields = [("items", items), ("next_cursor", _add_description(int | None, _NEXT_CURSOR))]
    description = f"This is one page of a {rules.kind}'s log, which has an entry for every command."
    return _make_class(f"{rules.kind.title()}Log", description, page_fields)


def _build_export(rules: Rules[Any], saved: type[SavedGame]) -> type:
    """Makes the class of the export file. Its three long lists must come last, since they are streamed."""
    file_format = "This numbers the layout of the file. A server imports its own format, and every older one."
    game = f"This is the {rules.kind} as it stood when it was exported."
    engine = "The server needs this bookkeeping to play on from the same point. Import it unchanged."
    last_card = "The latest card was given this id, so that an import never uses one twice. It is 0 before the first."
    dossier = "These are the dossier's cards. Only the owner's export has the secret ones."
    tables = f"These are the {rules.kind}'s own random tables, with their rows."
    log = "Every entry is here, oldest first, as whoever made the export may see it."

    export_fields: list[Any] = [
        ("format", _add_description(int, file_format)),
        (rules.kind, _add_description(saved, game)),
    ]
    for declared in fields(rules.state):
        if declared.name == ENGINE:
            export_fields.append((ENGINE, _add_description(declared.type, engine)))
    export_fields += [
        ("last_card", _add_description(int, last_card), field(default=0, kw_only=True)),
        ("dossier", _add_description(list[DossierCard], dossier), field(default_factory=list, kw_only=True)),
        ("tables", _add_description(list[Table], tables)),
        ("log", _add_description(GenericAlias(list, rules.entry), log)),
    ]
    description = f"An export holds a whole {rules.kind}, without its tokens, its live seed or its external id."
    return _make_class(f"{rules.kind.title()}Export", description, export_fields)


def _make_class(name: str, description: str, class_fields: list[Any], base: type = object) -> type:
    """Makes a dataclass. Each of its fields is a name and a type, and then perhaps a `field()`."""
    # Most routes never validate their `response_model`, so building its validator at the start would waste time.
    namespace = {"__doc__": description, "__module__": __name__, "__pydantic_config__": ConfigDict(defer_build=True)}
    return make_dataclass(name, class_fields, bases=(base,), namespace=namespace)


def _add_description(field_type: object, description: str) -> object:
    """Gives a field its description in OpenAPI."""
    return Annotated[field_type, Field(description=description)]
