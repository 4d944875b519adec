"""Parses the JSON that people and programs send, and refuses any that is unsafe to parse or to store."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from domain.core.errors import InvalidRequest
from schemas.requests.faults import (
    UNSTORABLE_CHARACTER,
    Path,
    convert_errors,
    make_fault,
    make_invalid_error,
)

Model = TypeVar("Model", bound=BaseModel)

_MAX_DEPTH = 32
_TOO_DEEP = f"is nested more than {_MAX_DEPTH} levels deep"
_MAX_FIELDS = 1_000
"""One object may have this many fields. The validator would report each unknown one, however many there were."""
_NUMBER_LIMIT = 10**18
_MAX_REQUEST_COST = 10_000
_BYTES_PER_COST = 3
"""A file needs this many bytes for each unit of cost. The densest export has about 3.5, and `[{},{}]` has under 1."""
_CHUNK_BYTES = 65_536
_PARTIAL_VALUES = {
    "Expecting value": r"t|tr|tru|f|fa|fal|fals|n|nu|nul|-",
    "Expecting ',' delimiter": r"(?<=\d)(\.|[eE][+-]?)",
    "Invalid \\uXXXX escape": r"\\?u[0-9a-fA-F]{0,4}",
}
"""Maps an error of the `json` module to what is left of a value when that error comes from cutting the text short."""
_PLAIN_SYNTAX_ERRORS = {
    "Expecting value": "a value is expected there, such as a number or text in double quotes",
    "Expecting property name enclosed in double quotes": "a field name in double quotes is expected there",
    "Expecting ',' delimiter": "a comma or a closing bracket is expected there",
    "Expecting ':' delimiter": "a colon is expected there",
    "Invalid control character at": "text cannot include a raw line break, tab or other control character. Escape it",
    "Extra data": "there is more text after the end of the JSON",
}
"""Replaces these messages of the `json` module."""


def parse_as(model: type[Model], raw: bytes) -> Model:
    """Parses a JSON object, and validates it as this model."""
    return validate_as(model, parse_object(raw))


def validate_as(model: type[Model], value: object, at: Path = ()) -> Model:
    """Validates parsed JSON as this model. `at` is where the value is in its document, for the errors to point at."""
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise make_invalid_error(
            convert_errors({**details, "loc": (*at, *details["loc"])} for details in error.errors())
        ) from None


def parse_object(raw: bytes) -> dict[str, Any]:
    """Parses JSON, and refuses anything but an object."""
    document = parse_json(raw)
    if not isinstance(document, dict):
        raise _make_body_error("must be a JSON object, such as {}")
    return document


def parse_json(raw: bytes) -> Any:
    """Parses any JSON value, and refuses one that is too complex or that holds something which cannot be stored."""
    refuse_tangled_file(raw)
    try:
        document = json.loads(raw)
    except RecursionError:
        raise _make_body_error(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise _make_body_error(_describe_syntax_error(error)) from None
    except UnicodeDecodeError as error:
        detail = f"is not UTF-8 at byte {error.start}: it is truncated, or needs saving as UTF-8"
        raise _make_body_error(detail) from None
    except ValueError:
        raise _make_body_error("holds a number with too many digits") from None
    _check_value(document, path=())
    return document


def refuse_tangled_file(raw: bytes) -> None:
    """Refuses JSON that is little but brackets and commas, which would take thirty times its size to parse."""
    _check_cost(raw, max_cost=_MAX_REQUEST_COST + len(raw) // _BYTES_PER_COST)


def refuse_tangled_request(raw: bytes) -> None:
    """Refuses a request with too many values. It is parsed while every game waits, so it gets far less than a file."""
    _check_cost(raw, max_cost=_MAX_REQUEST_COST)


def _check_cost(raw: bytes, max_cost: int) -> None:
    """Refuses JSON that would cost too much to parse."""
    # The first estimate is quick but too high, since it also counts the punctuation inside strings.
    if _estimate_cost(raw) <= max_cost:
        return
    cost = 0
    for chunk in _remove_strings(raw):
        cost += _estimate_cost(chunk)
        if cost > max_cost:
            raise _make_body_error(f"holds too many lists, objects and values, or {_TOO_DEEP}")


def _estimate_cost(raw: bytes) -> int:
    """Estimates the cost of parsing, in which a list or an object is worth three other values."""
    return raw.count(b",") + 3 * (raw.count(b"[") + raw.count(b"{"))


def _remove_strings(raw: bytes) -> Iterator[bytes]:
    """Yields the JSON without its strings, a chunk at a time."""
    encoding = json.detect_encoding(raw)
    if not encoding.startswith("utf-8"):
        raw = raw.decode(encoding, "replace").encode()
    # Without these two escapes, every quotation mark opens or closes a string.
    unescaped = raw.replace(rb"\\", b"").replace(rb"\"", b"")
    quotes_passed = 0
    for start in range(0, len(unescaped), _CHUNK_BYTES):
        pieces = unescaped[start : start + _CHUNK_BYTES].split(b'"')
        # Every other piece is outside a string. After an odd number of quotation marks, the first one is inside.
        first_outside = quotes_passed % 2
        yield b"".join(pieces[first_outside::2])
        quotes_passed += len(pieces) - 1


def _describe_syntax_error(error: json.JSONDecodeError) -> str:
    reason = _PLAIN_SYNTAX_ERRORS.get(error.msg, error.msg)
    if _is_truncated(error):
        reason = "it ends too early, and may have been truncated"
    return f"is not valid JSON at line {error.lineno}, column {error.colno}: {reason}"


def _is_truncated(error: json.JSONDecodeError) -> bool:
    """Says whether the text is the beginning of an object, and nothing but part of a value follows the error."""
    if error.msg == "Extra data" or not error.doc.lstrip().startswith("{"):
        return False
    if error.msg.startswith("Unterminated"):
        return True
    partial_value = _PARTIAL_VALUES.get(error.msg, "")
    remainder = re.compile(rf"({partial_value})?\s*")
    return remainder.fullmatch(error.doc, error.pos) is not None


def _check_value(value: object, path: tuple[str | int, ...]) -> None:
    """Refuses a parsed value if anything in it could not be stored."""
    if isinstance(value, str):
        if UNSTORABLE_CHARACTER.search(value):
            raise make_invalid_error(
                [make_fault(path, "holds a NUL or a lone surrogate, which is not text. Remove it")]
            )
    elif isinstance(value, dict):
        _check_children(value.items(), path, field_count=len(value))
    elif isinstance(value, list):
        _check_children(enumerate(value), path, field_count=0)
    # The comparison is negated so that NaN fails it.
    elif isinstance(value, int | float) and not abs(value) < _NUMBER_LIMIT:
        raise make_invalid_error([make_fault(path, "must be a finite number of at most 18 digits")])


def _check_children(
    children: Iterable[tuple[str | int, object]], path: tuple[str | int, ...], field_count: int
) -> None:
    """Checks the fields of an object or the items of a list, each of which comes with its key or its index."""
    if len(path) >= _MAX_DEPTH:
        raise make_invalid_error([make_fault(path[:1], _TOO_DEEP)])
    if field_count > _MAX_FIELDS:
        raise make_invalid_error([make_fault(path, f"has more than {_MAX_FIELDS:,} fields")])
    # An export has millions of values, so the commonest keys and values are passed without a call.
    for key, child in children:
        if isinstance(key, str) and not key.isidentifier():
            _check_value(key, (*path, key))
        if child is None or (isinstance(child, int) and abs(child) < _NUMBER_LIMIT):
            continue
        _check_value(child, (*path, key))


def _make_body_error(detail: str) -> InvalidRequest:
    """Makes the error for a fault in the document as a whole."""
    return make_invalid_error([make_fault((), detail)])
