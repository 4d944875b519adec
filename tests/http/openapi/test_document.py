"""The OpenAPI document is valid, current and consistent."""

import json

from openapi_spec_validator import validate

from tests.support.documents import inlined
from tests.support.server import ROOT


def operations(document):
    return [operation for methods in inlined(document)["paths"].values() for operation in methods.values()]


def test_the_committed_document_is_the_served_one(document):
    committed = json.loads((ROOT / "openapi/openapi.json").read_text())
    assert committed | {"servers": document["servers"]} == document, "Run scripts/openapi."


def test_it_is_valid(document):
    validate(document)
    assert document["openapi"].startswith("3.1")


def test_each_operation_has_a_summary_and_an_id_of_its_own(document):
    ids = [operation["operationId"] for operation in operations(document)]
    assert len(ids) == len(set(ids))
    assert all(operation_id.isalnum() for operation_id in ids)
    assert all(operation["summary"] and operation["description"] for operation in operations(document))


def test_every_error_is_a_problem_document(document):
    errors = [
        response for op in operations(document) for status, response in op["responses"].items() if status >= "400"
    ]
    assert {tuple(error["content"]) for error in errors} == {("application/problem+json",)}
    schemas = {error["content"]["application/problem+json"]["schema"]["$ref"] for error in errors}
    assert schemas == {"#/components/schemas/Problem"}


def test_each_move_has_a_body_type_of_its_own(document):
    moves = [methods["post"] for path, methods in document["paths"].items() if path.startswith("/sessions/{id}/moves/")]
    body_types = {move["requestBody"]["content"]["application/json"]["schema"]["$ref"] for move in moves}
    assert len(body_types) == len(moves) >= 13


def test_kind_and_code_are_open_strings(document):
    schemas = document["components"]["schemas"]
    for field in (schemas["SessionEntry"]["properties"]["kind"], schemas["Problem"]["properties"]["code"]):
        assert field["type"] == "string"
        assert "enum" not in field
