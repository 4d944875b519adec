"""Answers that are saved as files, or kept in caches."""

import hashlib
import re
import unicodedata

from fastapi import Response

from api.http.calls import Call


def attachment(name: str, extension: str, *, inline: bool = False) -> dict[str, str]:
    letters = unicodedata.normalize("NFKD", name.replace("'", "")).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", letters.lower()))[:60] or "devils-dice"
    return {"Content-Disposition": f'{"inline" if inline else "attachment"}; filename="{stem}.{extension}"'}


def cacheable(call: Call, content: bytes, headers: dict[str, str] | None = None) -> Response:
    etag = f'"{hashlib.sha256(content).hexdigest()[:20]}"'
    headers = {"ETag": etag, "Cache-Control": "public, max-age=3600", **(headers or {})}
    if call.already_has(etag):
        return Response(None, 304, headers)
    return Response(content, 200, headers, "application/json")
