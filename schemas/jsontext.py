"""Reading JSON that people and programs send, and saying what is wrong with it."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from domain.core.errors import Fault, Malformed
from domain.core.wording import clip

DEEPEST = 32
_MOST_FAULTS = 20
_MOST_FIELDS = 1_000
"""In one object. The validator would report each unknown one, however many there were."""
_REQUEST_WEIGHT = 10_000
_BYTES_PER_WEIGHT = 3
"""The densest export has about three and a half, and `[{},{}]` has under one."""
_CHUNK = 65_536
_LARGEST = 10**18
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_LEFT_BY_A_CUT = {
    "Expecting value": r"t|tr|tru|f|fa|fal|fals|n|nu|nul|-",
    "Expecting ',' delimiter": r"(?<=\d)(\.|[eE][+-]?)",
    "Invalid \\uXXXX escape": r"\\?u[0-9a-fA-F]{0,4}",
}
_TOO_DEEP = f"is nested more than {DEEPEST} levels deep"
_PLAINER = {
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

Path = Sequence[str | int]
Model = TypeVar("Model", bound=BaseModel)


def parse_object(raw: bytes) -> dict[str, Any]:
    document = parse_json(raw)
    if not isinstance(document, dict):
        raise invalid([fault_at((), "must be a JSON object, such as {}")])
    return document


def parse_json(raw: bytes) -> Any:
    refuse_tangled_file(raw)
    try:
        document = json.loads(raw)
    except RecursionError:
        raise invalid([fault_at((), _TOO_DEEP)]) from None
    except json.JSONDecodeError as error:
        why = "it stops short, as if truncated" if _stops_short(error) else error.msg
        raise invalid(
            [fault_at((), f"is not valid JSON at line {error.lineno}, column {error.colno}: {why}")]
        ) from None
    except UnicodeDecodeError as error:
        raise invalid(
            [fault_at((), f"is not UTF-8 at byte {error.start}: it is truncated, or needs saving as UTF-8")]
        ) from None
    except ValueError:
        raise invalid([fault_at((), "holds a number with too many digits")]) from None
    _check(document, ())
    return document


def refuse_tangled_file(raw: bytes) -> None:
    """Refuses JSON that is little but brackets and commas, which would take thirty times its size to parse."""
    _refuse_heavier(raw, _REQUEST_WEIGHT + len(raw) // _BYTES_PER_WEIGHT)


def refuse_tangled_request(raw: bytes) -> None:
    """A request is parsed while every game waits, so it may hold far less than a file of its size."""
    _refuse_heavier(raw, _REQUEST_WEIGHT)


def parse_as(model: type[Model], raw: bytes) -> Model:
    return validated(model, parse_object(raw))


def validated(model: type[Model], value: Any, at: Path = ()) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise invalid(faults_of({**each, "loc": (*at, *each["loc"])} for each in error.errors())) from None


def fault_at(path: Path, detail: str) -> Fault:
    subject = f"“{'.'.join(_show_steps(path))}”" if path else "The body"
    return Fault(make_pointer(path), f"{subject} {detail}.")


def make_pointer(path: Path) -> str:
    return "#" + "".join("/" + step.replace("~", "~0").replace("/", "~1") for step in _show_steps(path))


def _show_steps(path: Path) -> list[str]:
    return [clip(_UNSTORABLE.sub("\ufffd", str(step)), 100) for step in path]


def point_at(faults: Sequence[Fault]) -> str:
    """Tells a programmer of the first few faults, in one sentence each."""
    told = [f"At `{fault.pointer}`: {fault.detail.partition('. ')[0].removesuffix('.')}." for fault in faults[:3]]
    return " ".join(told)


def refuse_file(why: str, faults: Sequence[Fault], code: str = "invalid-request") -> Malformed:
    """`why` is for the person who picked the file, and knows nothing of its fields."""
    return Malformed(code, f"{why} {point_at(faults)}", faults[:_MOST_FAULTS])


def invalid(faults: Sequence[Fault], code: str = "invalid-request") -> Malformed:
    return Malformed(code, " ".join(fault.detail for fault in faults[:3]), faults[:_MOST_FAULTS])


def faults_of(errors: Iterable[Mapping[str, Any]]) -> list[Fault]:
    """Pydantic's errors in plain words. It also calls a list too short when it is only the items that are wrong."""
    first = list(islice(errors, _MOST_FAULTS))
    holders = {error["loc"][:depth] for error in first for depth in range(len(error["loc"]))}
    real = [error for error in first if not (error["type"] == "too_short" and error["loc"] in holders)]
    return [fault_at(error["loc"], _plainly(error)) for error in real]


def _refuse_heavier(raw: bytes, most: int) -> None:
    if _weigh(raw) <= most:
        return
    weight = 0
    for part in _outside_strings(raw):
        weight += _weigh(part)
        if weight > most:
            raise invalid([fault_at((), f"holds too many lists, objects and values, or {_TOO_DEEP}")])


def _weigh(raw: bytes) -> int:
    """Estimates the cost of parsing, in which a list or an object is worth three other values."""
    return raw.count(b",") + 3 * (raw.count(b"[") + raw.count(b"{"))


def _outside_strings(raw: bytes) -> Iterator[bytes]:
    """Yields the JSON without its strings, a chunk at a time."""
    encoding = json.detect_encoding(raw)
    if not encoding.startswith("utf-8"):
        raw = raw.decode(encoding, "replace").encode()
    unescaped = raw.replace(rb"\\", b"").replace(rb"\"", b"")
    quotes = 0
    for start in range(0, len(unescaped), _CHUNK):
        pieces = unescaped[start : start + _CHUNK].split(b'"')
        yield b"".join(pieces[quotes % 2 :: 2])
        quotes += len(pieces) - 1


def _stops_short(error: json.JSONDecodeError) -> bool:
    if error.msg == "Extra data" or not error.doc.lstrip().startswith("{"):
        return False
    half_a_value = re.compile(rf"({_LEFT_BY_A_CUT.get(error.msg, '')})?\s*")
    return error.msg.startswith("Unterminated") or bool(half_a_value.fullmatch(error.doc, error.pos))


def _plainly(error: Mapping[str, Any]) -> str:
    if error.get("input", "") is None and error["type"].endswith(("_type", "literal_error")):
        options = error.get("ctx", {}).get("expected")
        return f"is null, and needs a value{f': {options}' if options else ''}. If it is optional, leave it out"
    message = _PLAINER.get(error["type"]) or error["msg"].removeprefix("Value error, ")
    return re.sub(r"^\w+ should ", "must ", message).replace(" after validation", "")


def _check(value: Any, path: tuple[str | int, ...]) -> None:
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise invalid([fault_at(path, "holds a NUL or a lone surrogate, which is not text. Remove it")])
    elif isinstance(value, dict | list):
        if len(path) >= DEEPEST:
            raise invalid([fault_at(path[:1], _TOO_DEEP)])
        if isinstance(value, dict) and len(value) > _MOST_FIELDS:
            raise invalid([fault_at(path, f"has more than {_MOST_FIELDS:,} fields")])
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and not key.isidentifier():
                _check(key, (*path, key))
            if item is not None and not (isinstance(item, int) and abs(item) < _LARGEST):
                _check(item, (*path, key))
    elif isinstance(value, int | float) and not abs(value) < _LARGEST:
        raise invalid([fault_at(path, "must be a finite number of at most 18 digits")])
