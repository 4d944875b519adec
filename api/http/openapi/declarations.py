"""Holds what a route declares for OpenAPI, besides what FastAPI reads from its signature.

The constants go in a route's `openapi_extra`. Their `x-` keys are read by `GatedRoute` and by `operations.py`, and are
not published.
"""

from typing import Any

JsonObject = dict[str, Any]
"""Any part of an OpenAPI document, such as an operation, a response or a schema."""
Responses = dict[int | str, JsonObject]

STRICT_QUERY = {"x-strict-query": True}
"""The route refuses a query parameter that it does not know. A command does so anyway, and a list should."""
LENIENT_QUERY = {"x-strict-query": False}
"""The route ignores a query parameter that it does not know, although it is a command."""
CACHED = {"x-etag": "content"}
"""The response is the same for everyone: it gets an `ETag`, and caches may keep it."""
CACHED_LIST = {**CACHED, **STRICT_QUERY}
"""The route is a list whose response is the same for everyone."""
VERSIONED = {"x-etag": "version"}
"""The response's `ETag` is the game's version."""
REVALIDATED = {"x-etag": "version-or-304"}
"""The response's `ETag` is the game's version, and the route honours `If-None-Match`."""


def declare_json(shape: type, status: int = 200) -> Responses:
    """Declares that a route responds with this class as JSON."""
    return {str(status): {"content": {"application/json": {"schema": shape}}}}


def declare_json_union(*shapes: type) -> Responses:
    """Declares that a route responds with one of these classes as JSON."""
    return {"200": {"content": {"application/json": {"schema": {"anyOf": list(shapes)}}}}}


def declare_text(*media_types: str) -> Responses:
    """Declares that a route responds with text of one of these media types."""
    content = {media_type: {"schema": {"type": "string"}} for media_type in media_types}
    return {"200": {"description": "The text.", "content": content}}


def declare_problems(*statuses: int) -> JsonObject:
    """Declares errors beyond those that follow from the route's method, path and level."""
    return {"x-problems": list(statuses)}


def declare_parameter(location: str, name: str, description: str) -> JsonObject:
    """Declares an optional text parameter that is not in the route's signature."""
    return {"in": location, "name": name, "description": description, "required": False, "schema": {"type": "string"}}


def declare_header(description: str, *, required: bool = True, value_type: str = "string") -> JsonObject:
    """Declares a header of a response."""
    return {"description": description, "required": required, "schema": {"type": value_type}}


def make_schema_ref(name: str) -> dict[str, str]:
    """Returns a reference to the schema of this name."""
    return {"$ref": f"#/components/schemas/{name}"}


def get_ref_name(part: JsonObject) -> str:
    """Returns the name of the component that this part refers to, or an empty string if it is not a reference."""
    reference: str = part.get("$ref", "")
    return reference.rpartition("/")[2]


def replace_classes_with_refs(part: object, shapes: list[type]) -> object:
    """Copies a part of an operation with a reference in place of each class, and appends those classes to `shapes`.

    Routes name their responses' classes in this way because, as `response_model`s, they would add seconds to a start.
    """
    if isinstance(part, type):
        shapes.append(part)
        return make_schema_ref(part.__name__)
    if isinstance(part, dict):
        return {key: replace_classes_with_refs(value, shapes) for key, value in part.items()}
    if isinstance(part, list):
        return [replace_classes_with_refs(item, shapes) for item in part]
    return part
