"""Puts a real example beside each answer and each error. `scripts/openapi` records them from seeded games."""

import json
from importlib.resources import files

from api.http.openapi.declarations import CONFLICT_CODES, PROBLEM_MEDIA_TYPE, JsonObject, is_error_status
from schemas.game_types import GameTypes

RECORDING = files("api.http.openapi").joinpath("examples.json")


def add_examples(document: JsonObject, games: GameTypes) -> None:
    """Adds the recorded examples, unless they are of games that this server does not referee."""
    recording = json.loads(RECORDING.read_bytes())
    if not games.by_slug.keys() >= set(recording["games"]):
        return
    shared_examples = recording["shared"]
    document["components"]["examples"] = shared_examples
    for operations in (*document["paths"].values(), *document["webhooks"].values()):
        for operation in operations.values():
            operation_id = operation["operationId"]
            if "requestBody" in operation:
                _add_to_content(operation["requestBody"], recording["requests"].get(operation_id, {}))
            for status, response in operation["responses"].items():
                if is_error_status(status):
                    _add_problem(status, response, recording["problems"], shared_examples)
                else:
                    _add_to_content(response, recording["answers"].get(operation_id, {}))


def _add_to_content(body_or_response: JsonObject, examples_by_media_type: JsonObject) -> None:
    for media_type, content in body_or_response.get("content", {}).items():
        if media_type in examples_by_media_type:
            content["examples"] = examples_by_media_type[media_type]


def _add_problem(status: str, response: JsonObject, problems: list[JsonObject], shared_examples: JsonObject) -> None:
    """Refers an error to the recorded problem with its status. For a 409, that is the first of the route's codes."""
    problems_by_code = {problem["code"]: problem for problem in problems if str(problem["status"]) == status}
    codes = response.get(CONFLICT_CODES, list(problems_by_code))
    for code in codes:
        if code in problems_by_code:
            shared_examples[code] = {"value": problems_by_code[code]}
            response["content"][PROBLEM_MEDIA_TYPE]["examples"] = {code: {"$ref": f"#/components/examples/{code}"}}
            return
