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


def cacheable(call: Call, response: Response) -> Response:
    etag = f'"{hashlib.sha256(response.body).hexdigest()[:20]}"'
    response.headers.update({"ETag": etag, "Cache-Control": "public, max-age=3600"})
    if not call.already_has(etag):
        return response
    del response.headers["Content-Length"], response.headers["Content-Type"]
    return Response(None, 304, response.headers)
