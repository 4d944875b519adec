"""What a route declares for OpenAPI, besides what FastAPI reads from its signature."""

from typing import Any

SHAPES: dict[str, type[Any]] = {}
"""The dataclasses that routes refer to. As `response_model`s they would add seconds to every start."""

CACHED = {"x-etag": "content"}
"""The answer is the same for everyone: it gets an `ETag`, and caches may keep it."""
VERSIONED = {"x-etag": "version"}
"""The answer's `ETag` is the game's version."""
REVALIDATED = {"x-etag": "version-or-304"}
"""The same, and the route answers `If-None-Match`."""


def schema_ref(shape: type[Any] | str) -> dict[str, str]:
    """A name is one of a game's own shapes, such as `{Noun}Log`."""
    if not isinstance(shape, str):
        SHAPES[shape.__name__] = shape
    return {"$ref": f"#/components/schemas/{shape if isinstance(shape, str) else shape.__name__}"}


def json_of(shape: type[Any] | str, status: int = 200) -> dict[int | str, dict[str, Any]]:
    return {str(status): {"content": {"application/json": {"schema": schema_ref(shape)}}}}


def json_of_either(*shapes: type[Any] | str) -> dict[int | str, dict[str, Any]]:
    return {"200": {"content": {"application/json": {"schema": {"anyOf": [schema_ref(each) for each in shapes]}}}}}


def text_of(*media_types: str) -> dict[int | str, dict[str, Any]]:
    content = {each: {"schema": {"type": "string"}} for each in media_types}
    return {"200": {"description": "The text.", "content": content}}


def problems(*statuses: int) -> dict[str, Any]:
    """Errors beyond those that follow from the route's method, path and level."""
    return {"x-problems": list(statuses)}


def parameter(place: str, name: str, description: str) -> dict[str, Any]:
    return {"in": place, "name": name, "description": description, "required": False, "schema": {"type": "string"}}


def header(description: str, *, required: bool = True, **schema: Any) -> dict[str, Any]:
    return {"description": description, "required": required, "schema": {"type": "string", **schema}}
