"""The OpenAPI document, made fit for client generators."""

import json
import re
from collections.abc import Sequence
from types import GenericAlias
from typing import Any

from fastapi import FastAPI
from pydantic import ConfigDict, TypeAdapter

from api.http.openapi_operations import finish_operation, share_parts
from api.http.openapi_parts import schema_ref
from api.http.routing import GatedRoute
from domain.core.wording import listed
from schemas.answers import Problem
from schemas.game_types import GameTypes
from schemas.tables import DOUBT_SCHEMA
from schemas.webhooks import EntryCreated

_INTRODUCTION = """\
A referee for {games}.
It builds the pool, explains it, applies the outcome and lists what may happen next, so a client needs no rules.

1. **Start a {noun}** with `POST {base}`. Copy the answer's `token` into **Authorize**.
   The `id` in every path is the game's: that answer's `{noun}.id`.
2. Read `entry.summary`, and pick an action from `{noun}.next`.
3. Send that action's `body`, with its required `inputs`, to its `path`. Repeat.

A model or a script should take **the short way**: `/openapi/short.json`, `/llms.txt`, or MCP at `/mcp`.

Names of options are read as people type them (`Almost Certain`, `50/50`). Every error is a problem document with a
stable `code`. {credits}
"""
_SHORT = "A referee for {games}. Start one, then `act` on an id from `next` or `also`. See /llms.txt."
_ANY_PROBLEM = "A refusal. Nothing has changed, and `detail` says what to do."
_REFERENCE = re.compile(r'"#/components/(\w+)/([^"]+)"')
_BEARER = {"type": "http", "scheme": "bearer", "description": "A game's token, or an API key."}


def write_introduction(games: GameTypes) -> str:
    """Returns the text at the top of the document. Its example is the first game."""
    names = [f"*{game_type.rules.name}* (`{game_type.base}`)" for game_type in games]
    credits = [game_type.credit for game_type in games if game_type.credit]
    return _INTRODUCTION.format(
        games=listed(names), noun=games.first.noun, base=games.first.base, credits=" ".join(credits)
    )


def document_of(app: FastAPI) -> dict[str, Any]:
    document = FastAPI.openapi(app)
    components = document["components"]
    if "securitySchemes" in components:
        return document
    components["securitySchemes"] = {"bearer": _BEARER}
    document["servers"] = [{"url": "http://127.0.0.1:8000", "description": "A served copy names its own server."}]
    for name in ("HTTPValidationError", "ValidationError"):
        components["schemas"].pop(name, None)
    components["schemas"].update(_schemas_of(_list_shapes(app)))
    for schema in components["schemas"].values():
        _tidy(schema)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            finish_operation(method, path, operation, components["schemas"])
    for event in document["webhooks"].values():
        del event["post"]["responses"]["422"]
        event["post"]["security"] = []
    for noun in app.state.games.by_noun:
        _link(document["paths"], noun)
        _type_events(document, noun)
        skipped = {"type": "array", "items": schema_ref("Skipped"), "description": "Only for a file of tables."}
        components["schemas"][f"{noun.title()}Answer"]["properties"]["skipped"] = skipped
    components["schemas"]["Table"]["properties"]["doubt"] = DOUBT_SCHEMA
    share_parts(document)
    components["responses"]["Problem"] = components["responses"]["Problem409"] | {"description": _ANY_PROBLEM}
    return document


def short_document_of(document: dict[str, Any], games: GameTypes) -> dict[str, Any]:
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
    description = _SHORT.format(games=games.describe_count())
    info = {"title": document["info"]["title"], "version": document["info"]["version"], "description": description}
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


def _list_shapes(app: FastAPI) -> list[type]:
    """Lists the classes that the document refers to, and that FastAPI does not know of."""
    shapes: list[type] = [Problem, EntryCreated]
    for route in app.routes:
        if isinstance(route, GatedRoute):
            shapes.extend(route.shapes)
    return shapes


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
