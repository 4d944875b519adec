"""What OpenAPI says of each operation beyond its body and its answer: credentials, headers and errors."""

from typing import Any

from api.http.openapi_parts import header, parameter, schema_ref
from api.http.problems import MEDIA_TYPE

_PROBLEMS = {
    401: "No credential, or an unknown one.",
    403: "The credential's role does not allow this.",
    404: "No such thing. Another game's credential gets this too.",
    408: "The body stalled.",
    409: "The rules refuse it, or the game is full. Nothing has changed.",
    412: "The game is not at the version in `If-Match`.",
    413: "The body is too large.",
    415: "The body's `Content-Type` is not one that this route reads.",
    422: "The request is malformed: `errors` points at each field. Nothing has changed.",
    429: "Too many requests, or too many bytes. Wait for `Retry-After`.",
    503: "The database is down, full or locked, or the server is busy. Try again after `Retry-After`.",
}
_NEEDS = {
    "creator": "Needs an API key if the server has any.",
    "key": "Needs an API key.",
    "reader": "Needs any of the game's tokens.",
    "listener": "Needs any token but a reader's.",
    "spectator": "Needs any token but a reader's.",
    "player": "Needs a player's or an owner's token.",
    "owner": "Needs an owner's token.",
}
_ACTOR = parameter("header", "Actor-Label", "With an API key, which of its users acted, as percent-encoded UTF-8.")
_ACT_AS = parameter("header", "Act-As", "With an API key, a seat's percent-encoded `external_id`.")
_IF_NONE_MATCH = parameter("header", "If-None-Match", "The `ETag` of a copy that you hold.")
_TOKEN = parameter(
    "query", "token", "A spectator's token, or for the journal a reader's, for a client that cannot send headers."
)
_VERSION = {"ETag": header('The game\'s version, such as `"7"`, for `If-Match`.')}
_REPLAYED = {"Idempotent-Replayed": header("`true` if this repeats an earlier answer.", required=False)}
_LOCATION = {"Location": header("The new game's path.")}
_TAG = {"ETag": header("For `If-None-Match`.")}


def finish_operation(method: str, path: str, operation: dict[str, Any], schemas: dict[str, Any]) -> None:
    level, responses = operation.pop("x-level"), operation["responses"]
    responses.pop("422", None)
    for response in responses.values():
        _describe_answer(response, schemas)
    _add_headers(operation, level)
    for status in sorted({*_statuses(method, path, operation, level), *operation.pop("x-problems", ())}):
        responses[str(status)] = _problem_response(status)
    operation["security"] = [{"bearer": []}, *([{}] if level == "creator" else [])] if level in _NEEDS else []
    said = operation.get("description") or f"{operation['summary']}."
    operation["description"] = f"{said}\n\n{_NEEDS.get(level, '')}".strip()
    _describe_body(operation.get("requestBody", {}), schemas)


def share_parts(document: dict[str, Any]) -> None:
    """Errors and headers are the same everywhere, so each is given once and referred to."""

    def shared(group: str, name: str, part: dict[str, Any]) -> dict[str, Any]:
        is_same = document["components"].setdefault(group, {}).setdefault(name, part) == part
        return {"$ref": f"#/components/{group}/{name}"} if is_same else part

    for operation in (each for operations in document["paths"].values() for each in operations.values()):
        operation["parameters"] = [
            shared("parameters", each["name"], each) if each["in"] == "header" else each
            for each in operation["parameters"]
        ]
        for status, response in operation["responses"].items():
            if status >= "400":
                operation["responses"][status] = shared("responses", f"Problem{status}", response)


def _json_schema(holder: dict[str, Any], schemas: dict[str, Any]) -> dict[str, Any]:
    reference = holder.get("content", {}).get("application/json", {}).get("schema", {}).get("$ref", "")
    schema: dict[str, Any] = schemas.get(reference.rpartition("/")[2], {})
    return schema


def _describe_answer(response: dict[str, Any], schemas: dict[str, Any]) -> None:
    if response["description"] == "Successful Response":
        response["description"] = _json_schema(response, schemas).get("description", "Done.").partition("\n")[0]


def _describe_body(body: dict[str, Any], schemas: dict[str, Any]) -> None:
    if schema := _json_schema(body, schemas):
        body["required"] = bool(schema.get("required"))
        if "examples" in schema:
            body["content"]["application/json"]["examples"] = {"example": {"value": schema["examples"][0]}}


def _takes(operation: dict[str, Any], name: str) -> bool:
    return any(each["name"] == name for each in operation["parameters"])


def _add_headers(operation: dict[str, Any], level: str) -> None:
    parameters, responses = operation.setdefault("parameters", []), operation["responses"]
    etag = operation.pop("x-etag", None)
    if etag:
        responses["200"]["headers"] = _TAG if etag == "content" else _VERSION
    if etag in ("content", "version-or-304"):
        parameters.append(_IF_NONE_MATCH)
        responses["304"] = {"description": "Your copy is current.", "headers": responses["200"]["headers"]}
    if level in ("reader", "listener", "spectator", "player", "owner"):
        parameters.append(_ACT_AS)
    if _takes(operation, "Idempotency-Key"):
        parameters.append(_ACTOR)
        responses["200"]["headers"] = _VERSION | _REPLAYED
    if level == "creator":
        parameters.append(_ACTOR)
        responses["201"]["headers"] = _VERSION | _LOCATION
    if level in ("reader", "listener"):
        parameters.append(_TOKEN)
    for each in parameters:
        _never_null(each)
        for repeated in ("title", "description"):
            each["schema"].pop(repeated, None)
    parameters.sort(key=lambda each: (each["in"] != "path", each["name"] != "id"))


def _never_null(parameter: dict[str, Any]) -> None:
    """A header is sent or it is not. Client generators balk at one that may be null."""
    if parameter["in"] == "header" and parameter["schema"].get("anyOf", [{}])[0].get("type") == "string":
        parameter["schema"] = parameter["schema"]["anyOf"][0]


def _statuses(method: str, path: str, operation: dict[str, Any], level: str) -> set[int]:
    guarded = level in _NEEDS
    return {
        *((401, 403, 503) if guarded else ()),
        *((422, 429) if level != "unlimited" else ()),
        *((404,) if "{" in path else ()),
        *((409,) if guarded and method != "get" else ()),
        *((412,) if _takes(operation, "If-Match") else ()),
        *((408, 413, 415) if method in ("post", "put", "patch") else ()),
    }


def _problem_response(status: int) -> dict[str, Any]:
    response: dict[str, Any] = {
        "description": _PROBLEMS[status],
        "content": {MEDIA_TYPE: {"schema": schema_ref("Problem")}},
    }
    if status in (429, 503):
        response["headers"] = {"Retry-After": header("Seconds to wait.", type="integer")}
    return response
