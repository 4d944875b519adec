"""OpenAPI documents, for tests that walk them."""

import json
import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "openapi"


def inlined(document):
    """With the shared errors and headers written out in each operation."""

    def resolved(part):
        group, name = part["$ref"].split("/")[-2:] if "$ref" in part else (None, None)
        return document["components"][group][name] if group else part

    def whole_response(response):
        if "headers" not in response:
            return response
        return response | {"headers": {name: resolved(each) for name, each in response["headers"].items()}}

    def whole(operation):
        responses = {status: whole_response(resolved(each)) for status, each in operation["responses"].items()}
        return operation | {"parameters": list(map(resolved, operation.get("parameters", ()))), "responses": responses}

    paths = document["paths"].items()
    return document | {"paths": {path: {verb: whole(each) for verb, each in verbs.items()} for path, verbs in paths}}


def committed(name="openapi"):
    return inlined(json.loads((FOLDER / f"{name}.json").read_text()))


def list_codes(response):
    """Lists the codes that an error's description names."""
    return re.findall(r"`([a-z-]+)`", response["description"])


def require_declared(response):
    """Fails on an error whose status or code its operation does not declare. Every test's client runs this hook."""
    operation = _find_operation(response.request.method.lower(), response.request.url.path)
    # Any operation can give a 500, which is a fault and never a part of its contract.
    if operation is None or response.status_code in (405, 500) or not response.is_error:
        return
    declared = operation["responses"].get(str(response.status_code))
    assert declared, f"{operation['operationId']} gave a {response.status_code}, which it does not declare."
    if response.headers["content-type"] == "application/problem+json":
        code = json.loads(response.read())["code"]
        assert code in list_codes(declared), f"{operation['operationId']} gave `{code}`, which it does not declare."


def _find_operation(method, path):
    for pattern, operations in _list_paths():
        if pattern.fullmatch(path):
            return operations.get(method)
    return None


@cache
def _list_paths():
    """Lists each path's pattern and operations, with the most specific path first."""
    paths = sorted(committed()["paths"].items(), key=lambda item: item[0].count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), operations) for path, operations in paths]
