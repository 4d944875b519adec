"""A webhook's receiver on loopback."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Heard(NamedTuple):
    at: float
    path: str
    headers: dict
    body: bytes

    @property
    def entry(self):
        return json.loads(self.body)["data"]["entry"]


class Receiver(ThreadingHTTPServer):
    """Answers with each of `statuses` in turn, and then 204. It hangs while `answering` is clear."""

    request_queue_size = 128

    def __init__(self, *statuses, headers=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.statuses, self.heard, self.answering = list(statuses), [], threading.Event()
        self.headers = headers or {}
        self.answering.set()

    def wait_for(self, count, seconds=20):
        return eventually(lambda: len(self.heard) >= count and list(self.heard), seconds)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.heard.append(Heard(time.monotonic(), self.path, dict(self.headers), body))
        self.server.answering.wait(60)
        with suppress(ConnectionError):
            self.send_response(self.server.statuses.pop(0) if self.server.statuses else 204)
            self.send_header("Location", "/elsewhere")
            for name, value in self.server.headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass


def eventually(find, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found
