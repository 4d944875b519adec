"""Converts the domain's dataclasses to the JSON that is stored, and back."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import orjson
from pydantic import TypeAdapter

T = TypeVar("T")
_get_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def encode(value: object) -> bytes:
    """Returns the value as compact JSON, in UTF-8."""
    return orjson.dumps(value, option=orjson.OPT_UTC_Z)


def decode(shape: type[T], text: str | bytes) -> T:
    """Builds an instance of `shape` from its JSON."""
    return cast(T, _get_adapter(shape).validate_json(text))


def decode_plain(shape: type[T], plain: object) -> T:
    """Builds an instance of `shape` from JSON that has already been parsed into dicts and lists."""
    return cast(T, _get_adapter(shape).validate_python(plain))


def decode_tuple(text: str) -> tuple[Any, ...] | None:
    """Returns a JSON array as a tuple, and JSON's `null` as None."""
    items = json.loads(text)
    if items is None:
        return None
    return tuple(items)


def measure_in_export(encoded: bytes) -> int:
    """Returns the bytes that an entry, card or table adds to its game's export, where a comma follows it."""
    return len(encoded) + len(",")
