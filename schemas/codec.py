"""Converts dataclasses to JSON and back."""

from typing import Any, TypeVar

import orjson
from pydantic import TypeAdapter

T = TypeVar("T")
_ADAPTERS: dict[type, TypeAdapter[Any]] = {}


def adapter_for(shape: type[T]) -> TypeAdapter[T]:
    """Returns the pydantic adapter that validates this class. It is slow to build, so it is cached."""
    if shape not in _ADAPTERS:
        _ADAPTERS[shape] = TypeAdapter(shape)
    return _ADAPTERS[shape]


def dumped(value: object) -> bytes:
    """Writes a value as JSON. A dataclass keeps its fields' order, and loses any that begin with an underscore.

    Every answer comes through here. Pydantic would write the same, at more than twice the cost.
    """
    return orjson.dumps(value, option=orjson.OPT_UTC_Z)
