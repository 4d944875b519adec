"""Builds the OpenAPI document, by completing FastAPI's and making it fit for client generators."""

import json
from collections.abc import Sequence
from dataclasses import is_dataclass
from types import GenericAlias
from typing import Any, get_args, get_type_hints

from fastapi import FastAPI
from pydantic import TypeAdapter
from typing_extensions import is_typeddict

from api.http.openapi.declarations import JsonObject, make_schema_ref
from api.http.openapi.operations import complete_operation, move_shared_parts_to_components
from api.http.routing import GatedRoute
from domain.core.text.wording import format_list
from schemas.descriptions import add_descriptions
from schemas.game_types import GameType, GameTypes
from schemas.resources.problems import Problem
from schemas.resources.tables import DOUBT_SCHEMA
from schemas.resources.webhooks import EntryCreated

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
_BEARER_SCHEME = {"type": "http", "scheme": "bearer", "description": "A game's token, or an API key."}


def write_introduction(games: GameTypes) -> str:
    """Returns the text at the top of the document. Its example is the first game."""
    names = [f"*{game_type.rules.name}* (`{game_type.base}`)" for game_type in games]
    credits = [game_type.credit for game_type in games if game_type.credit]
    return _INTRODUCTION.format(
        games=format_list(names), noun=games.first.noun, base=games.first.base, credits=" ".join(credits)
    )


def build_document(app: FastAPI) -> JsonObject:
    """Returns the application's OpenAPI document. It takes the place of `app.openapi`."""
    document = FastAPI.openapi(app)
    components = document["components"]
    # FastAPI keeps the document, so every call but the first finds it complete.
    if "securitySchemes" in components:
        return document
    components["securitySchemes"] = {"bearer": _BEARER_SCHEME}
    document["servers"] = [{"url": "http://127.0.0.1:8000", "description": "A served copy names its own server."}]
    schemas = components["schemas"]
    _complete_schemas(app, schemas)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            complete_operation(method, path, operation, schemas)
    for webhook in document["webhooks"].values():
        # The server sends these requests, so neither its validation nor its credentials apply.
        del webhook["post"]["responses"]["422"]
        webhook["post"]["security"] = []
    games: GameTypes = app.state.games
    for game_type in games:
        _add_links(document["paths"], game_type)
        _add_event_schema(document, game_type)
        _add_skipped_field(schemas, game_type)
    schemas["Table"]["properties"]["doubt"] = DOUBT_SCHEMA
    move_shared_parts_to_components(document)
    _add_general_problem(components["responses"])
    return document


def _complete_schemas(app: FastAPI, schemas: JsonObject) -> None:
    """Removes the schemas of FastAPI's own errors, adds those of our responses, and tidies them all."""
    schemas.pop("HTTPValidationError", None)
    schemas.pop("ValidationError", None)
    schemas.update(_generate_schemas(_list_shapes(app)))
    for shape in _list_nested_shapes(_list_shapes(app)):
        add_descriptions(schemas.get(shape.__name__, {}), shape)
    for schema in schemas.values():
        _tidy_schema(schema)


def _list_shapes(app: FastAPI) -> list[type]:
    """Lists the classes that the document refers to, and that FastAPI does not know of."""
    shapes: list[type] = [Problem, EntryCreated]
    for route in app.routes:
        if isinstance(route, GatedRoute):
            shapes.extend(route.shapes)
    return shapes


def _list_nested_shapes(annotations: Sequence[object]) -> list[type]:
    """Lists the dataclasses and typed dicts that these types are made of, at any depth."""
    shapes: list[type] = []
    to_visit = list(annotations)
    while to_visit:
        annotation = to_visit.pop()
        to_visit.extend(get_args(annotation))
        is_shape = is_dataclass(annotation) or is_typeddict(annotation)
        if is_shape and isinstance(annotation, type) and annotation not in shapes:
            shapes.append(annotation)
            to_visit.extend(get_type_hints(annotation).values())
    return shapes


def _generate_schemas(shapes: Sequence[type]) -> JsonObject:
    """Returns, by name, the schemas of these classes and of every class that they contain."""
    distinct_shapes = tuple(dict.fromkeys(shapes))
    # As the members of one tuple type, they all go through Pydantic in one pass and end up in its `$defs`.
    tuple_type: Any = GenericAlias(tuple, distinct_shapes)
    adapter = TypeAdapter(tuple_type)
    tuple_schema = adapter.json_schema(mode="serialization", ref_template="#/components/schemas/{model}")
    return dict(tuple_schema["$defs"])


def _tidy_schema(schema: JsonObject) -> None:
    """Removes the fields' titles and defaults, and marks every field of a response as required, unless it is sparse.

    Generators take a request's field with a `default` for a required one, so the default goes in its description.
    """
    # Only the schemas of requests say whether unknown fields are allowed.
    is_request = "additionalProperties" in schema
    is_sparse = schema.pop("x-sparse", False)
    for field in schema.get("properties", {}).values():
        field.pop("title", None)
        default = field.pop("default", None)
        if is_request and default not in (None, []):
            description = field.get("description", "")
            field["description"] = f"{description} Default: `{_format_default(default)}`.".strip()
    if not is_request and not is_sparse and "properties" in schema:
        schema["required"] = list(schema["properties"])


def _format_default(default: object) -> str:
    if isinstance(default, str):
        return default
    return json.dumps(default)


def _add_links(paths: JsonObject, game_type: GameType[Any]) -> None:
    """Says that the id of a new game can be passed to each of that game's routes."""
    parameters = {"id": f"$response.body#/{game_type.noun}/id"}
    links = {}
    for path, operations in paths.items():
        if not path.startswith(f"{game_type.base}/{{id}}"):
            continue
        for operation in operations.values():
            operation_id = operation["operationId"]
            links[operation_id] = {"operationId": operation_id, "parameters": parameters}
    paths[game_type.base]["post"]["responses"]["201"]["links"] = links


def _add_event_schema(document: JsonObject, game_type: GameType[Any]) -> None:
    """Describes the events of a game's stream, each of which is like the answer to a command, with two more fields."""
    schemas = document["components"]["schemas"]
    answer_schema = schemas[game_type.fill_in("{Noun}Answer")]
    properties = dict(answer_schema["properties"])
    properties["passages"] = {
        "anyOf": [{"type": "array", "items": make_schema_ref("Passage")}, {"type": "null"}],
        "description": "With `passages=true`, those to put. Null means read them all again.",
    }
    properties["dropped"] = {
        "type": "array",
        "items": {"type": "integer"},
        "description": "With `passages=true`, the seqs to drop.",
    }
    name = game_type.fill_in("{Noun}Event")
    schemas[name] = {
        **answer_schema,
        "title": name,
        "description": "The `data` of one event.",
        "properties": properties,
    }
    response = document["paths"][f"{game_type.base}/{{id}}/events"]["get"]["responses"]["200"]
    response["description"] = "A stream of these."
    response["content"] = {"text/event-stream": {"schema": make_schema_ref(name)}}


def _add_skipped_field(schemas: JsonObject, game_type: GameType[Any]) -> None:
    """Adds the optional field that the answer to a command has only when the command uploads tables."""
    answer_schema = schemas[game_type.fill_in("{Noun}Answer")]
    answer_schema["properties"]["skipped"] = {
        "type": "array",
        "items": make_schema_ref("Skipped"),
        "description": "Only for a file of tables.",
    }


def _add_general_problem(responses: JsonObject) -> None:
    """Adds the response that stands for every error in the short document."""
    description = "A refusal. Nothing has changed, and `detail` says what to do."
    responses["Problem"] = {**responses["Problem409"], "description": description}
