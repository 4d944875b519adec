"""Running the server."""

import copy
import logging.config
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING, Any

import uvicorn
from uvicorn.config import LOGGING_CONFIG
from uvicorn.supervisors import Multiprocess

from api.runtime import metric_files

if TYPE_CHECKING:
    from fastapi import FastAPI

    from api.runtime.settings import Settings

_SHUTDOWN_SECONDS = 8
"""Longer than a command can wait for a lock. Only a listener that has stopped reading takes this long."""
_IDLE_SECONDS = 75
"""A load balancer reuses a connection for 60 seconds, and answers 502 if the server has closed it first."""
_FAILED_TO_START = 3
_MOST_FILES = 65_536
_ENOUGH_FILES = 10_240
"""Also the most that some versions of macOS grant."""
_logger = logging.getLogger("devils_dice")


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_listening: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_listening = on_listening

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._on_listening()


def run(host: str, port: int, workers: int, on_listening: Callable[[], None]) -> None:
    # Uvicorn raises the signal again once it has shut down, which would make a clean stop look like a crash.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    logging.config.dictConfig(_logging())
    _raise_file_limit()
    # Uvicorn would take an empty one to mean that no proxy is believed.
    if not os.environ.get("FORWARDED_ALLOW_IPS"):
        os.environ.pop("FORWARDED_ALLOW_IPS", None)
    config = uvicorn.Config(
        "api.serving:create_worker_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        ws="none",
        access_log=False,
        server_header=False,
        log_config=_logging(),
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=30,
    )
    with suppress(KeyboardInterrupt):
        (_run_workers if workers > 1 else _run_alone)(config, on_listening)


def _run_alone(config: uvicorn.Config, on_listening: Callable[[], None]) -> None:
    server = _Server(config, on_listening)
    server.run()
    if not server.started:
        sys.exit(_FAILED_TO_START)


def _run_workers(config: uvicorn.Config, on_listening: Callable[[], None]) -> None:
    with metric_files.shared_folder(), config.bind_socket() as shared:
        # From here on a caller waits for a worker, and is not turned away.
        shared.listen(config.backlog)
        on_listening()
        Multiprocess(config, sockets=[shared]).run()


def create_worker_app(settings: "Settings | None" = None) -> "FastAPI":
    """Uvicorn calls this once in each process that serves."""
    if supervisor := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[supervisor], daemon=True).start()
        metric_files.reserve()
    # Only now, since importing it opens the metrics' files.
    from api.app import create_app

    return create_app(settings)


def _stop_after(supervisor: BaseProcess) -> None:
    """A supervisor that is killed tells nobody, and its workers would keep the port."""
    supervisor.join()
    _logger.warning("The supervisor is gone, so worker %d is stopping.", os.getpid())
    signal.raise_signal(signal.SIGTERM)


def _raise_file_limit() -> None:
    """Each connection is an open file, and the usual limit is 1,024."""
    if sys.platform == "win32":
        return
    import resource

    limit, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (_ENOUGH_FILES, _MOST_FILES):
        allowed = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(limit, allowed), ceiling))
            limit = max(limit, allowed)
    if limit < _ENOUGH_FILES:
        _logger.warning(
            "A worker may open only %d files, and stops answering at about that many connections. "
            "Raise the hard limit (ulimit -Hn, or LimitNOFILE under systemd).",
            limit,
        )


def _logging() -> dict[str, Any]:
    config = copy.deepcopy(LOGGING_CONFIG)
    config["formatters"]["default"] = {
        "format": "%(asctime)s %(levelname)s %(message)s",
        "datefmt": "%Y-%m-%d %H:%M:%S",
    }
    config["loggers"]["devils_dice"] = {"handlers": ["default"], "level": "INFO", "propagate": False}
    return config
