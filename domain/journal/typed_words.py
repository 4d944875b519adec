"""Where people's typed words can stand in a request and in a game's state.

Each text input is marked as typed words or not, in its `Ask`. A text field of the state holds typed words if it has
the name of such an input, so the state needs no marks of its own.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from types import NoneType
from typing import Any, NamedTuple, get_args, get_origin

from domain.core.erasure import ERASED, is_stand_in
from domain.core.inputs import Inputs, fields_of
from domain.core.moves import Move
from domain.core.patches import Path
from domain.core.wording import capitalised, spoken

FieldNames = tuple[str, ...]
"""The names that lead to a field, without the positions of any lists on the way."""


class TextField(NamedTuple):
    stand_in: str | None
    """What the field holds once its text has been erased."""
    is_mapping: bool = False
    """Whether it is a mapping whose keys are typed words. Any texts among its values are too."""


class FoundText(NamedTuple):
    path: Path
    """Where it is in the value that was searched."""
    place: Path
    """Where it is in the game. Unlike a path, a place knows an item by its id, so it outlasts a shift in its list."""
    field: str
    text: str
    stand_in: str | None
    is_key: bool = False


def place_of_key(mapping: Path, key: str) -> Path:
    return (*mapping, key, "key")


def is_written(value: Any) -> bool:
    """Says whether a value is a text that still has somebody's words in it."""
    return isinstance(value, str) and bool(value.strip()) and not is_stand_in(value)


class TextFields:
    """The fields of some kind of value that hold typed words."""

    def __init__(self, by_names: Mapping[FieldNames, TextField]) -> None:
        self._by_names = by_names
        self._on_the_way = {names[:length] for names in by_names for length in range(len(names) + 1)}

    def is_mapping(self, names: FieldNames) -> bool:
        return names in self._by_names and self._by_names[names].is_mapping

    def find_in(self, value: Any, names: FieldNames = (), place: Path = (), path: Path = ()) -> Iterator[FoundText]:
        """Yields the texts in a plain value, which stands at this place and is reached by these names."""
        if names not in self._on_the_way:
            return
        field = self._by_names.get(names)
        if isinstance(value, list | tuple):
            for position, item in enumerate(value):
                item_place = (*place, identify_item(item, position))
                yield from self.find_in(item, names, item_place, (*path, position))
        elif isinstance(value, dict) and field and field.is_mapping:
            for key, item in value.items():
                yield from self.find_in(item, names, (*place, key), (*path, key))
                if is_written(key):
                    yield FoundText((*path, key), place_of_key(place, key), names[-1], key, None, is_key=True)
        elif isinstance(value, dict):
            for name, part in value.items():
                yield from self.find_in(part, (*names, name), (*place, name), (*path, name))
        elif field and is_written(value):
            yield FoundText(path, place, names[-1], value, field.stand_in)


def identify_item(item: Any, position: int) -> int:
    """Returns the id of an item of a list, or its position if it has none."""
    number = item.get("id") if isinstance(item, dict) else None
    return number if isinstance(number, int) else position


@dataclass(frozen=True)
class Vocabulary:
    """What an erasure needs to know of one game's moves and its state."""

    state: TextFields
    requests: Mapping[str, TextFields]
    """The typed inputs of each kind of entry."""
    titles: Mapping[str, str]

    def find_in_request(self, kind: str, request: Mapping[str, Any]) -> Iterable[FoundText]:
        return self.requests[kind].find_in(request) if kind in self.requests else ()

    def title_of(self, kind: str) -> str:
        return self.titles.get(kind) or capitalised(spoken(kind) or "entry")


def build_vocabulary(state: type, moves: Sequence[type[Move[Any]]]) -> Vocabulary:
    inputs_by_kind: dict[str, dict[FieldNames, TextField]] = {}
    for move in moves:
        inputs_by_kind.setdefault(move.spec.logged_as or move.spec.id, {}).update(typed_inputs_of(move))
    typed_names = {names[-1] for inputs in inputs_by_kind.values() for names in inputs}
    state_fields = dict(_list_text_fields(state, typed_names))
    # The title is kept beside the state, and `changes` tell it as if it were part of it.
    state_fields["title",] = TextField(None)
    return Vocabulary(
        TextFields(state_fields),
        {kind: TextFields(inputs) for kind, inputs in inputs_by_kind.items()},
        {move.spec.id: move.spec.title for move in moves} | {"edit": "An edit"},
    )


def typed_inputs_of(inputs: type[Inputs]) -> dict[FieldNames, TextField]:
    """Lists the inputs that are marked as typed words, nested ones too."""
    found: dict[FieldNames, TextField] = {}
    for name, declared in fields_of(inputs).items():
        if declared.is_nested:
            found |= {(name, *names): field for names, field in typed_inputs_of(declared.shape).items()}
        elif declared.ask.typed:
            found[name,] = TextField(ERASED, is_mapping=get_origin(declared.shape) is Mapping)
    return found


def _list_text_fields(shape: Any, typed_names: Collection[str]) -> Iterator[tuple[FieldNames, TextField]]:
    for field in fields(shape):
        types = _list_types(field.type)
        for nested in filter(is_dataclass, types):
            yield from (((field.name, *names), each) for names, each in _list_text_fields(nested, typed_names))
        if field.name not in typed_names or str not in types:
            continue
        if dict in types:
            yield (field.name,), TextField("", is_mapping=True)
        elif NoneType in types:
            yield (field.name,), TextField(None)
        elif field.default == "":
            yield (field.name,), TextField("")
        else:
            yield (field.name,), TextField(ERASED)


def _list_types(annotation: Any) -> list[Any]:
    """Lists all that an annotation is made of: `tuple[str, ...] | None` has `tuple`, `str` and `NoneType`."""
    parts = [each for argument in get_args(annotation) for each in _list_types(argument)]
    return [get_origin(annotation) or annotation, *parts]
