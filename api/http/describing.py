"""What OpenAPI says of each operation beyond its body and its answer: credentials, headers and errors."""

from collections.abc import Mapping
from typing import Any, Literal

from api.http.calls import KEY_LENGTH
from api.http.gate import Needs
from api.http.problems import MEDIA_TYPE

ETagOf = Literal["content", "version"]
"""What a read's `ETag` stands for: a fixed answer that caches may keep, or the game's version."""

_PROBLEMS = {
    401: "No credential, or an unknown one.",
    403: "The credential's role does not allow this.",
    404: "No such thing. Another game's credential gets this too.",
    409: "The rules refuse it, or the game is full. Nothing has changed.",
    412: "The game is not at the version in `If-Match`.",
    413: "The body is too large.",
    415: "The body's `Content-Type` is not one that this route reads.",
    422: "The request is malformed: `errors` points at each field. Nothing has changed.",
    429: "Too many requests. Wait for `Retry-After`.",
    503: "The database is down, full or locked. Try again after `Retry-After`.",
}
_ROLES = {
    "founder": "Needs an API key if the server has any.",
    "key": "Needs an API key.",
    "listener": "Needs any of the game's tokens.",
    "spectator": "Needs any of the game's tokens.",
    "player": "Needs a player's or an owner's token.",
    "owner": "Needs an owner's token.",
}


def schema_ref(name: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{name}"}


def parameter(place: str, name: str, description: str, **schema: Any) -> dict[str, Any]:
    required = place == "path"
    return {
        "in": place,
        "name": name,
        "description": description,
        "required": required,
        "schema": {"type": "string", **schema},
    }


def header(description: str, *, required: bool = True, **schema: Any) -> dict[str, Any]:
    return {"description": description, "required": required, "schema": {"type": "string", **schema}}


def problem_response(status: int) -> dict[str, Any]:
    response: dict[str, Any] = {
        "description": _PROBLEMS[status],
        "content": {MEDIA_TYPE: {"schema": schema_ref("Problem")}},
    }
    if status in (429, 503):
        response["headers"] = {"Retry-After": header("Seconds to wait.", type="integer")}
    return response


_GAME_ID = parameter("path", "id", "The game's id.")
_RETRY = parameter(
    "header",
    "Idempotency-Key",
    "A repeat with the same key rolls nothing, and answers with the first entry and `Idempotent-Replayed: true`.",
    minLength=1,
    maxLength=KEY_LENGTH,
)
IF_MATCH = parameter("header", "If-Match", 'Only if the game is still at this version, such as `"7"`.')
_ACTOR = parameter("header", "Actor-Label", "With an API key, which of its users acted, as percent-encoded UTF-8.")


def operation_extras(
    method: str, path: str, needs: Needs, *, command: bool, etag: ETagOf | None, extra: Mapping[str, Any]
) -> dict[str, Any]:
    in_a_game, guarded = "{id}" in path, needs not in ("nothing", "anyone")
    parameters = [*([_GAME_ID] if in_a_game else []), *([_RETRY, IF_MATCH] if command else [])]
    parameters += [_ACTOR] if command or needs == "founder" else []
    statuses = {
        *((401, 403, 503) if guarded else ()),
        *((422, 429) if needs != "nothing" else ()),
        *((404,) if "{" in path else ()),
        *((409,) if guarded and method != "GET" else ()),
        *((412,) if command else ()),
        *((413, 415) if method in ("POST", "PUT", "PATCH") else ()),
        *extra.get("problems", ()),
    }
    optional: list[dict[str, Any]] = [{}] if needs == "founder" else []
    return {
        **{name: value for name, value in extra.items() if name != "problems"},
        **({"x-access": _ROLES[needs]} if guarded else {}),
        "x-etag": etag,
        "x-problems": sorted(statuses),
        "security": [{"bearer": []}, *optional] if guarded else [],
        "parameters": [*parameters, *extra.get("parameters", ())],
    }
