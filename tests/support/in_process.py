"""The application in this process, for tests that send thousands of requests."""

import asyncio
import json
from contextlib import contextmanager
from urllib.parse import urlencode

from fastapi.testclient import TestClient

from api.app import create_app
from api.games import GAMES
from api.runtime.settings import Settings
from api.storage.database import migrate, parse_database_url
from tests.http.wire import listening
from tests.storage.direct import query
from tests.support.documents import require_declared


@contextmanager
def running_app(url, games=GAMES, **settings):
    migrate(parse_database_url(url))
    app = create_app(Settings(database_url=url, access_log=False, **{"rate_limit": 0} | settings), games)
    with TestClient(app, base_url="http://127.0.0.1") as client:
        if games is GAMES:
            client.event_hooks["response"].append(require_declared)
        yield client


def events_of(game, count, **params):
    """Returns the first few events of a game's stream, from a server or from an application in this process."""
    if isinstance(game.client, TestClient):
        return game.client.portal.call(_listen, game, count, params) if count else []
    with listening(game, **params) as stream:
        return [event for _, event in stream.take(count)]


async def _listen(game, count, params):
    """The test client reads an answer to its end, and a stream has none."""
    received, has_enough = bytearray(), asyncio.Event()

    async def receive():
        await has_enough.wait()
        return {"type": "http.disconnect"}

    async def send(message):
        received.extend(message.get("body", b""))
        if received.count(b"\ndata: ") >= count and received.endswith(b"\n\n"):
            has_enough.set()

    scope = {
        "type": "http",
        "method": "GET",
        "scheme": "http",
        "path": f"{game.path}/events",
        "query_string": urlencode(params).encode(),
        "headers": [(b"host", b"127.0.0.1"), (b"authorization", f"Bearer {game.token}".encode())],
        "client": ("127.0.0.1", 1),
    }
    await asyncio.wait_for(game.client.app(scope, receive, send), 30)
    lines = received.decode().split("\n")
    return [json.loads(line.removeprefix("data: ")) for line in lines if line.startswith("data: ")]


def stored_text(url, game_id):
    """Returns every row that the database holds of one game, as text."""
    tables = dict.fromkeys(("entries", "cards", "tokens", "oracle_tables", "erasure_steps"), "game_id") | {
        "games": "id"
    }
    return str([query(url, f"SELECT * FROM {table} WHERE {key} = '{game_id}'") for table, key in tables.items()])
