"""Builds responses and their headers: JSON, versions, downloads, and what caches may keep."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response

from api.runtime.settings import Settings
from domain.core.game import Game
from domain.core.limits import KIB
from domain.core.text.wording import fold_text
from domain.journal.finding.names import split_words
from domain.services.recording import Played
from schemas.codec import encode

PRIVATE_HEADERS = {"Cache-Control": "private, no-store"}
LARGE_SLICE_BYTES = 256 * KIB
"""A download is sent a slice at a time. One that is holding a slice larger than this must not be left waiting."""
_MAX_STEM_LENGTH = 60
_DEFAULT_STEM = "devils-dice"


def build_json_response(content: object, status: int = 200, headers: Mapping[str, str] = PRIVATE_HEADERS) -> Response:
    """Serialises the content as it is, without the validation that FastAPI would do for a `response_model`."""
    return Response(encode(content), status_code=status, headers=headers, media_type="application/json")


def build_version_headers(version: int) -> dict[str, str]:
    """Returns the headers for a response that shows a game at this version."""
    return {"ETag": f'"{version}"', **PRIVATE_HEADERS}


def build_versioned_response(content: object, game: Game[Any]) -> Response:
    """Builds a JSON response whose `ETag` is the version of the game that the content was read from."""
    return build_json_response(content, headers=build_version_headers(game.version))


def build_command_response(content: object, played: Played[Any]) -> Response:
    """Builds the JSON response to a command. It gives the game's new version, and says whether this was a retry."""
    headers = build_version_headers(played.game.version)
    if played.replayed:
        headers["Idempotent-Replayed"] = "true"
    return build_json_response(content, headers=headers)


def build_download_headers(name: str, extension: str, *, disposition: str = "attachment") -> dict[str, str]:
    """Names a download twice, as RFC 6266 advises: in ASCII for old programs, and in the name's own letters."""
    without_apostrophes = re.sub("['’]", "", name)
    name = unicodedata.normalize("NFC", without_apostrophes)
    ascii_words = re.findall(r"[a-z0-9]+", fold_text(name))
    ascii_stem = "-".join(ascii_words)[:_MAX_STEM_LENGTH]
    if not ascii_stem:
        ascii_stem = _DEFAULT_STEM
    unicode_stem = "-".join(split_words(name))[:_MAX_STEM_LENGTH]
    if unicode_stem.isascii():
        unicode_stem = ascii_stem
    encoded_stem = quote(unicode_stem, safe="")
    filenames = f"filename=\"{ascii_stem}.{extension}\"; filename*=UTF-8''{encoded_stem}.{extension}"
    return {"Content-Disposition": f"{disposition}; {filenames}"}


def get_base_url(request: Request) -> str:
    """Returns the server's public URL if one is set, and otherwise the address that the caller used."""
    settings: Settings = request.app.state.settings
    if settings.public_url:
        return settings.public_url
    return str(request.base_url).rstrip("/")


def has_current_copy(request: Request, etag: str) -> bool:
    """Says whether the request's `If-None-Match` names this `ETag`, so that it can be answered with a 304."""
    client_etags = request.headers.get("if-none-match", "").split(",")
    return any(client_etag.strip().removeprefix("W/") in (etag, "*") for client_etag in client_etags)


def make_cacheable(request: Request, response: Response) -> Response:
    """Lets any cache keep a response for an hour, and replaces it with a 304 if the client already has it."""
    digest = hashlib.sha256(response.body).hexdigest()
    etag = f'"{digest[:20]}"'
    response.headers["ETag"] = etag
    response.headers["Cache-Control"] = "public, max-age=3600"
    if not has_current_copy(request, etag):
        return response
    del response.headers["Content-Length"]
    del response.headers["Content-Type"]
    return Response(status_code=304, headers=response.headers)
