"""Building responses: JSON, long lists, downloads, and what caches may keep."""

import hashlib
import re
import unicodedata
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Mapping
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from api.shared.exporting import list_parts
from domain.core.game import Game
from domain.core.wording import folded
from domain.journal.names import split_words
from domain.services.recording import Played
from schemas.codec import dumped

PRIVATE = {"Cache-Control": "private, no-store"}
_LONGEST_STEM = 60


def json_answer(answer: Any, status: int = 200, headers: Mapping[str, str] = PRIVATE) -> Response:
    return Response(dumped(answer), status, headers, "application/json")


def versioned(game: Game[Any]) -> dict[str, str]:
    return {"ETag": f'"{game.version}"', **PRIVATE}


def command_headers(played: Played[Any]) -> dict[str, str]:
    return versioned(played.game) | ({"Idempotent-Replayed": "true"} if played.replayed else {})


def streamed_page(slices: AsyncIterable[Iterable[Any]], next_cursor: Callable[[], Any] = lambda: None) -> Response:
    """A list that is sent a slice at a time, so that a caller who does not read it costs one slice.

    `next_cursor` is asked once the last slice has gone.
    """

    async def parts() -> AsyncIterator[bytes]:
        yield b'{"items":['
        async for part in list_parts(slices):
            yield part
        yield b'],"next_cursor":%b}' % dumped(next_cursor())

    return StreamingResponse(parts(), 200, PRIVATE, "application/json")


def attachment(name: str, extension: str, *, inline: bool = False) -> dict[str, str]:
    """Names a download twice, as RFC 6266 advises: in ASCII for old programs, and in the name's own letters."""
    name = unicodedata.normalize("NFC", re.sub("['’]", "", name))
    ascii_stem = "-".join(re.findall(r"[a-z0-9]+", folded(name)))[:_LONGEST_STEM] or "devils-dice"
    own_stem = "-".join(split_words(name))[:_LONGEST_STEM]
    if own_stem.isascii():
        own_stem = ascii_stem
    disposition = "inline" if inline else "attachment"
    names = f"filename=\"{ascii_stem}.{extension}\"; filename*=UTF-8''{quote(own_stem, safe='')}.{extension}"
    return {"Content-Disposition": f"{disposition}; {names}"}


def already_has(request: Request, etag: str) -> bool:
    tags = request.headers.get("if-none-match", "").split(",")
    return any(tag.strip().removeprefix("W/") in (etag, "*") for tag in tags)


def cacheable(request: Request, response: Response) -> Response:
    etag = f'"{hashlib.sha256(response.body).hexdigest()[:20]}"'
    response.headers.update({"ETag": etag, "Cache-Control": "public, max-age=3600"})
    if not already_has(request, etag):
        return response
    del response.headers["Content-Length"], response.headers["Content-Type"]
    return Response(None, 304, response.headers)
