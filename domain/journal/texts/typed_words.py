"""Works out which fields of a request, and of a game's state, hold words that people typed.

Each text input says in its `Ask` whether it holds typed words. A text field of the state holds them if it has the name
of such an input, so the state needs no marks of its own.

A text is located in two ways. Its *path* leads to it within one value, by keys and list positions. Its *place* says
where it is in the game, and names a list's item by its id, so a place stays the same when the list shifts.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import Field, dataclass, fields, is_dataclass
from types import NoneType
from typing import Any, NamedTuple, get_args, get_origin

from domain.core.history.erasure import ERASED, is_stand_in
from domain.core.history.patches import ValuePath
from domain.core.play.inputs import Inputs, get_input_fields
from domain.core.play.moves import Move
from domain.core.text.wording import capitalise, unslugify

FieldNames = tuple[str, ...]
"""The names that lead to a field, without the positions of any lists on the way."""

TITLE_PATH = ("title",)
"""The path of a game's title. It is stored beside the state, but `changes` show it as if it were part of the state."""


class TextField(NamedTuple):
    """Describes a field that holds typed words."""

    stand_in: str | None
    """What the field holds once its text has been erased."""
    is_mapping: bool = False
    """Whether it is a mapping whose keys are typed words. Any texts among its values are too."""


class FoundText(NamedTuple):
    """Records a typed text that was found in a request or a state."""

    path: ValuePath
    """Where the text is in the value that was searched."""
    place: ValuePath
    """Where the text is in the game."""
    field: str
    text: str
    stand_in: str | None
    is_key: bool = False


class TextFields:
    """Knows which fields of one kind of value hold typed words, and finds the texts in them."""

    def __init__(self, fields_by_names: Mapping[FieldNames, TextField]) -> None:
        self._fields = fields_by_names
        # A search goes only into the parts of a value that lead to one of the fields.
        self._names_to_search: set[FieldNames] = set()
        for names in fields_by_names:
            self._names_to_search.update(names[:length] for length in range(len(names) + 1))

    def is_mapping(self, names: FieldNames) -> bool:
        """Says whether these names lead to a mapping whose keys are typed words."""
        return names in self._fields and self._fields[names].is_mapping

    def find_in(
        self, value: object, names: FieldNames = (), place: ValuePath = (), path: ValuePath = ()
    ) -> Iterator[FoundText]:
        """Yields the typed texts in some plain data. `names`, `place` and `path` say where that data itself is."""
        if names not in self._names_to_search:
            return
        field = self._fields.get(names)
        if isinstance(value, list | tuple):
            for position, item in enumerate(value):
                item_place = (*place, identify_item(item, position))
                yield from self.find_in(item, names, item_place, (*path, position))
        elif isinstance(value, dict) and field and field.is_mapping:
            yield from self._find_in_mapping(value, names, place, path)
        elif isinstance(value, dict):
            for name, part in value.items():
                yield from self.find_in(part, (*names, name), (*place, name), (*path, name))
        elif field and isinstance(value, str) and has_words(value):
            yield FoundText(path=path, place=place, field=names[-1], text=value, stand_in=field.stand_in)

    def _find_in_mapping(
        self, mapping: Mapping[str, object], names: FieldNames, place: ValuePath, path: ValuePath
    ) -> Iterator[FoundText]:
        """Yields the typed texts among both the values and the keys of a mapping."""
        for key, value in mapping.items():
            key_path = (*path, key)
            yield from self.find_in(value, names, (*place, key), key_path)
            if has_words(key):
                key_place = make_key_place(place, key)
                yield FoundText(path=key_path, place=key_place, field=names[-1], text=key, stand_in=None, is_key=True)


@dataclass(frozen=True)
class Vocabulary:
    """Says where one kind of game holds typed words, and what its moves are called. An erasure needs both."""

    state: TextFields
    requests: Mapping[str, TextFields]
    """The typed inputs of each kind of entry."""
    titles: Mapping[str, str]
    """The title of each move, by its id."""

    def find_in_request(self, kind: str, request: Mapping[str, object]) -> Iterable[FoundText]:
        """Finds the typed texts in the request of an entry of this kind."""
        if kind not in self.requests:
            return ()
        return self.requests[kind].find_in(request)

    def choose_title(self, kind: str) -> str:
        """Returns the title for this kind of entry. An imported entry may be of a kind that no move has, or of none."""
        if kind in self.titles:
            return self.titles[kind]
        if not kind:
            return "Entry"
        return capitalise(unslugify(kind))


def build_vocabulary(state: type, moves: Sequence[type[Move[Any]]]) -> Vocabulary:
    """Finds the fields that hold typed words, given a game's state class and its moves."""
    inputs_by_kind: dict[str, dict[FieldNames, TextField]] = {}
    typed_names: set[str] = set()
    for move in moves:
        kind = move.spec.logged_as or move.spec.id
        typed_inputs = list_typed_inputs(move)
        inputs_by_kind.setdefault(kind, {}).update(typed_inputs)
        typed_names.update(names[-1] for names in typed_inputs)

    state_fields = _list_state_text_fields(state, typed_names)
    state_fields[TITLE_PATH] = TextField(stand_in=None)

    titles = {move.spec.id: move.spec.title for move in moves}
    titles["edit"] = "An edit"

    requests = {kind: TextFields(inputs) for kind, inputs in inputs_by_kind.items()}
    return Vocabulary(state=TextFields(state_fields), requests=requests, titles=titles)


def list_typed_inputs(inputs: type[Inputs]) -> dict[FieldNames, TextField]:
    """Lists the inputs that are marked as typed words, including nested ones."""
    typed_inputs: dict[FieldNames, TextField] = {}
    for name, declared in get_input_fields(inputs).items():
        if declared.is_nested:
            for inner_names, text_field in list_typed_inputs(declared.shape).items():
                typed_inputs[(name, *inner_names)] = text_field
        elif declared.ask.typed:
            is_mapping = get_origin(declared.shape) is Mapping
            typed_inputs[(name,)] = TextField(stand_in=ERASED, is_mapping=is_mapping)
    return typed_inputs


def has_words(value: object) -> bool:
    """Says whether a value is a text that is neither blank nor already erased."""
    return isinstance(value, str) and bool(value.strip()) and not is_stand_in(value)


def make_key_place(mapping_place: ValuePath, key: str) -> ValuePath:
    """Returns the place of a mapping's key, which differs from the place of that key's value."""
    return (*mapping_place, key, "key")


def identify_item(item: object, position: int) -> int:
    """Returns the id of a list's item, or its position if it has none."""
    if isinstance(item, dict):
        item_id = item.get("id")
        if isinstance(item_id, int):
            return item_id
    return position


def _list_state_text_fields(state_class: Any, typed_names: Collection[str]) -> dict[FieldNames, TextField]:
    """Lists the text fields of a dataclass, and of those inside it, that have the name of a typed input."""
    text_fields: dict[FieldNames, TextField] = {}
    for field in fields(state_class):
        types = _list_types(field.type)
        for inner_class in filter(is_dataclass, types):
            for inner_names, text_field in _list_state_text_fields(inner_class, typed_names).items():
                text_fields[(field.name, *inner_names)] = text_field
        if field.name in typed_names and str in types:
            text_fields[(field.name,)] = _describe_text_field(field, types)
    return text_fields


def _describe_text_field(field: Field[object], types: Sequence[object]) -> TextField:
    """Chooses the stand-in for a field of the state. The field is left empty if its type or its default allows that."""
    if dict in types:
        return TextField(stand_in="", is_mapping=True)
    if NoneType in types:
        return TextField(stand_in=None)
    if field.default == "":
        return TextField(stand_in="")
    return TextField(stand_in=ERASED)


def _list_types(annotation: object) -> list[object]:
    """Lists the types that an annotation is made of: `tuple[str, ...] | None` has `tuple`, `str` and `NoneType`."""
    types: list[object] = [get_origin(annotation) or annotation]
    for argument in get_args(annotation):
        types += _list_types(argument)
    return types
