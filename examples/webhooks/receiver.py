"""Prints every play of an API key's games.

pip install standardwebhooks
WEBHOOK_SECRET=whsec_… python receiver.py 9000
"""

import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

WEBHOOK = Webhook(os.environ["WEBHOOK_SECRET"])
seen: set[str] = set()


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            event = WEBHOOK.verify(body, dict(self.headers))["data"]
        except WebhookVerificationError:
            self.send_error(401)
            return
        # An entry may come twice, and it has the same id both times.
        if self.headers["webhook-id"] not in seen:
            seen.add(self.headers["webhook-id"])
            game = event["game"]["external_id"] or event["game"]["id"]
            print(f"{game}: {event['entry']['summary']}", flush=True)
        self.send_response(204)
        self.end_headers()


HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver).serve_forever()
