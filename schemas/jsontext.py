"""Parses the JSON that people and programs send, and refuses any that is unsafe to parse or to store."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from domain.core.errors import Fault, Malformed
from domain.core.wording import clip

UNSTORABLE_CHARACTER = re.compile("[\0\ud800-\udfff]")
"""Matches a NUL or a lone surrogate, neither of which a database can store as text."""
Path = Sequence[str | int]
"""The keys and indexes that lead to one value in a JSON document. An empty path stands for the whole of it."""

_MAX_FAULTS = 20
_FAULTS_IN_DETAIL = 3
_PLAIN_MESSAGES = {
    "missing": "is required",
    "model_attributes_type": "must be a JSON object",
    "model_type": "must be a JSON object",
    "dataclass_type": "must be a JSON object",
    "dict_type": "must be a JSON object",
    "tuple_type": "must be a list",
    "list_type": "must be a list",
    "int_type": "must be a whole number, without quotes",
    "bool_type": "must be true or false",
    "string_type": "must be text, in quotes",
    "unexpected_keyword_argument": "is not a field",
}
"""Replaces pydantic's message for these types of error."""


def fault_at(path: Path, detail: str) -> Fault:
    """Makes the fault for one field. `detail` is the rest of a sentence that begins with the field's name."""
    subject = "The body"
    if path:
        dotted_name = ".".join(_format_steps(path))
        subject = f"“{dotted_name}”"
    return Fault(pointer=make_pointer(path), detail=f"{subject} {detail}.")


def make_pointer(path: Path) -> str:
    """Writes a path as a JSON Pointer, such as `#/members/0`."""
    pointer = "#"
    for step in _format_steps(path):
        pointer += "/" + step.replace("~", "~0").replace("/", "~1")
    return pointer


def invalid(faults: Sequence[Fault], code: str = "invalid-request") -> Malformed:
    """Makes the error for a request with these faults. Its detail gives the first few."""
    detail = " ".join(fault.detail for fault in faults[:_FAULTS_IN_DETAIL])
    return Malformed(code, detail, faults[:_MAX_FAULTS])


def refuse_file(why: str, faults: Sequence[Fault], code: str = "invalid-request") -> Malformed:
    """Makes the error for a file with these faults. `why` is for whoever picked it, and knows nothing of its fields."""
    return Malformed(code, f"{why} {point_at(faults)}", faults[:_MAX_FAULTS])


def point_at(faults: Sequence[Fault]) -> str:
    """Describes the first few faults for a programmer, in one sentence each."""
    descriptions = []
    for fault in faults[:_FAULTS_IN_DETAIL]:
        first_sentence = fault.detail.partition(". ")[0].removesuffix(".")
        descriptions.append(f"At `{fault.pointer}`: {first_sentence}.")
    return " ".join(descriptions)


def faults_of(errors: Iterable[Mapping[str, Any]]) -> list[Fault]:
    """Converts the first of pydantic's errors to faults in plain words."""
    first_errors = list(islice(errors, _MAX_FAULTS))
    enclosing_paths = set()
    for error in first_errors:
        for depth in range(len(error["loc"])):
            enclosing_paths.add(error["loc"][:depth])

    faults = []
    for error in first_errors:
        # Pydantic also calls a list too short when it is only the items that are wrong.
        if error["type"] == "too_short" and error["loc"] in enclosing_paths:
            continue
        faults.append(fault_at(error["loc"], _reword_error(error)))
    return faults


def _format_steps(path: Path) -> list[str]:
    """Makes each step of a path safe to show, since the caller may have sent a key of any length or content."""
    return [clip(UNSTORABLE_CHARACTER.sub("\ufffd", str(step)), 100) for step in path]


def _reword_error(error: Mapping[str, Any]) -> str:
    """Turns one of pydantic's errors into the rest of a sentence that begins with the field's name."""
    is_null = "input" in error and error["input"] is None
    if is_null and error["type"].endswith(("_type", "literal_error")):
        options = error.get("ctx", {}).get("expected")
        if options:
            return f"is null, and needs a value: {options}. If it is optional, leave it out"
        return "is null, and needs a value. If it is optional, leave it out"
    if error["type"] in _PLAIN_MESSAGES:
        return _PLAIN_MESSAGES[error["type"]]
    message = error["msg"].removeprefix("Value error, ")
    return re.sub(r"^\w+ should ", "must ", message).replace(" after validation", "")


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


def parse_as(model: type[Model], raw: bytes) -> Model:
    """Parses a JSON object, and validates it as this model."""
    return validated(model, parse_object(raw))


def validated(model: type[Model], value: object, at: Path = ()) -> Model:
    """Validates parsed JSON as this model. `at` is where the value is in its document, for the errors to point at."""
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise invalid(faults_of({**details, "loc": (*at, *details["loc"])} for details in error.errors())) from None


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
    reason = error.msg
    if _is_truncated(error):
        reason = "it stops short, as if truncated"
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
            raise invalid([fault_at(path, "holds a NUL or a lone surrogate, which is not text. Remove it")])
    elif isinstance(value, dict):
        _check_children(value.items(), path, field_count=len(value))
    elif isinstance(value, list):
        _check_children(enumerate(value), path, field_count=0)
    # The comparison is negated so that NaN fails it.
    elif isinstance(value, int | float) and not abs(value) < _NUMBER_LIMIT:
        raise invalid([fault_at(path, "must be a finite number of at most 18 digits")])


def _check_children(
    children: Iterable[tuple[str | int, object]], path: tuple[str | int, ...], field_count: int
) -> None:
    """Checks the fields of an object or the items of a list, each of which comes with its key or its index."""
    if len(path) >= _MAX_DEPTH:
        raise invalid([fault_at(path[:1], _TOO_DEEP)])
    if field_count > _MAX_FIELDS:
        raise invalid([fault_at(path, f"has more than {_MAX_FIELDS:,} fields")])
    # An export has millions of values, so the commonest keys and values are passed without a call.
    for key, child in children:
        if isinstance(key, str) and not key.isidentifier():
            _check_value(key, (*path, key))
        if child is None or (isinstance(child, int) and abs(child) < _NUMBER_LIMIT):
            continue
        _check_value(child, (*path, key))


def _make_body_error(detail: str) -> Malformed:
    """Makes the error for a fault in the document as a whole."""
    return invalid([fault_at((), detail)])
