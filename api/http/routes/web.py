"""The client library, the table in the browser, and its QR codes."""

import mimetypes
from pathlib import Path
from typing import Annotated, Any

import segno
from fastapi import APIRouter, HTTPException, Response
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
_LIBRARY = Path(__file__).parents[2] / "client"
_LIBRARY_MODULES = {module.name: module for module in (_LIBRARY / "client").glob("*.js")}
# Any page may import the library, since it is the same for everyone.
_LIBRARY_HEADERS = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"}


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
    return FileResponse(_LIBRARY / "client.js", headers=_LIBRARY_HEADERS)


@router.get("/client/{name}")
async def library_module(name: str) -> Response:
    """Serves one of the modules that `/client.js` imports."""
    if name not in _LIBRARY_MODULES:
        raise HTTPException(404)
    return FileResponse(_LIBRARY_MODULES[name], headers=_LIBRARY_HEADERS)


@router.get("/play/")
async def page_with_a_slash() -> Response:
    return RedirectResponse("../play")


class _Link(Body):
    text: Annotated[str, Field(max_length=400)]


@codes.post("/play/qr")
def qr_code(link: _Link) -> Response:
    """A POST, since the link holds a token, which a query would leave in a proxy's log."""
    return json_answer({"rows": [list(row) for row in segno.make_qr(link.text).matrix_iter()]})
