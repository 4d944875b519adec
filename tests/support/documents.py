"""OpenAPI documents, for tests that walk them."""

import json

from tests.support.server import ROOT


def inlined(document):
    """With the shared errors and headers written out in each operation."""

    def resolved(part):
        group, name = part["$ref"].split("/")[-2:] if "$ref" in part else (None, None)
        return document["components"][group][name] if group else part

    def whole(operation):
        responses = {status: resolved(each) for status, each in operation["responses"].items()}
        return operation | {"parameters": list(map(resolved, operation.get("parameters", ()))), "responses": responses}

    paths = document["paths"].items()
    return document | {"paths": {path: {verb: whole(each) for verb, each in verbs.items()} for path, verbs in paths}}


def committed(name="openapi"):
    return inlined(json.loads((ROOT / f"openapi/{name}.json").read_text()))
