"""What a route declares for OpenAPI, besides what FastAPI reads from its signature."""

from typing import Any

Responses = dict[int | str, dict[str, Any]]

STRICT_QUERY = {"x-strict-query": True}
"""The route refuses a query parameter that it does not know. A command does so anyway, and a list should."""
LENIENT_QUERY = {"x-strict-query": False}
"""The route ignores a query parameter that it does not know, although it is a command."""
CACHED = {"x-etag": "content"}
"""The answer is the same for everyone: it gets an `ETag`, and caches may keep it."""
CACHED_LIST = {**CACHED, **STRICT_QUERY}
"""The route is a list whose answer is the same for everyone."""
VERSIONED = {"x-etag": "version"}
"""The answer's `ETag` is the game's version."""
REVALIDATED = {"x-etag": "version-or-304"}
"""The same, and the route answers `If-None-Match`."""


def schema_ref(name: str) -> dict[str, str]:
    """Returns a reference to the schema of this name."""
    return {"$ref": f"#/components/schemas/{name}"}


def refer_to_shapes(part: Any, shapes: list[type]) -> Any:
    """Copies a part of an operation with a reference in place of each class, and appends those classes to `shapes`.

    Routes name their answers' classes in this way because, as `response_model`s, they would add seconds to every start.
    """
    if isinstance(part, type):
        shapes.append(part)
        return schema_ref(part.__name__)
    if isinstance(part, dict):
        return {key: refer_to_shapes(value, shapes) for key, value in part.items()}
    if isinstance(part, list):
        return [refer_to_shapes(item, shapes) for item in part]
    return part


def json_of(shape: type, status: int = 200) -> Responses:
    """Declares that a route answers with this class as JSON."""
    return {str(status): {"content": {"application/json": {"schema": shape}}}}


def json_of_either(*shapes: type) -> Responses:
    """Declares that a route answers with one of these classes as JSON."""
    return {"200": {"content": {"application/json": {"schema": {"anyOf": list(shapes)}}}}}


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
