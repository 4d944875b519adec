"""Says in plain words what is wrong with a request or a file, and points to the field at fault."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from domain.core.chance.tables import SLUG
from domain.core.errors import Fault, InvalidRequest
from domain.core.text.wording import clip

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
    "int_parsing": "must be a whole number",
    "int_parsing_size": "has too many digits",
    "int_from_float": "must be a whole number",
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
    "string_type": "must be text, in quotes",
    "unexpected_keyword_argument": "is not a field",
}
"""Replaces pydantic's message for these types of error."""


def make_fault(path: Path, detail: str) -> Fault:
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


def make_invalid_error(faults: Sequence[Fault], code: str = "invalid-request") -> InvalidRequest:
    """Makes the error for a request with these faults. Its detail gives the first few."""
    detail = " ".join(fault.detail for fault in faults[:_FAULTS_IN_DETAIL])
    return InvalidRequest(code, detail, faults[:_MAX_FAULTS])


def refuse_file(why: str, faults: Sequence[Fault], code: str = "invalid-request") -> InvalidRequest:
    """Makes the error for a file with these faults. `why` is for whoever picked it, and knows nothing of its fields."""
    return InvalidRequest(code, f"{why} {describe_faults(faults)}", faults[:_MAX_FAULTS])


def describe_faults(faults: Sequence[Fault]) -> str:
    """Describes the first few faults for a programmer, in one sentence each."""
    descriptions = []
    for fault in faults[:_FAULTS_IN_DETAIL]:
        first_sentence = fault.detail.partition(". ")[0].removesuffix(".")
        descriptions.append(f"At `{fault.pointer}`: {first_sentence}.")
    return " ".join(descriptions)


def convert_errors(errors: Iterable[Mapping[str, Any]]) -> list[Fault]:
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
        faults.append(make_fault(error["loc"], reword_error(error)))
    return faults


def reword_error(error: Mapping[str, Any]) -> str:
    """Turns one of pydantic's errors into the rest of a sentence that begins with the field's name."""
    is_null = "input" in error and error["input"] is None
    if is_null and error["type"].endswith(("_type", "literal_error")):
        options = error.get("ctx", {}).get("expected")
        if options:
            return f"is null, and needs a value: {options}. If it is optional, leave it out"
        return "is null, and needs a value. If it is optional, leave it out"
    if error["type"] in _PLAIN_MESSAGES:
        return _PLAIN_MESSAGES[error["type"]]
    if error["type"] == "greater_than_equal":
        return f"must be at least {error['ctx']['ge']}"
    if error["type"] == "less_than_equal":
        return f"must be at most {error['ctx']['le']}"
    if error["type"] == "string_too_short" and error["ctx"]["min_length"] == 1:
        return "must not be empty"
    if error["type"] == "string_pattern_mismatch" and error["ctx"]["pattern"] == SLUG:
        return "must be lower-case letters and digits, with single hyphens between words, such as night-weather"
    # Pydantic puts this prefix before the messages of our own validators.
    message = error["msg"].removeprefix("Value error, ")
    return re.sub(r"^\w+ should ", "must ", message).replace(" after validation", "")


def _format_steps(path: Path) -> list[str]:
    """Makes each step of a path safe to show, since the caller may have sent a key of any length or content."""
    return [clip(UNSTORABLE_CHARACTER.sub("\ufffd", str(step)), 100) for step in path]
