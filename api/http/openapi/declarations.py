"""Holds what a route declares for OpenAPI, besides its `response_model` and what FastAPI reads from its signature.

The constants go in a route's `openapi_extra`. `GatedRoute` reads their `x-` keys, which are not published.
"""

from collections.abc import Iterable
from typing import Any

JsonObject = dict[str, Any]
"""Any part of an OpenAPI document, such as an operation, a response or a schema."""
Responses = dict[int | str, JsonObject]

PROBLEM_MEDIA_TYPE = "application/problem+json"
CONFLICT_CODES = "x-codes"
"""A 409 response lists under this key the codes that its description names. The key is not published."""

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
MAY_BE_MINIMAL = {"x-minimal": True}
"""The route honours `Prefer: return=minimal`."""
CONDITIONAL = {"x-conditional": True}
"""The route honours `If-Match`."""
REPEATABLE = {**CONDITIONAL, "x-repeatable": True}
"""The route honours `Idempotency-Key` too."""
COMMAND = {**REPEATABLE, **MAY_BE_MINIMAL}
"""The route runs a command, and answers with its entry and the game."""

_PROBLEM_DESCRIPTIONS = {
    401: "The request has no token or API key, or one that is not known. The code is `unauthorized`.",
    403: (
        "The caller may not do this. The code is `forbidden` if their role or their web page is not allowed, "
        "`house-rule` if the game's own rules forbid it, and `no-seat` if `Act-As` names nobody."
    ),
    404: "There is no such thing, or it belongs to a game in which you have no seat. The code is `not-found`.",
    408: "The body stopped arriving. The code is `too-slow`.",
    412: "The game is no longer at the version in `If-Match`, so read it again. The code is `stale-version`.",
    413: "The body is too large. The code is `too-large`.",
    415: "This operation does not read that `Content-Type`. The code is `unsupported-media-type`.",
    422: (
        "The request is malformed, and `errors` points at each faulty field. The code is `invalid-request`, or else "
        "`dice-count`, `idempotency-key-reused` or, for an import, `invalid-export` or `newer-format`."
    ),
    429: "You have sent too many requests or bytes, so wait for `Retry-After`. The code is `rate-limited`.",
    503: "The database or the server is busy or down, so retry after `Retry-After`. The code is `unavailable`.",
}


def declare_text(*media_types: str, description: str) -> Responses:
    """Declares that a route responds with text of one of these media types. Its `response_class` must be `Response`."""
    content = {media_type: {"schema": {"type": "string"}} for media_type in media_types}
    return {200: {"description": description, "content": content}}


def declare_problems(*statuses: int) -> Responses:
    """Declares errors. A route need not declare those that follow from its method, its path and who may call it."""
    responses: Responses = {}
    for status in statuses:
        responses[status] = describe_problem(_PROBLEM_DESCRIPTIONS[status])
        if status in (429, 503):
            retry_after = declare_header("Wait for this many seconds before you retry.", value_type="integer")
            responses[status]["headers"] = {"Retry-After": retry_after}
    return responses


def declare_conflicts(codes: Iterable[str]) -> Responses:
    """Declares the codes with which a route can answer 409. The first should be the one that callers meet most."""
    codes = list(dict.fromkeys(codes))
    if not codes:
        return {}
    quoted_codes = ", ".join(f"`{code}`" for code in codes)
    response = describe_problem(f"That cannot be done now, and nothing has changed. The codes are: {quoted_codes}.")
    return {409: {**response, CONFLICT_CODES: codes}}


def describe_problem(description: str) -> JsonObject:
    """Returns a response whose body is a problem document."""
    return {"description": description, "content": {PROBLEM_MEDIA_TYPE: {"schema": make_schema_ref("Problem")}}}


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


def is_error_status(status: str) -> bool:
    """Says whether a key of an operation's `responses` is 400 or above."""
    return status >= "400"
