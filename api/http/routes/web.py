"""The client library, the table in the browser, and its QR codes."""

import mimetypes
from pathlib import Path
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from pydantic import Field

from api.http.answers import json_answer
from api.http.dependencies import ANYONE
from api.http.routing import Router
from schemas.fields import Body

_FILES = Path(__file__).parents[2] / "web"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class _Files(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(_HEADERS)
        return response


router = APIRouter(include_in_schema=False)
codes = Router(include_in_schema=False, dependencies=[ANYONE])
FILES = _Files(directory=_FILES)
# Some Windows machines map .js to text/plain, which browsers will not run as a module.
mimetypes.add_type("text/javascript", ".js")


@router.get("/play")
async def page() -> Response:
    return FileResponse(_FILES / "index.html", headers=_HEADERS)


@router.get("/client.js")
async def library() -> Response:
    """Any page may import it, since it is the same for everyone."""
    headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"}
    return FileResponse(_FILES.with_name("client") / "client.js", headers=headers)


@router.get("/play/")
async def page_with_a_slash() -> Response:
    return RedirectResponse("../play")


class _Link(Body):
    text: Annotated[str, Field(max_length=400)]


@codes.post("/play/qr")
def qr_code(link: _Link) -> Response:
    """A POST, since the link holds a token, which a query would leave in a proxy's log."""
    return json_answer({"rows": [list(row) for row in segno.make_qr(link.text).matrix_iter()]})
