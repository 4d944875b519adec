"""Builds `/openapi/short.json`, which is small enough for a model: it has only the operations under `/games`."""

import json
import re
from collections.abc import Collection

from api.http.openapi.declarations import JsonObject, describe_problem, get_ref_name, is_error_status
from schemas.game_types import GameTypes

_INTRODUCTION = "A referee for {games}. Start one, then `act` on an id from `next` or `also`. See /llms.txt."
_RESPONSES = {"Problem": describe_problem("It was refused. Nothing has changed, and `detail` says what to do.")}
_REFERENCE = re.compile(r'"#/components/(\w+)/([^"]+)"')


def build_short_document(document: JsonObject, games: GameTypes) -> JsonObject:
    """Cuts the short document out of the full one, which it leaves unchanged."""
    shared_parameters = document["components"]["parameters"]
    paths = {}
    for path, operations in document["paths"].items():
        if path.startswith("/games"):
            paths[path] = {
                method: _shorten_operation(operation, shared_parameters) for method, operation in operations.items()
            }
    return {
        "openapi": document["openapi"],
        "info": {
            "title": document["info"]["title"],
            "version": document["info"]["version"],
            "description": _INTRODUCTION.format(games=games.describe_count()),
        },
        "servers": document["servers"],
        "paths": paths,
        "components": _collect_components(paths, {**document["components"], "responses": _RESPONSES}),
    }


def _shorten_operation(operation: JsonObject, shared_parameters: JsonObject) -> JsonObject:
    """Copies an operation without its answer's headers and examples, and with one response for every error."""
    # GPT Actions skip a parameter that is only a reference, so each is written out.
    parameters = []
    for parameter in operation["parameters"]:
        if "$ref" in parameter:
            parameter = shared_parameters[get_ref_name(parameter)]
        parameters.append(_shorten_parameter(parameter))
    responses = {}
    for status, response in operation["responses"].items():
        if not is_error_status(status):
            content = {"application/json": _copy_without(response["content"]["application/json"], ["examples"])}
            responses[status] = {"description": response["description"], "content": content}
    responses["default"] = {"$ref": "#/components/responses/Problem"}
    return {**_copy_without(operation, ["tags"]), "parameters": parameters, "responses": responses}


def _shorten_parameter(parameter: JsonObject) -> JsonObject:
    """Copies a parameter without saying that it is optional, which is the default, or may be null, as no query can."""
    if parameter["required"]:
        return parameter
    shortened = _copy_without(parameter, ["required"])
    if "anyOf" in parameter["schema"]:
        shortened["schema"] = parameter["schema"]["anyOf"][0]
    return shortened


def _collect_components(paths: JsonObject, all_components: JsonObject) -> JsonObject:
    """Returns the components that the paths refer to, directly or through each other, less what a model can spare."""
    components = {"securitySchemes": all_components["securitySchemes"]}
    parts_to_scan = [paths]
    while parts_to_scan:
        part = parts_to_scan.pop()
        for section, name in _REFERENCE.findall(json.dumps(part)):
            collected = components.setdefault(section, {})
            if name in collected:
                continue
            component = _copy_without(all_components[section][name], ["title", "examples", "patternProperties"])
            if section == "schemas" and name == "Problem":
                _remove_readings(component)
            collected[name] = component
            parts_to_scan.append(component)
    return components


def _remove_readings(problem_schema: JsonObject) -> None:
    """Removes the field that only a problem with a file has, since these operations take no files."""
    properties = _copy_without(problem_schema["properties"], ["readings"])
    problem_schema["properties"] = properties
    problem_schema["required"] = list(properties)


def _copy_without(part: JsonObject, keys: Collection[str]) -> JsonObject:
    return {key: value for key, value in part.items() if key not in keys}
