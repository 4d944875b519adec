"""Routes that serve the client library, the API reference, the web page at `/play`, and that page's QR codes."""

import mimetypes
from pathlib import Path
from typing import Annotated, Any

import segno
from fastapi import APIRouter, HTTPException, Response
from fastapi.openapi.docs import get_redoc_html
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from pydantic import Field

from api.http.dependencies import ANYONE
from api.http.responses import build_json_response
from api.http.routing import Router
from schemas.requests.fields import Body

_WEB_FOLDER = Path(__file__).parents[2] / "web"
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_LIBRARY_FOLDER = Path(__file__).parents[2] / "client"
_LIBRARY_MODULES = {module.name: module for module in (_LIBRARY_FOLDER / "client").glob("*.js")}
# Any page may import the library, since it is the same for everyone.
_LIBRARY_HEADERS = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"}


class _PageFiles(StaticFiles):
    """Serves the page's scripts and styles with the same security headers as the page itself."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(_PAGE_HEADERS)
        return response


router = APIRouter(include_in_schema=False)
qr_router = Router(include_in_schema=False, dependencies=[ANYONE])
STATIC_FILES = _PageFiles(directory=_WEB_FOLDER)
# Some Windows machines map .js to text/plain, which browsers will not run as a module.
mimetypes.add_type("text/javascript", ".js")


@router.get("/play")
async def get_page() -> Response:
    return FileResponse(_WEB_FOLDER / "index.html", headers=_PAGE_HEADERS)


@router.get("/docs")
async def get_reference() -> Response:
    return FileResponse(_WEB_FOLDER / "docs/index.html", headers={"Cache-Control": "no-cache"})


@router.get("/redoc")
async def get_redoc() -> Response:
    response = get_redoc_html(
        openapi_url="openapi.json",
        title="Devil's Dice: the API reference",
        redoc_js_url="static-offline-docs/redoc.standalone.js",
        redoc_favicon_url="play/icon.svg",
        with_google_fonts=False,
    )
    # ReDoc would fetch its logo from a CDN.
    response.headers["Content-Security-Policy"] = "img-src 'self' data:"
    return response


@router.get("/client.js")
async def get_library() -> Response:
    return FileResponse(_LIBRARY_FOLDER / "client.js", headers=_LIBRARY_HEADERS)


@router.get("/client/{name}")
async def get_library_module(name: str) -> Response:
    """Serves one of the modules that `/client.js` imports."""
    if name not in _LIBRARY_MODULES:
        raise HTTPException(404)
    return FileResponse(_LIBRARY_MODULES[name], headers=_LIBRARY_HEADERS)


@router.get("/play/")
async def redirect_to_page() -> Response:
    return RedirectResponse("../play")


class _QrRequest(Body):
    """Asks for the QR code of a link."""

    text: Annotated[str, Field(max_length=400)]


@qr_router.post("/play/qr")
def make_qr_code(body: _QrRequest) -> Response:
    """Returns the squares of a QR code. It is a POST, since a query would leave the link's token in a proxy's log."""
    qr_code = segno.make_qr(body.text)
    rows = [list(row) for row in qr_code.matrix_iter()]
    return build_json_response({"rows": rows})
