"""Discord's side of a deferred reply, on loopback."""

import json
import threading
from collections import defaultdict
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from typing import NamedTuple

from tests.adapters.discord.limits import check_reply


class Call(NamedTuple):
    method: str
    path: str
    data: dict | None
    file: bytes | None


class Webhook:
    """Holds the calls for one token. Each test has its own, so a call that comes late reaches no other test."""

    def __init__(self):
        self.calls = Queue()
        self.failures = []
        self.statuses = []

    def next_call(self):
        call = self.calls.get(timeout=10)
        if call.data:
            check_reply({"type": 4, "data": {name: part for name, part in call.data.items() if name != "attachments"}})
        return call


class _Handler(BaseHTTPRequestHandler):
    def do_PATCH(self):
        body, kind, file = (
            self.rfile.read(int(self.headers.get("Content-Length", 0))),
            self.headers["Content-Type"],
            None,
        )
        if kind and kind.startswith("multipart"):
            form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=policy.HTTP)
            body, file = (part.get_payload(decode=True) for part in form.iter_parts())
        webhook = self.server.webhooks[self.path.split("/")[3]]
        status = webhook.failures.pop(0) if webhook.failures else 200
        webhook.statuses.append(status)
        if status == 200:
            webhook.calls.put(Call(self.command, self.path, json.loads(body) if body else None, file))
        self.send_response(status)
        self.end_headers()

    do_POST = do_DELETE = do_PATCH

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.webhooks = defaultdict(Webhook)
        threading.Thread(target=self.serve_forever, daemon=True).start()
