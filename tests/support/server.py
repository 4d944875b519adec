"""A real `devils-dice serve` on loopback."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

from tests.support.documents import require_declared

ROOT = Path(__file__).resolve().parents[2]
DEVILS_DICE = Path(sys.executable).with_name("devils-dice")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(**settings):
    """This process's environment, with only the given settings: `rate_limit=5` is DEVILS_DICE_RATE_LIMIT."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DEVILS_DICE_")}
    return inherited | {f"DEVILS_DICE_{name.upper()}": str(value) for name, value in settings.items()}


def run_cli(*arguments, **settings):
    command = [DEVILS_DICE, *map(str, arguments)]
    return subprocess.run(command, env=environment(**settings), capture_output=True, text=True, timeout=60)


class Server:
    """Use it as a context manager. Its SQLite file and its output are kept in `folder`."""

    def __init__(self, folder, *, workers=1, program=(DEVILS_DICE,), **settings):
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {"database_url": f"sqlite:///{self.folder / 'games.db'}", "rate_limit": 0} | settings
        self.command = [*program, "serve", "--port", str(self.port), "--workers", str(workers)]
        self.output = self.folder / f"server-{self.port}.log"
        self.client = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.client.event_hooks["response"].append(require_declared)

    def launch(self):
        with self.output.open("ab") as output:
            self.process = subprocess.Popen(
                self.command,
                env=environment(**self.settings),
                cwd=self.folder,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        return self

    def wait_until_ready(self):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and self.process.poll() is None:
            with contextlib.suppress(httpx.TransportError):
                if self.client.get("/health").is_success:
                    return self
            time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.output.read_text()}")

    def start(self):
        return self.launch().wait_until_ready()

    def log_through(self, response):
        """Everything logged, once that answer's line is there: the access log is written in batches."""
        deadline = time.monotonic() + 30
        while f"request={response.headers['x-request-id']}\n" not in (log := self.output.read_text()):
            assert time.monotonic() < deadline, f"The request was never logged:\n{log[-2000:]}"
            time.sleep(0.02)
        return log

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def kill(self):
        """kill -9, workers included."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
        self.client.close()
