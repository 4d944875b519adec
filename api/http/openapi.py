"""The OpenAPI document, made fit for client generators."""

import json
from collections.abc import Sequence
from types import GenericAlias
from typing import Any

from fastapi import FastAPI
from pydantic import ConfigDict, TypeAdapter

from api.http.describing import header, parameter, problem_response
from schemas.answers import Problem
from schemas.games import KINDS

DESCRIPTION = """\
A referee for *Kassandra King: Devil's Dice* (`/sessions`) and *Band of Blades* (`/campaigns`).
It builds the pool, explains it, applies the outcome and lists what may happen next, so a client needs no rules.

1. **Start a session** with `POST /sessions`. Copy the answer's `token` into **Authorize**.
2. Read `entry.summary`, and pick an action from `session.next`.
3. Send that action's `body`, with its required `inputs`, to its `path`. Repeat.

Names of options are read as people type them (`Almost Certain`, `50/50`). Every error is a problem document with a
stable `code`. The games are by Michael Elliott, and by Stras Acimovic and John LeBoeuf-Little; they build on work by
Shawn Tomkin (*Ironsworn*, CC BY 4.0) and John Harper (*Blades in the Dark*, CC BY 3.0).
"""
_BEARER = {"type": "http", "scheme": "bearer", "description": "A game's token, or an API key."}
_VERSION = {"ETag": header('The game\'s version, such as `"7"`, for `If-Match`.')}
_REPLAYED = {"Idempotent-Replayed": header("`true` if this repeats an earlier answer.", required=False)}
_LOCATION = {"Location": header("The new game's path.")}
_TAG = {"ETag": header("For `If-None-Match`.")}


def document_of(app: FastAPI, answers: Sequence[type[Any]]) -> dict[str, Any]:
    document = FastAPI.openapi(app)
    components = document["components"]
    if "securitySchemes" in components:
        return document
    components["securitySchemes"] = {"bearer": _BEARER}
    for name in ("HTTPValidationError", "ValidationError"):
        components["schemas"].pop(name, None)
    components["schemas"] |= _schemas_of([Problem, *answers])
    for schema in components["schemas"].values():
        _tidy(schema)
    for operations in document["paths"].values():
        for operation in operations.values():
            _finish(operation, components["schemas"])
    for noun in KINDS:
        _describe_founding(document["paths"], noun)
        _link(document["paths"], noun)
    return document


def _schemas_of(shapes: Sequence[type[Any]]) -> dict[str, Any]:
    all_of_them: Any = GenericAlias(tuple, tuple(dict.fromkeys(shapes)))
    together = TypeAdapter(all_of_them, config=ConfigDict(use_attribute_docstrings=True))
    return dict(together.json_schema(mode="serialization", ref_template="#/components/schemas/{model}")["$defs"])


def _tidy(schema: dict[str, Any]) -> None:
    """Answers always hold every field. Generators take a request's field with a default for a required one."""
    is_request = "additionalProperties" in schema
    for field in schema.get("properties", {}).values():
        field.pop("title", None)
        default = field.pop("default", None)
        if is_request and default not in (None, []):
            shown = default if isinstance(default, str) else json.dumps(default)
            field["description"] = f"{field.get('description', '')} Default: `{shown}`.".strip()
    if not is_request and "properties" in schema:
        schema["required"] = list(schema["properties"])


def _finish(operation: dict[str, Any], schemas: dict[str, Any]) -> None:
    responses = operation["responses"]
    responses.pop("422", None)
    for status in operation.pop("x-problems"):
        responses[str(status)] = problem_response(status)
    etag = operation.pop("x-etag", None)
    if etag == "content":
        operation["parameters"].append(parameter("header", "If-None-Match", "The `ETag` of a copy that you hold."))
        responses["200"]["headers"] = _TAG
        responses["304"] = {"description": "Your copy is current.", "headers": _TAG}
    if etag == "version":
        responses["200"]["headers"] = _VERSION
    if any(each["name"] == "Idempotency-Key" for each in operation["parameters"]):
        responses["200"]["headers"] = _VERSION | _REPLAYED
    access = operation.pop("x-access", "")
    operation["description"] = f"{operation.get('description') or operation['summary'] + '.'}\n\n{access}".strip()
    operation["parameters"].sort(key=lambda each: (each["in"] != "path", each["name"] != "id"))
    content = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
    if reference := content.get("schema", {}).get("$ref"):
        schema = schemas[reference.rpartition("/")[2]]
        operation["requestBody"]["required"] = bool(schema.get("required"))
        if "examples" in schema:
            content["examples"] = {"example": {"value": schema["examples"][0]}}


def _describe_founding(paths: dict[str, Any], noun: str) -> None:
    for path in (f"/{noun}s", f"/{noun}s/import"):
        paths[path]["post"]["responses"]["201"]["headers"] = _VERSION | _LOCATION


def _link(paths: dict[str, Any], noun: str) -> None:
    """Says that a new game's id and token open each of its routes."""
    parameters = {"id": f"$response.body#/{noun}/id"}
    paths[f"/{noun}s"]["post"]["responses"]["201"]["links"] = {
        operation["operationId"]: {"operationId": operation["operationId"], "parameters": parameters}
        for path, operations in paths.items()
        if path.startswith(f"/{noun}s/{{id}}")
        for operation in operations.values()
    }
