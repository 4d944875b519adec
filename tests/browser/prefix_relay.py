"""A loopback proxy that serves a server under a sub-path, and strips that prefix from each request."""

import contextlib
import http.client
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PREFIX = "/dice"
HOP_HEADERS = ("connection", "transfer-encoding")


class PrefixRelay(ThreadingHTTPServer):
    """Use it as a context manager. Unless it `keeps_host`, it hides itself, as nginx does by default."""

    request_queue_size = 64
    block_on_close = False

    def __init__(self, keeps_host):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.keeps_host = keeps_host
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.target_port = None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        if self.path != PREFIX and not self.path.startswith(f"{PREFIX}/"):
            self.send_error(404, "Outside the sub-path")
            return
        headers = {name: value for name, value in self.headers.items() if name.lower() not in HOP_HEADERS}
        if not self.server.keeps_host:
            del headers["Host"]
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        upstream = http.client.HTTPConnection("127.0.0.1", self.server.target_port, timeout=60)
        with contextlib.closing(upstream), contextlib.suppress(OSError, http.client.HTTPException):
            upstream.request(self.command, self.path.removeprefix(PREFIX) or "/", body, headers)
            self.copy_response(upstream.getresponse())

    def copy_response(self, response):
        self.send_response_only(response.status)
        for name, value in response.getheaders():
            if name.lower() not in HOP_HEADERS:
                self.send_header(name, value)
        self.end_headers()
        for part in iter(response.read1, b""):
            self.wfile.write(part)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    def log_message(self, *_):
        pass
