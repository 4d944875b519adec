"""The domain's dataclasses as stored text, and back."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import orjson
from pydantic import TypeAdapter

T = TypeVar("T")
_adapter_for: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def encoded(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_UTC_Z)


def decoded(shape: type[T], text: str | bytes) -> T:
    return cast(T, _adapter_for(shape).validate_json(text))


def from_plain(shape: type[T], plain: Any) -> T:
    return cast(T, _adapter_for(shape).validate_python(plain))
