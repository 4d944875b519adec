"""Completes the schemas that FastAPI generates, and makes them fit for client generators."""

import json
from collections.abc import Iterable
from dataclasses import is_dataclass
from typing import get_args, get_type_hints

from pydantic import BaseModel, TypeAdapter
from typing_extensions import is_typeddict

from api.http.openapi.declarations import JsonObject
from schemas.answers import OPTIONAL
from schemas.descriptions import add_descriptions
from schemas.resources.problems import Problem
from schemas.resources.tables import DOUBT_SCHEMA, TableRequest

UNKNOWN_TO_FASTAPI = tuple[Problem, TableRequest]
"""FastAPI never sees these, since one has a media type of its own, and the other is read by the table reader."""


def complete_schemas(schemas: JsonObject, route_types: Iterable[object]) -> None:
    """Adds the missing schemas, and describes and tidies them all. `route_types` are the bodies and the answers."""
    more = TypeAdapter(UNKNOWN_TO_FASTAPI).json_schema(
        mode="serialization", ref_template="#/components/schemas/{model}"
    )
    schemas.update(more["$defs"])
    for shape in list_classes([UNKNOWN_TO_FASTAPI, *route_types]):
        add_descriptions(schemas.get(shape.__name__, {}), shape)
    for schema in schemas.values():
        _tidy_schema(schema)
    schemas["Table"]["properties"]["doubt"] = DOUBT_SCHEMA


def list_classes(annotations: Iterable[object]) -> list[type]:
    """Lists the classes with fields that these types are made of, at any depth."""
    classes: list[type] = []
    to_visit = list(annotations)
    while to_visit:
        annotation = to_visit.pop()
        to_visit.extend(get_args(annotation))
        if not isinstance(annotation, type) or annotation in classes:
            continue
        if issubclass(annotation, BaseModel):
            classes.append(annotation)
            to_visit.extend(field.annotation for field in annotation.model_fields.values())
        elif is_dataclass(annotation) or is_typeddict(annotation):
            classes.append(annotation)
            to_visit.extend(get_type_hints(annotation).values())
    return classes


def _tidy_schema(schema: JsonObject) -> None:
    """Removes the fields' titles and defaults, and marks an answer's fields as required, unless they may be left out.

    Generators take a request's field with a `default` for a required one, so the default goes in its description.
    """
    # Only the schemas of requests say whether unknown fields are allowed.
    is_request = "additionalProperties" in schema
    is_sparse = schema.pop("x-sparse", False)
    always_sent = []
    for name, field in schema.get("properties", {}).items():
        field.pop("title", None)
        if not field.pop(OPTIONAL, False):
            always_sent.append(name)
        default = field.pop("default", None)
        if is_request and default not in (None, [], ""):
            description = field.get("description", "")
            field["description"] = f"{description} The default is `{_format_default(default)}`.".strip()
    if always_sent and not is_request and not is_sparse:
        schema["required"] = always_sent


def _format_default(default: object) -> str:
    if isinstance(default, str):
        return default
    return json.dumps(default)
