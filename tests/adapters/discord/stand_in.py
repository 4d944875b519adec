"""Discord's side of a deferred reply, on loopback."""

import json
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from typing import NamedTuple

from tests.adapters.discord.limits import check_reply, validator_for


class Call(NamedTuple):
    method: str
    path: str
    data: dict | None
    file: bytes | None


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
        status = self.server.failures.pop() if self.server.failures else 200
        if status == 200:
            self.server.calls.put(Call(self.command, self.path, json.loads(body) if body else None, file))
        self.send_response(status)
        self.end_headers()

    do_POST = do_DELETE = do_PATCH

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.calls, self.failures, self.url = Queue(), [], f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def next_call(self):
        call = self.calls.get(timeout=10)
        if call.data:
            check_reply({"type": 4, "data": {name: part for name, part in call.data.items() if name != "attachments"}})
            if "attachments" not in call.data:
                validator_for("discord-reply.schema.json").validate({"type": 4, "data": call.data})
        return call
