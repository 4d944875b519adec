"""The OpenAPI document keeps what the released one promised, and the check for that catches each kind of break."""

import copy
import json

import pytest

from tests.http.openapi.compatibility import find_breaks
from tests.support.server import ROOT

RELEASED = json.loads((ROOT / "openapi/released.json").read_text())
DROP = object()
TEXT = {"type": "string"}
NULL = {"type": "null"}


def json_of(name):
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}


LIMIT = {"in": "query", "name": "limit", "schema": {"type": "integer", "maximum": 9}}
SMALL = {
    "paths": {
        "/a": {
            "post": {
                "operationId": "make",
                "parameters": [LIMIT],
                "requestBody": json_of("Ask"),
                "responses": {"200": json_of("Told") | {"headers": {"ETag": {"schema": TEXT}}}},
            }
        }
    },
    "components": {
        "schemas": {
            "Ask": {
                "type": "object",
                "additionalProperties": False,
                "required": ["rank"],
                "properties": {
                    "rank": {"type": "string", "enum": ["low", "high"]},
                    "name": {"anyOf": [{"type": "string", "maxLength": 9}, NULL]},
                    "faces": {"type": "array", "items": {"type": "integer", "minimum": 1}},
                },
            },
            "Told": {
                "type": "object",
                "required": ["seq"],
                "properties": {
                    "seq": {"type": "integer"},
                    "phase": {"type": "string", "enum": ["play", "over"]},
                    "next": {"anyOf": [{"$ref": "#/components/schemas/Told"}, NULL]},
                },
            },
            "Spare": TEXT,
        }
    },
}
POST = "paths /a post"
ASK = "components schemas Ask"
TOLD = "components schemas Told"


def changed(document, place, value):
    node = result = copy.deepcopy(document)
    *parents, leaf = [int(step) if step.startswith("-") else step for step in place.split()]
    for step in parents:
        node = node[step]
    if value is DROP:
        del node[leaf]
    else:
        node[leaf] = value
    return result


def test_the_document_offers_all_that_the_released_one_does():
    document = json.loads((ROOT / "openapi/openapi.json").read_text())
    assert find_breaks(RELEASED, document) == []


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        ("paths /a", DROP, "POST /a: dropped"),
        (POST, DROP, "POST /a: dropped"),
        (f"{POST} operationId", "create", "operationId changed"),
        (f"{POST} security", [{"bearer": []}], "needs other credentials"),
        (f"{POST} parameters", [], "query limit: dropped"),
        (f"{POST} parameters -1 required", True, "query limit: newly required"),
        (f"{POST} parameters -1 schema maximum", 8, "query limit: maximum changed"),
        (f"{POST} parameters", [LIMIT, LIMIT | {"name": "x", "required": True}], "query x: newly required"),
        (f"{POST} requestBody required", True, "body: newly required"),
        (f"{POST} requestBody content application/json", DROP, "body: application/json: dropped"),
        (f"{POST} responses 200", DROP, "200: dropped"),
        (f"{POST} responses 200 content application/json", DROP, "200: application/json: dropped"),
        (f"{POST} responses 200 headers ETag", DROP, "ETag: dropped"),
        (f"{ASK} properties name", DROP, "name: dropped"),
        (f"{ASK} properties name", TEXT, "name: no longer takes null"),
        (f"{ASK} properties name anyOf -2 maxLength", 8, "name: maxLength changed"),
        (f"{ASK} properties name anyOf -2 pattern", "^a", "name: pattern changed"),
        (f"{ASK} properties name anyOf -2 enum", ["Ash"], "name: newly an enum"),
        (f"{ASK} properties rank enum", ["low"], "rank: value 'high' dropped"),
        (f"{ASK} properties faces items type", "string", "faces: items: no longer takes integer"),
        (f"{ASK} properties faces items minimum", 2, "faces: items: minimum changed"),
        (f"{ASK} properties faces maxItems", 5, "faces: maxItems changed"),
        (f"{ASK} required", ["rank", "name"], "name: newly required"),
        (f"{TOLD} properties phase", DROP, "phase: dropped"),
        (f"{TOLD} properties phase enum", ["play"], "phase: value 'over' dropped"),
        (f"{TOLD} properties phase enum", DROP, "phase: no longer an enum"),
        (f"{TOLD} properties seq", {"anyOf": [{"type": "integer"}, NULL]}, "seq: may now be null"),
        (f"{TOLD} properties seq type", "number", "seq: may now be number"),
        (f"{TOLD} properties next", NULL, "next: no longer a Told"),
        (f"{TOLD} required", [], "seq: no longer required"),
        ("components schemas Spare", DROP, "schema Spare: dropped"),
    ],
)
def test_a_break_is_caught(place, value, said):
    found = find_breaks(SMALL, changed(SMALL, place, value))
    assert found
    assert all(message.endswith(said) for message in found), found


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths /b", SMALL["paths"]["/a"]),
        (f"{POST} parameters", [LIMIT, LIMIT | {"name": "after"}]),
        (f"{POST} parameters -1 schema maximum", 10),
        (f"{POST} requestBody content text/csv", {"schema": TEXT}),
        (f"{POST} responses 409", json_of("Spare")),
        (f"{ASK} properties more", TEXT),
        (f"{ASK} properties rank enum", ["low", "middling", "high"]),
        (f"{ASK} properties faces items", {"anyOf": [{"type": "number"}, NULL]}),
        (f"{ASK} required", []),
        (f"{TOLD} properties more", TEXT),
        (f"{TOLD} properties phase enum", ["play", "pause", "over"]),
        (f"{TOLD} required", ["seq", "phase"]),
        ("components schemas More", TEXT),
    ],
)
def test_an_addition_passes(place, value):
    assert find_breaks(SMALL, changed(SMALL, place, value)) == []


def test_a_field_deep_in_the_real_document_may_be_added_but_not_dropped():
    grown = changed(RELEASED, "components schemas Die properties colour", TEXT)
    grown["components"]["schemas"]["Die"]["required"].append("colour")
    assert find_breaks(RELEASED, grown) == []
    dropped = "GET /sessions/{id}/log: 200: application/json: items: items: dice: items: colour: dropped"
    assert dropped in find_breaks(grown, RELEASED)
