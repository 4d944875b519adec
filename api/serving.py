"""Running the server."""

import copy
import os
import signal
import sys
from contextlib import ExitStack
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn
from uvicorn.config import LOGGING_CONFIG

_SHUTDOWN_SECONDS = 8
"""Longer than a command can wait for a lock. Only a listener that has stopped reading takes this long."""


def run(host: str, port: int, workers: int) -> None:
    # Uvicorn raises the signal again once it has shut down, which would make a clean stop look like a crash.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with ExitStack() as stack:
        if workers > 1:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(TemporaryDirectory(prefix="devils-dice-"))
        uvicorn.run(
            "api.http.app:create_app",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            ws="none",
            access_log=False,
            server_header=False,
            log_config=_logging(),
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
            timeout_worker_healthcheck=30,
        )


def _logging() -> dict[str, Any]:
    config = copy.deepcopy(LOGGING_CONFIG)
    config["formatters"]["default"] = {
        "format": "%(asctime)s %(levelname)s %(message)s",
        "datefmt": "%Y-%m-%d %H:%M:%S",
    }
    config["loggers"]["devils_dice"] = {"handlers": ["default"], "level": "INFO", "propagate": False}
    return config
