"""Repairs the arguments of a tool call, which real hosts do not always send as the schema asks."""

from collections.abc import Mapping

from pydantic import BaseModel

from domain.core.errors import InvalidRequest
from schemas.requests.json_parsing import parse_json, refuse_tangled_request

_STRUCTURED_ARGUMENTS = ("inputs", "dice", "about")
_JSON_STARTS = ("{", "[", "n")
"""The first characters of an object, an array and `null`."""


def repair_arguments(arguments: Mapping[str, object], model: type[BaseModel]) -> dict[str, object]:
    """Returns the arguments as the host meant them.

    Some hosts send an object as a string of JSON, and some fill every optional argument with an empty value.
    """
    repaired = dict(arguments)
    for name, value in arguments.items():
        if name in _STRUCTURED_ARGUMENTS:
            repaired[name] = _parse_if_json(value)

    if "dice" in repaired:
        repaired["dice"] = _drop_empty_items(repaired["dice"])
    # In an edit, an empty input clears something.
    is_edit = str(repaired.get("action")).startswith("edit-")
    if "inputs" in repaired and not is_edit:
        repaired["inputs"] = _drop_empty_items(repaired["inputs"])

    for name, field in model.model_fields.items():
        if name in repaired and not field.is_required() and _is_placeholder(repaired[name]):
            del repaired[name]
    return repaired


def _parse_if_json(value: object) -> object:
    if not isinstance(value, str) or not value.strip().startswith(_JSON_STARTS):
        return value
    content = value.encode(errors="replace")
    try:
        refuse_tangled_request(content)
        return parse_json(content)
    except InvalidRequest:
        # It is refused later, by the argument's own name.
        return value


def _drop_empty_items(value: object) -> object:
    """Removes the nulls, empty strings and empty lists from an object. Here 0 is a number, and stays."""
    if not isinstance(value, dict):
        return value
    return {key: item for key, item in value.items() if item not in (None, "", [])}


def _is_placeholder(value: object) -> bool:
    """Says whether an optional argument is null, empty or 0. False is a real answer."""
    return value is not False and not value
