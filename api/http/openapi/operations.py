"""Adds to each operation what FastAPI cannot tell from its route: credentials, headers and errors."""

from api.http.openapi.declarations import (
    JsonObject,
    declare_header,
    declare_parameter,
    get_ref_name,
    make_schema_ref,
)
from api.http.problems import PROBLEM_MEDIA_TYPE
from api.http.routing import LEVELS_WITH_QUERY_TOKEN

_PROBLEM_DESCRIPTIONS = {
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
_CREDENTIAL_BY_LEVEL = {
    "creator": "Needs an API key if the server has any.",
    "key": "Needs an API key.",
    "reader": "Needs any of the game's tokens.",
    "listener": "Needs any token but a reader's.",
    "spectator": "Needs any token but a reader's.",
    "player": "Needs a player's or an owner's token.",
    "owner": "Needs an owner's token.",
}
"""A level that is not here needs no credential."""
_LEVELS_INSIDE_A_GAME = ("reader", "listener", "spectator", "player", "owner")

_ACTOR_LABEL = declare_parameter(
    "header", "Actor-Label", "With an API key, which of its users acted, as percent-encoded UTF-8."
)
_ACT_AS = declare_parameter("header", "Act-As", "With an API key, a seat's percent-encoded `external_id`.")
_IF_NONE_MATCH = declare_parameter("header", "If-None-Match", "The `ETag` of a copy that you hold.")
_QUERY_TOKEN = declare_parameter(
    "query", "token", "A spectator's token, or for the journal a reader's, for a client that cannot send headers."
)

_VERSION_ETAG = declare_header('The game\'s version, such as `"7"`, for `If-Match`.')
_CONTENT_ETAG = declare_header("For `If-None-Match`.")
_REPLAYED = declare_header("`true` if this repeats an earlier answer.", required=False)
_LOCATION = declare_header("The new game's path.")


def complete_operation(method: str, path: str, operation: JsonObject, schemas: JsonObject) -> None:
    """Completes an operation in place, and removes the `x-` keys that its route declared."""
    level = operation.pop("x-level")
    operation.setdefault("parameters", [])
    responses = operation["responses"]
    # This is FastAPI's own format for a validation error, which is never sent.
    responses.pop("422", None)
    for response in responses.values():
        _describe_response(response, schemas)
    _add_etag(operation)
    _add_caller_headers(operation, level)
    _tidy_parameters(operation["parameters"])
    statuses = _infer_error_statuses(method, path, operation, level)
    statuses.update(operation.pop("x-problems", ()))
    for status in sorted(statuses):
        responses[str(status)] = _describe_problem(status)
    operation["security"] = _list_security_options(level)
    operation["description"] = _write_description(operation, level)
    _describe_request_body(operation.get("requestBody", {}), schemas)


def move_shared_parts_to_components(document: JsonObject) -> None:
    """Replaces the headers and errors of every operation with references, since they are the same everywhere."""
    for operations in document["paths"].values():
        for operation in operations.values():
            _share_parts(operation, document["components"])


def is_error_status(status: str) -> bool:
    """Says whether a key of an operation's `responses` is 400 or above."""
    return status >= "400"


def _share_parts(operation: JsonObject, components: JsonObject) -> None:
    parameters = operation["parameters"]
    for index, parameter in enumerate(parameters):
        if parameter["in"] == "header":
            parameters[index] = _share_part(components, "parameters", parameter["name"], parameter)
    responses = operation["responses"]
    for status, response in responses.items():
        if is_error_status(status):
            responses[status] = _share_part(components, "responses", f"Problem{status}", response)


def _share_part(components: JsonObject, section: str, name: str, part: JsonObject) -> JsonObject:
    """Stores a part as a component and returns a reference. If another has taken the name, it returns the part."""
    parts_by_name = components.setdefault(section, {})
    stored_part = parts_by_name.setdefault(name, part)
    if stored_part != part:
        return part
    return {"$ref": f"#/components/{section}/{name}"}


def _find_json_schema(body_or_response: JsonObject, schemas: JsonObject) -> JsonObject:
    """Returns the named schema of a body's or a response's JSON, or an empty one if it has none."""
    json_content = body_or_response.get("content", {}).get("application/json", {})
    name = get_ref_name(json_content.get("schema", {}))
    schema: JsonObject = schemas.get(name, {})
    return schema


def _describe_response(response: JsonObject, schemas: JsonObject) -> None:
    """Replaces FastAPI's default description with the first line of the schema's."""
    if response["description"] == "Successful Response":
        description = _find_json_schema(response, schemas).get("description", "Done.")
        response["description"] = description.partition("\n")[0]


def _describe_request_body(body: JsonObject, schemas: JsonObject) -> None:
    """Marks a body as optional if all of its fields are, and gives it the first example of its schema."""
    schema = _find_json_schema(body, schemas)
    if not schema:
        return
    body["required"] = bool(schema.get("required"))
    if "examples" in schema:
        body["content"]["application/json"]["examples"] = {"example": {"value": schema["examples"][0]}}


def _write_description(operation: JsonObject, level: str) -> str:
    """Returns the route's docstring, or else its summary, followed by the credential that it needs."""
    description = operation.get("description")
    if not description:
        description = f"{operation['summary']}."
    credential = _CREDENTIAL_BY_LEVEL.get(level, "")
    return f"{description}\n\n{credential}".strip()


def _list_security_options(level: str) -> list[JsonObject]:
    if level not in _CREDENTIAL_BY_LEVEL:
        return []
    if level == "creator":
        # The empty object says that the credential may be left out.
        return [{"bearer": []}, {}]
    return [{"bearer": []}]


def _has_parameter(operation: JsonObject, name: str) -> bool:
    return any(parameter["name"] == name for parameter in operation["parameters"])


def _add_etag(operation: JsonObject) -> None:
    """Adds the `ETag` that the route declared, with `If-None-Match` and a 304 if the route honours that."""
    etag_kind = operation.pop("x-etag", None)
    if etag_kind is None:
        return
    headers = {"ETag": _VERSION_ETAG}
    if etag_kind == "content":
        headers = {"ETag": _CONTENT_ETAG}
    operation["responses"]["200"]["headers"] = headers
    if etag_kind in ("content", "version-or-304"):
        operation["parameters"].append(_IF_NONE_MATCH)
        operation["responses"]["304"] = {"description": "Your copy is current.", "headers": headers}


def _add_caller_headers(operation: JsonObject, level: str) -> None:
    """Adds the parameters that the gate reads, and the headers of the response to a command or to a new game."""
    parameters = operation["parameters"]
    responses = operation["responses"]
    if level in _LEVELS_INSIDE_A_GAME:
        parameters.append(_ACT_AS)
    if _has_parameter(operation, "Idempotency-Key"):
        parameters.append(_ACTOR_LABEL)
        responses["200"]["headers"] = {"ETag": _VERSION_ETAG, "Idempotent-Replayed": _REPLAYED}
    if level == "creator":
        parameters.append(_ACTOR_LABEL)
        responses["201"]["headers"] = {"ETag": _VERSION_ETAG, "Location": _LOCATION}
    if level in LEVELS_WITH_QUERY_TOKEN:
        parameters.append(_QUERY_TOKEN)


def _tidy_parameters(parameters: list[JsonObject]) -> None:
    """Removes what each parameter's schema repeats, and puts the path's parameters first, starting with `id`."""
    for parameter in parameters:
        if parameter["in"] == "header":
            parameter["schema"] = _remove_null_option(parameter["schema"])
        parameter["schema"].pop("title", None)
        parameter["schema"].pop("description", None)
    parameters.sort(key=lambda parameter: (parameter["in"] != "path", parameter["name"] != "id"))


def _remove_null_option(schema: JsonObject) -> JsonObject:
    """Turns "a string or null" into "a string". Client generators reject a header that may be null."""
    options: list[JsonObject] = schema.get("anyOf", [])
    if options and options[0].get("type") == "string":
        return options[0]
    return schema


def _infer_error_statuses(method: str, path: str, operation: JsonObject, level: str) -> set[int]:
    """Returns the errors that follow from a route's method, path, parameters and level."""
    statuses: set[int] = set()
    if level in _CREDENTIAL_BY_LEVEL:
        statuses.update((401, 403, 503))
        if method != "get":
            statuses.add(409)
    if level != "unlimited":
        statuses.update((422, 429))
    if "{" in path:
        statuses.add(404)
    if _has_parameter(operation, "If-Match"):
        statuses.add(412)
    if method in ("post", "put", "patch"):
        statuses.update((408, 413, 415))
    return statuses


def _describe_problem(status: int) -> JsonObject:
    response: JsonObject = {
        "description": _PROBLEM_DESCRIPTIONS[status],
        "content": {PROBLEM_MEDIA_TYPE: {"schema": make_schema_ref("Problem")}},
    }
    if status in (429, 503):
        response["headers"] = {"Retry-After": declare_header("Seconds to wait.", value_type="integer")}
    return response
