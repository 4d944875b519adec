"""Converts dataclasses to JSON and back. Answers, exports and the database all hold this one form."""

import json
from typing import Any, TypeVar

import orjson
from pydantic import TypeAdapter

T = TypeVar("T")
_ADAPTERS: dict[type, TypeAdapter[Any]] = {}


def get_adapter(shape: type[T]) -> TypeAdapter[T]:
    """Returns the pydantic adapter that validates this class. It is slow to build, so it is cached."""
    if shape not in _ADAPTERS:
        adapter = TypeAdapter(shape)
        # A class may have put off building its validator until now.
        adapter.rebuild()
        _ADAPTERS[shape] = adapter
    return _ADAPTERS[shape]


def encode(value: object) -> bytes:
    """Writes a value as JSON. A dataclass keeps its fields' order, and loses any that begin with an underscore.

    Every answer and every stored entry comes through here. Pydantic would write the same, at more than twice the cost.
    """
    return orjson.dumps(value, option=orjson.OPT_UTC_Z)


def decode(shape: type[T], text: str | bytes) -> T:
    """Builds an instance of `shape` from its JSON."""
    return get_adapter(shape).validate_json(text)


def decode_plain(shape: type[T], plain: object) -> T:
    """Builds an instance of `shape` from JSON that has already been parsed into dicts and lists."""
    return get_adapter(shape).validate_python(plain)


def decode_tuple(text: str) -> tuple[Any, ...] | None:
    """Returns a JSON array as a tuple, and JSON's `null` as None."""
    items = json.loads(text)
    if items is None:
        return None
    return tuple(items)
