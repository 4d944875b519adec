"""The OpenAPI document, made fit for client generators."""

import json
import re
from collections.abc import Sequence
from types import GenericAlias
from typing import Any

from fastapi import FastAPI
from pydantic import ConfigDict, TypeAdapter

from api.http.openapi_operations import finish_operation, share_parts
from api.http.openapi_parts import SHAPES, schema_ref
from schemas.answers import Problem
from schemas.games import GAME_TYPES
from schemas.tables import DOUBT_SCHEMA

DESCRIPTION = """\
A referee for *Kassandra King: Devil's Dice* (`/sessions`) and *Band of Blades* (`/campaigns`).
It builds the pool, explains it, applies the outcome and lists what may happen next, so a client needs no rules.

1. **Start a session** with `POST /sessions`. Copy the answer's `token` into **Authorize**.
   The `id` in every path is the game's: that answer's `session.id`.
2. Read `entry.summary`, and pick an action from `session.next`.
3. Send that action's `body`, with its required `inputs`, to its `path`. Repeat.

A model or a script should take **the short way**: `/openapi/short.json`, `/llms.txt`, or MCP at `/mcp`.

Names of options are read as people type them (`Almost Certain`, `50/50`). Every error is a problem document with a
stable `code`. The games are by Michael Elliott, and by Stras Acimovic and John LeBoeuf-Little; they build on work by
Shawn Tomkin (*Ironsworn*, CC BY 4.0) and John Harper (*Blades in the Dark*, CC BY 3.0).
"""
_SHORT = "A referee for two tabletop games. Start one, then `act` on an id from `next` or `also`. See /llms.txt."
_ANY_PROBLEM = "A refusal. Nothing has changed, and `detail` says what to do."
_REFERENCE = re.compile(r'"#/components/(\w+)/([^"]+)"')
_BEARER = {"type": "http", "scheme": "bearer", "description": "A game's token, or an API key."}


def document_of(app: FastAPI) -> dict[str, Any]:
    document = FastAPI.openapi(app)
    components = document["components"]
    if "securitySchemes" in components:
        return document
    components["securitySchemes"] = {"bearer": _BEARER}
    document["servers"] = [{"url": "http://127.0.0.1:8000", "description": "A served copy names its own server."}]
    for name in ("HTTPValidationError", "ValidationError"):
        components["schemas"].pop(name, None)
    games_own = [shape for kind in GAME_TYPES.values() for shape in vars(kind.shapes).values()]
    components["schemas"] |= _schemas_of([Problem, *games_own, *SHAPES.values()])
    for schema in components["schemas"].values():
        _tidy(schema)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            finish_operation(method, path, operation, components["schemas"])
    for event in document["webhooks"].values():
        del event["post"]["responses"]["422"]
        event["post"]["security"] = []
    for noun in GAME_TYPES:
        _link(document["paths"], noun)
        _type_events(document, noun)
        skipped = {"type": "array", "items": schema_ref("Skipped"), "description": "Only for a file of tables."}
        components["schemas"][f"{noun.title()}Answer"]["properties"]["skipped"] = skipped
    components["schemas"]["Table"]["properties"]["doubt"] = DOUBT_SCHEMA
    share_parts(document)
    components["responses"]["Problem"] = components["responses"]["Problem409"] | {"description": _ANY_PROBLEM}
    return document


def short_document_of(document: dict[str, Any]) -> dict[str, Any]:
    """Only the short way, and what it refers to."""
    paths = {
        path: {
            method: _briefly(operation, document["components"]["parameters"])
            for method, operation in operations.items()
        }
        for path, operations in document["paths"].items()
        if path.startswith("/games")
    }
    components: dict[str, Any] = {"securitySchemes": document["components"]["securitySchemes"]}
    available = document["components"] | {"schemas": _without_readings(document["components"]["schemas"])}
    unread = [paths]
    while unread:
        for group, name in _REFERENCE.findall(json.dumps(unread.pop())):
            if name not in components.setdefault(group, {}):
                components[group][name] = {
                    key: part for key, part in available[group][name].items() if key not in ("title", "examples")
                }
                unread.append(components[group][name])
    info = {"title": document["info"]["title"], "version": document["info"]["version"], "description": _SHORT}
    return {
        "openapi": document["openapi"],
        "info": info,
        "servers": document["servers"],
        "paths": paths,
        "components": components,
    }


def _without_readings(schemas: dict[str, Any]) -> dict[str, Any]:
    """The short way takes no files, so its problems never have `readings`."""
    problem = schemas["Problem"]
    properties = {name: field for name, field in problem["properties"].items() if name != "readings"}
    return schemas | {"Problem": problem | {"properties": properties, "required": list(properties)}}


def _briefly(operation: dict[str, Any], shared: dict[str, Any]) -> dict[str, Any]:
    """Every error is the same document, so one response stands for them all. GPT Actions skip a referred parameter."""
    parameters = [shared.get(each.get("$ref", "").rpartition("/")[2], each) for each in operation["parameters"]]
    successes = {status: each for status, each in operation["responses"].items() if status < "400"}
    answers = {
        status: {name: part for name, part in each.items() if name != "headers"} for status, each in successes.items()
    }
    return operation | {
        "parameters": parameters,
        "responses": answers | {"default": {"$ref": "#/components/responses/Problem"}},
    }


def _schemas_of(shapes: Sequence[type[Any]]) -> dict[str, Any]:
    all_of_them: Any = GenericAlias(tuple, tuple(dict.fromkeys(shapes)))
    together = TypeAdapter(all_of_them, config=ConfigDict(use_attribute_docstrings=True))
    return dict(together.json_schema(mode="serialization", ref_template="#/components/schemas/{model}")["$defs"])


def _tidy(schema: dict[str, Any]) -> None:
    """Full answers always hold every field. Generators take a request's field with a default for a required one."""
    is_request, is_sparse = "additionalProperties" in schema, schema.pop("x-sparse", False)
    for field in schema.get("properties", {}).values():
        field.pop("title", None)
        default = field.pop("default", None)
        if is_request and default not in (None, []):
            shown = default if isinstance(default, str) else json.dumps(default)
            field["description"] = f"{field.get('description', '')} Default: `{shown}`.".strip()
    if not is_request and not is_sparse and "properties" in schema:
        schema["required"] = list(schema["properties"])


def _link(paths: dict[str, Any], noun: str) -> None:
    """Says that a new game's id and token open each of its routes."""
    parameters = {"id": f"$response.body#/{noun}/id"}
    paths[f"/{noun}s"]["post"]["responses"]["201"]["links"] = {
        operation["operationId"]: {"operationId": operation["operationId"], "parameters": parameters}
        for path, operations in paths.items()
        if path.startswith(f"/{noun}s/{{id}}")
        for operation in operations.values()
    }


def _type_events(document: dict[str, Any], noun: str) -> None:
    schemas, name = document["components"]["schemas"], f"{noun.title()}Event"
    answer = schemas[f"{noun.title()}Answer"]
    passages = {"anyOf": [{"type": "array", "items": schema_ref("Passage")}, {"type": "null"}]}
    asked_for = {
        "passages": passages | {"description": "With `passages=true`, those to put. Null means read them all again."},
        "dropped": {
            "type": "array",
            "items": {"type": "integer"},
            "description": "With `passages=true`, the seqs to drop.",
        },
    }
    schemas[name] = answer | {
        "title": name,
        "description": "The `data` of one event.",
        "properties": answer["properties"] | asked_for,
    }
    events = document["paths"][f"/{noun}s/{{id}}/events"]["get"]["responses"]["200"]
    events |= {"description": "A stream of these.", "content": {"text/event-stream": {"schema": schema_ref(name)}}}
