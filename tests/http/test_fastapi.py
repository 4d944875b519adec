"""The application is stock FastAPI: what its documentation shows works here."""

import pytest
from fastapi import Depends, HTTPException
from fastapi.testclient import TestClient

from api.app import create_app
from api.http.dependencies import ANYONE
from api.http.routing import Router
from api.runtime.settings import Settings
from api.storage.database import migrate, parse_database_url
from tests.support.games import bearer, problem


@pytest.fixture
def app(tmp_path):
    url = f"sqlite:///{tmp_path / 'games.db'}"
    migrate(parse_database_url(url))
    return create_app(Settings(database_url=url, access_log=False))


def test_middleware_dependencies_and_required_queries_work(app):
    async def deny():
        raise HTTPException(402, "Pay first.")

    @app.middleware("http")
    async def stamp(request, call_next):
        response = await call_next(request)
        response.headers["X-Stamp"] = "yes"
        return response

    router = Router(dependencies=[ANYONE])
    router.get("/denied", dependencies=[Depends(deny)])(lambda: None)
    router.get("/asking")(lambda wanted: None)
    app.include_router(router)
    with TestClient(app, base_url="http://localhost") as client:
        assert problem(client.get("/denied"), 402, "payment-required")["detail"] == "Pay first."
        assert problem(client.get("/asking"), 422)["errors"][0]["pointer"] == "#/wanted"
        created = client.post("/sessions").json()
        played = client.post(f"/sessions/{created['session']['id']}/moves/reflect", headers=bearer(created["token"]))
        assert (played.status_code, played.headers["X-Stamp"]) == (200, "yes")


def test_a_route_must_say_who_may_call_it():
    with pytest.raises(TypeError, match="who may call it"):
        Router().get("/open")(lambda: None)


def test_every_read_but_a_stream_answers_head(game):
    for path in ("", "/log", "/export", "/journal", "/tokens"):
        response = game.send("HEAD", path)
        assert (path, response.status_code, response.content) == (path, 200, b"")
    assert game.send("HEAD").headers["etag"] == game.send("GET").headers["etag"]
    assert game.send("HEAD", "/events").status_code == 405
