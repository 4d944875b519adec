"""Builds the OpenAPI document. The routes declare what they can, and this adds what FastAPI has no way to say."""

from typing import Any

from fastapi import FastAPI
from fastapi.routing import APIRoute

from api.http.openapi.declarations import CONFLICT_CODES, JsonObject, get_ref_name, is_error_status
from api.http.openapi.examples import add_examples
from api.http.openapi.groups import sort_into_groups
from api.http.openapi.option_sets import name_option_sets
from api.http.openapi.schemas import complete_schemas
from schemas.game_types import GameType, GameTypes
from schemas.resources.webhooks import EntryCreated

_BEARER_SCHEME = {
    "type": "http",
    "scheme": "bearer",
    "description": "Send the `token` that you got when you started the game, or an API key.",
}


def build_document(app: FastAPI) -> JsonObject:
    """Returns the application's OpenAPI document. It takes the place of `app.openapi`."""
    document = FastAPI.openapi(app)
    components = document["components"]
    # FastAPI keeps the document, so every call but the first finds it complete.
    if "securitySchemes" in components:
        return document
    components["securitySchemes"] = {"bearer": _BEARER_SCHEME}
    document["servers"] = [{"url": "http://127.0.0.1:8000", "description": "A served copy names its own server."}]
    games: GameTypes = app.state.games
    complete_schemas(components["schemas"], list_route_types(app))
    name_option_sets(document, games)
    sort_into_groups(document, games)
    add_examples(document, games)
    for game_type in games:
        _add_links(document["paths"], game_type)
    for operations in document["paths"].values():
        for operation in operations.values():
            _tidy_parameters(operation["parameters"])
            _describe_by_schemas(operation, components["schemas"])
            _share_common_parts(operation, components)
    for schema in components["schemas"].values():
        # Each has been copied to the operations that take this body.
        schema.pop("examples", None)
    return document


def list_route_types(app: FastAPI) -> list[object]:
    """Lists the type of every body and every answer."""
    types: list[object] = [EntryCreated]
    for route in app.routes:
        if isinstance(route, APIRoute) and route.include_in_schema:
            types.append(route.response_model)
            if route.body_field:
                types.append(route.body_field.field_info.annotation)
    return types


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


def _tidy_parameters(parameters: list[JsonObject]) -> None:
    """Removes what each parameter's schema repeats, and puts the path's parameters first, starting with `id`."""
    for parameter in parameters:
        # Client generators reject a header that may be null, so "a string or null" becomes "a string".
        options = parameter["schema"].get("anyOf")
        if parameter["in"] == "header" and options and options[0].get("type") == "string":
            parameter["schema"] = options[0]
        parameter["schema"].pop("title", None)
        parameter["schema"].pop("description", None)
    parameters.sort(key=lambda parameter: (parameter["in"] != "path", parameter["name"] != "id"))


def _describe_by_schemas(operation: JsonObject, schemas: JsonObject) -> None:
    """Gives a body its schema's example, and an answer its schema's description. A body may be left out if it can."""
    body = operation.get("requestBody", {})
    body_schema = _find_json_schema(body, schemas)
    if body_schema:
        body["required"] = bool(body_schema.get("required"))
    if "examples" in body_schema:
        body["content"]["application/json"]["examples"] = {"example": {"value": body_schema["examples"][0]}}
    for response in operation["responses"].values():
        if response["description"] == "Successful Response":
            description = _find_json_schema(response, schemas).get("description", "It is done.")
            response["description"] = description.partition("\n\n")[0]


def _find_json_schema(body_or_response: JsonObject, schemas: JsonObject) -> JsonObject:
    """Returns the named schema of a body's or a response's JSON, or an empty one if it has none."""
    json_content = body_or_response.get("content", {}).get("application/json", {})
    name = get_ref_name(json_content.get("schema", {}))
    schema: JsonObject = schemas.get(name, {})
    return schema


def _share_common_parts(operation: JsonObject, components: JsonObject) -> None:
    """Replaces an operation's headers and errors with references, since all but a 409 are the same everywhere."""
    parameters = operation["parameters"]
    for index, parameter in enumerate(parameters):
        if parameter["in"] == "header":
            parameters[index] = _share_part(components, "parameters", parameter["name"], parameter)
    responses = dict(sorted(operation["responses"].items()))
    responses.get("409", {}).pop(CONFLICT_CODES, None)
    for status, response in responses.items():
        if not is_error_status(status):
            for name, header in response.get("headers", {}).items():
                response["headers"][name] = _share_part(components, "headers", name, header)
        elif status != "409":
            responses[status] = _share_part(components, "responses", f"Problem{status}", response)
    operation["responses"] = responses


def _share_part(components: JsonObject, section: str, name: str, part: JsonObject) -> JsonObject:
    """Stores a part as a component and returns a reference. If another has taken the name, it returns the part."""
    parts_by_name = components.setdefault(section, {})
    stored_part = parts_by_name.setdefault(name, part)
    if stored_part != part:
        return part
    return {"$ref": f"#/components/{section}/{name}"}
