"""The document is a reference that can be learnt from: it is in order, and it describes and shows everything."""

import json
import re

import httpx
import pytest
from jsonschema import Draft202012Validator

from api.http.openapi.examples import RECORDING
from tests.http.openapi.recording import record
from tests.support.documents import committed, list_codes, require_declared

DOCUMENT = committed()
SCHEMAS = DOCUMENT["components"]["schemas"]
OPERATIONS = {each["operationId"]: each for methods in DOCUMENT["paths"].values() for each in methods.values()}


def list_group(name):
    return [operation_id for operation_id, operation in OPERATIONS.items() if operation["tags"] == [name]]


def is_a_sentence(text):
    return len(text.split()) >= 3 and re.search(r"[.?](\s|$)", text) is not None


def list_examples(content):
    """Returns the value of each example of one media type, whether it is shared or not."""
    values = []
    for example in content.get("examples", {}).values():
        if "$ref" in example:
            example = DOCUMENT["components"]["examples"][example["$ref"].rpartition("/")[2]]
        values.append(example["value"])
    return values


def find_enums(part):
    if isinstance(part, dict):
        if isinstance(part.get("enum"), list):
            yield part["enum"]
        part = list(part.values())
    if isinstance(part, list):
        for item in part:
            yield from find_enums(item)


def test_each_game_opens_with_the_call_that_creates_it():
    assert next(iter(OPERATIONS)) == list_group(DOCUMENT["tags"][0]["name"])[0] == "createSession"
    assert list_group("Campaigns")[0] == "createCampaign"


def test_every_operation_is_in_one_small_group_that_says_what_it_is_for():
    groups = {tag["name"]: list_group(tag["name"]) for tag in DOCUMENT["tags"]}
    assert sum(map(len, groups.values())) == len(OPERATIONS), "List the new route in api/http/openapi/groups.py."
    assert [name for name, members in groups.items() if not 1 <= len(members) <= 20] == []
    assert all(is_a_sentence(tag["description"]) for tag in DOCUMENT["tags"])


def test_every_schema_field_and_parameter_has_a_sentence():
    descriptions = {}
    for name, schema in SCHEMAS.items():
        descriptions[name] = schema.get("description", "")
        for field_name, field in schema.get("properties", {}).items():
            descriptions[f"{name}.{field_name}"] = field.get("description", "").partition("The default is `")[0]
    for name, operation in OPERATIONS.items():
        descriptions[name] = operation["description"].partition("It needs a")[0]
        for parameter in operation["parameters"]:
            descriptions[f"{name}?{parameter['name']}"] = parameter.get("description", "")
    assert [place for place, text in descriptions.items() if not is_a_sentence(text)] == []


def test_each_set_of_options_is_one_named_schema():
    named = [schema["enum"] for schema in SCHEMAS.values() if "enum" in schema]
    everywhere = list(find_enums(DOCUMENT))
    assert sorted(map(str, everywhere)) == sorted(map(str, named)), "Add an `OptionSet` for the new options."
    assert len({frozenset(options) for options in named}) == len(named)
    assert SCHEMAS["FoeRank"]["enum"] == ["troublesome", "dangerous", "extraordinary"]


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_answer_and_error_has_an_example_that_fits_its_schema(name):
    for status, response in OPERATIONS[name]["responses"].items():
        for media_type, content in response.get("content", {}).items():
            examples = list_examples(content)
            assert examples or media_type == "text/html", f"The {status} has no example. Run scripts/openapi."
            for example in examples:
                Draft202012Validator(content["schema"] | {"components": DOCUMENT["components"]}).validate(example)
                if status >= "400":
                    assert example["status"] == int(status)
                    assert example["code"] in list_codes(response)


def test_the_examples_are_what_the_server_answers_today():
    stored = json.loads(RECORDING.read_bytes())
    fresh = record()
    # A problem's title is Python's name for its status, and Python 3.13 changed some of those.
    for problem in (*stored["problems"], *fresh["problems"]):
        del problem["title"]
    assert fresh == stored, "Run scripts/openapi."


def test_a_conflict_names_its_own_operations_codes():
    assert {"no-fight", "pending"} <= set(list_codes(OPERATIONS["endFight"]["responses"]["409"]))
    assert "no-fight" not in list_codes(OPERATIONS["getBloody"]["responses"]["409"])
    assert "409" not in OPERATIONS["deleteSession"]["responses"]


@pytest.mark.parametrize(("status", "code"), [(409, "no-fight"), (412, "stale-version")])
def test_the_tests_notice_an_error_that_is_not_declared(status, code):
    request = httpx.Request("GET", "http://127.0.0.1/campaigns/1/consequences/1/odds")
    headers = {"Content-Type": "application/problem+json"}
    with pytest.raises(AssertionError, match="does not declare"):
        require_declared(httpx.Response(status, headers=headers, json={"code": code}, request=request))
