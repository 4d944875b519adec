"""Reads the headers `Idempotency-Key` and `If-Match`, which put conditions on a command.

They are not in the routes' signatures, since FastAPI would then spend time on them for every move, sent or not.
"""

import re
from collections.abc import Collection
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field
from starlette.datastructures import Headers

from domain.services.preconditions import Preconditions
from schemas.requests.json_parsing import validate_as

IDEMPOTENCY_KEY = "Idempotency-Key"
IF_MATCH = "If-Match"
MAX_KEY_LENGTH = 255
_VERSION_ETAG = re.compile(r'"?([0-9]{1,10})"?')


def strip_quotes(key: str) -> str:
    """Lets an idempotency key be sent with or without double quotes around it."""
    if len(key) > 1 and key.startswith('"') and key.endswith('"'):
        return key[1:-1]
    return key


class _KeyHeader(BaseModel):
    """Checks the header `Idempotency-Key`."""

    key: Annotated[
        str, Field(alias=IDEMPOTENCY_KEY, min_length=1, max_length=MAX_KEY_LENGTH), BeforeValidator(strip_quotes)
    ]


def read_preconditions(headers: Headers) -> Preconditions:
    """Builds the conditions on a command from both headers."""
    key = headers.get(IDEMPOTENCY_KEY)
    if key is not None:
        key = validate_as(_KeyHeader, {IDEMPOTENCY_KEY: key}).key
    return Preconditions(idempotency_key=key, versions=read_allowed_versions(headers))


def read_allowed_versions(headers: Headers) -> Collection[int] | None:
    """Returns the versions that `If-Match` allows, or None if any will do. An `ETag` of another form matches none."""
    if_match = headers.get(IF_MATCH)
    if if_match is None or if_match.strip() == "*":
        return None
    versions = set()
    for etag in if_match.split(","):
        match = _VERSION_ETAG.fullmatch(etag.strip())
        if match:
            versions.add(int(match[1]))
    return versions
