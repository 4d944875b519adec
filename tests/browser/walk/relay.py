"""A loopback relay between one seat's browser and the server. It records what passes, and it can lose it."""

import contextlib
import http.client
import json
import re
import socket
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

GAME_PATH = re.compile(r"/(?:sessions|campaigns)/\w+/?([^?]*)")
ONLY_ASKS = re.compile(r"/preview|dry_run=true")
HOP_HEADERS = ("connection", "transfer-encoding", "accept-encoding")


@dataclass
class Outage:
    """Commands either never arrive, or land and lose their answer. If the line is cut, reads and streams fail too."""

    commands_land: bool
    is_cut: bool


@dataclass
class Attempt:
    """This is one try at sending a command. Its `status` is None if it never reached the server."""

    key: str
    method: str
    path: str
    body: dict
    status: int | None = None
    answer: dict | None = None
    is_answered: bool = False

    def __str__(self):
        return f"{self.method} {self.path} {json.dumps(self.body)}"


class Relay(ThreadingHTTPServer):
    """Use it as a context manager."""

    request_queue_size = 64

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), Passage)
        self.target_port = server_port
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.outage = None
        self.lock = threading.Condition()
        self.streams = set()
        self.commands_under_way = 0
        self.attempts = []
        self.heard = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.begin_outage(Outage(commands_land=False, is_cut=True))
        self.shutdown()
        self.server_close()

    def begin_outage(self, outage):
        self.outage = outage
        if outage.is_cut:
            for stream in list(self.streams):
                with contextlib.suppress(OSError):
                    stream.shutdown(socket.SHUT_RDWR)

    def take_attempts(self):
        """Returns the tries at commands since it was last asked, once none is under way."""
        with self.lock:
            self.lock.wait_for(lambda: self.commands_under_way == 0)
            taken = self.attempts
            self.attempts = []
        return taken

    def take_heard(self):
        """Returns the text of every answer and stream event that has passed since it was last asked."""
        with self.lock:
            taken = self.heard
            self.heard = []
        return b"\n".join(taken).decode(errors="replace")

    def hear(self, content):
        with self.lock:
            self.heard.append(content)


class Passage(BaseHTTPRequestHandler):
    """This carries one request. To lose a request or its answer, it closes the connection without a word."""

    def carry(self):
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        outage = self.server.outage
        in_game = GAME_PATH.match(self.path)
        upstream = http.client.HTTPConnection("127.0.0.1", self.server.target_port)
        with contextlib.closing(upstream), contextlib.suppress(OSError, http.client.HTTPException):
            if in_game and self.command != "GET" and not ONLY_ASKS.search(self.path):
                attempt = Attempt(
                    self.headers["Idempotency-Key"], self.command, in_game[1], json.loads(content or "{}")
                )
                self.carry_command(upstream, content, attempt, outage)
            elif outage and outage.is_cut:
                return
            elif in_game and in_game[1] == "events":
                self.carry_stream(upstream)
            else:
                response = self.ask(upstream, content)
                self.answer(response, response.read())

    do_GET = carry
    do_POST = carry
    do_PUT = carry
    do_PATCH = carry
    do_DELETE = carry

    def carry_command(self, upstream, content, attempt, outage):
        with self.server.lock:
            self.server.commands_under_way += 1
        try:
            if outage is None or outage.commands_land:
                response = self.ask(upstream, content)
                answer = response.read()
                attempt.status = response.status
                attempt.answer = json.loads(answer or "{}")
                attempt.is_answered = outage is None
        finally:
            with self.server.lock:
                self.server.attempts.append(attempt)
                self.server.commands_under_way -= 1
                self.server.lock.notify_all()
        if attempt.is_answered:
            self.answer(response, answer)

    def carry_stream(self, upstream):
        upstream.connect()
        stream = upstream.sock
        self.server.streams.add(stream)
        try:
            response = self.ask(upstream, b"")
            self.answer(response, b"")
            for line in response:
                self.server.hear(line)
                self.wfile.write(line)
        finally:
            self.server.streams.discard(stream)

    def ask(self, upstream, content):
        headers = {name: value for name, value in self.headers.items() if name.lower() not in HOP_HEADERS}
        upstream.request(self.command, self.path, content or None, headers)
        return upstream.getresponse()

    def answer(self, response, content):
        self.server.hear(content)
        self.send_response_only(response.status)
        for name, value in response.getheaders():
            if name.lower() not in HOP_HEADERS:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        """The server keeps the access log."""
