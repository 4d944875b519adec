"""A tool's arguments, as real hosts send them."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from schemas.jsontext import parse_json, refuse_tangled_request

_STRUCTURED = ("inputs", "dice", "about")


def as_meant(arguments: Mapping[str, Any], model: type[BaseModel]) -> dict[str, Any]:
    """Some hosts send an object as a string of JSON, and some fill every optional argument with an empty value."""
    parsed = {name: _parsed(value) if name in _STRUCTURED else value for name, value in arguments.items()}
    for name in ("dice", *(() if str(parsed.get("action")).startswith("edit-") else ("inputs",))):
        if isinstance(parts := parsed.get(name), dict):
            # In an edit, an empty input clears something. Elsewhere 0 is still a number.
            parsed[name] = {key: part for key, part in parts.items() if part not in (None, "", [])}
    optional = {name for name, field in model.model_fields.items() if not field.is_required()}
    return {name: value for name, value in parsed.items() if not (name in optional and _is_empty(value))}


def _parsed(value: Any) -> Any:
    if not (isinstance(value, str) and value.strip()[:1] in ("{", "[", "n")):
        return value
    raw = value.encode(errors="replace")
    refuse_tangled_request(raw)
    return parse_json(raw)


def _is_empty(value: Any) -> bool:
    return value is not False and not value
