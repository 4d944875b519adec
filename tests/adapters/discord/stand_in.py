"""A server on loopback that receives deferred replies in Discord's place."""

import json
import threading
from collections import defaultdict
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from typing import NamedTuple

from tests.adapters.discord.limits import check_message


class Call(NamedTuple):
    """One request that the bot made to a webhook."""

    method: str
    path: str
    data: dict | None
    file: bytes | None

    @property
    def message(self):
        """The call's data without the placeholder for a file, which only a webhook takes."""
        return {name: value for name, value in self.data.items() if name != "attachments"}


class Webhook:
    """Holds the calls for one token. Each test has its own, so a call that comes late reaches no other test."""

    def __init__(self):
        self.calls = Queue()
        self.failures = []
        """The statuses with which to answer the next calls, before any succeeds."""
        self.statuses = []
        """The statuses that have been sent."""

    def next_call(self):
        """Waits for the next successful call, and checks its message against Discord's limits."""
        call = self.calls.get(timeout=10)
        if call.data:
            check_message(call.message)
        return call


class _Handler(BaseHTTPRequestHandler):
    def do_PATCH(self):
        call = self._read_call()
        token = self.path.split("/")[3]
        webhook = self.server.webhooks[token]
        status = 200
        if webhook.failures:
            status = webhook.failures.pop(0)
        webhook.statuses.append(status)
        if status == 200:
            webhook.calls.put(call)
        self.send_response(status)
        self.end_headers()

    def _read_call(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        content_type = self.headers.get("Content-Type", "")
        file = None
        if content_type.startswith("multipart"):
            form = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body, policy=policy.HTTP)
            body, file = (part.get_payload(decode=True) for part in form.iter_parts())
        data = None
        if body:
            data = json.loads(body)
        return Call(method=self.command, path=self.path, data=data, file=file)

    do_POST = do_DELETE = do_PATCH

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """Serves a webhook for every interaction's token."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.webhooks = defaultdict(Webhook)
        threading.Thread(target=self.serve_forever, daemon=True).start()
