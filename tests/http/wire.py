"""Helpers for what a plain request cannot do: racing, listening to a stream, and leaving a body unfinished."""

import http.client
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx

from tests.support.games import bearer


def at_once(calls):
    """Starts the calls together, each in its own thread, and returns their results."""
    start = threading.Barrier(len(calls), timeout=30)

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


class Events:
    """Reads an event stream as pairs of a seq and the event's data."""

    def __init__(self, response):
        assert response.status_code == 200, response.read()
        assert response.headers["content-type"].startswith("text/event-stream")
        self._lines = response.iter_lines()
        comment, opening, _ = (next(self._lines) for _ in range(3))
        assert comment == ": ping"
        self.opened_at = int(opening.removeprefix("id: "))

    def __iter__(self):
        # Pings keep the client's own timeout from ever firing.
        fields = {}
        deadline = time.monotonic() + 40
        for line in self._lines:
            assert time.monotonic() < deadline, "The stream neither ended nor said what was expected"
            name, _, value = line.partition(": ")
            if name:
                fields[name] = value
            elif not line and fields:
                yield int(fields["id"]), json.loads(fields["data"])
                fields = {}

    def take(self, count):
        return [event for _, event in zip(range(count), self, strict=False)]

    def seqs(self, count):
        return [seq for seq, _ in self.take(count)]


@contextmanager
def listening(game, headers=None, **params):
    """Opens a game's event stream. The token goes in the header, unless the test puts one in the query."""
    all_headers = {}
    if "token" not in params:
        all_headers.update(bearer(game.token))
    if headers:
        all_headers.update(headers)
    with game.client.stream("GET", f"{game.path}/events", headers=all_headers, params=params) as response:
        yield Events(response)


def unfinished(server, path, headers, sent=b""):
    """Returns the response to a POST whose body never ends."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.putrequest("POST", path)
        for name, value in headers.items():
            connection.putheader(name, value)
        connection.endheaders(sent)
        answer = connection.getresponse()
        return httpx.Response(answer.status, headers=answer.getheaders(), content=answer.read())
