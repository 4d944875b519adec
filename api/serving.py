"""Runs the server under Uvicorn, either in this process or in several worker processes."""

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
from types import FrameType
from typing import TYPE_CHECKING, Any

import uvicorn
from uvicorn.config import LOGGING_CONFIG
from uvicorn.supervisors import Multiprocess

from api.runtime import metric_files

if TYPE_CHECKING:
    from fastapi import FastAPI

    from api.runtime.settings import Settings

_SHUTDOWN_SECONDS = 8
"""This is longer than a command can wait for a lock. Only a listener that has stopped reading takes this long."""
_KEEP_ALIVE_SECONDS = 75
"""A load balancer reuses a connection for 60 seconds, and answers 502 if the server has closed it first."""
_WORKER_HEALTHCHECK_SECONDS = 30
_FAILED_TO_START_EXIT_CODE = 3
_ENOUGH_OPEN_FILES = 10_240
"""This is also the most that some versions of macOS grant."""
_MOST_OPEN_FILES = 65_536

_logger = logging.getLogger("devils_dice")


class _AnnouncingServer(uvicorn.Server):
    """A Uvicorn server that calls `on_listening` with its port once it has started."""

    def __init__(self, config: uvicorn.Config, on_listening: Callable[[int], None]) -> None:
        super().__init__(config)
        self._on_listening = on_listening

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._on_listening(self.servers[0].sockets[0].getsockname()[1])


def run(host: str, port: int, workers: int, on_listening: Callable[[int], None]) -> None:
    """Serves until the process is told to stop. Calls `on_listening` with the port once that is open."""
    signal.signal(signal.SIGTERM, _exit_cleanly)
    logging.config.dictConfig(_build_logging_config())
    _increase_open_file_limit()
    # Uvicorn would take an empty value to mean that no proxy is trusted.
    if os.environ.get("FORWARDED_ALLOW_IPS") == "":
        del os.environ["FORWARDED_ALLOW_IPS"]

    config = uvicorn.Config(
        "api.serving:create_worker_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        ws="none",
        access_log=False,
        server_header=False,
        log_config=_build_logging_config(),
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=_WORKER_HEALTHCHECK_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            _supervise_workers(config, on_listening)
        else:
            _serve_in_this_process(config, on_listening)


def create_worker_app(settings: "Settings | None" = None) -> "FastAPI":
    """Creates the application. Uvicorn calls this once in each process that serves."""
    supervisor = multiprocessing.parent_process()
    if supervisor is not None:
        threading.Thread(target=_stop_when_supervisor_ends, args=[supervisor], daemon=True).start()
        metric_files.allocate_files()

    # This import must come after the metrics' files have been allocated, since it opens them.
    from api.app import create_app

    return create_app(settings)


def _serve_in_this_process(config: uvicorn.Config, on_listening: Callable[[int], None]) -> None:
    server = _AnnouncingServer(config, on_listening)
    server.run()
    if not server.started:
        sys.exit(_FAILED_TO_START_EXIT_CODE)


def _supervise_workers(config: uvicorn.Config, on_listening: Callable[[int], None]) -> None:
    """Opens the port, and runs worker processes that share it."""
    with metric_files.create_shared_folder(), config.bind_socket() as shared_socket:
        # From here on, a caller waits for a worker to start, and is not turned away.
        shared_socket.listen(config.backlog)
        on_listening(shared_socket.getsockname()[1])
        Multiprocess(config, sockets=[shared_socket]).run()


def _exit_cleanly(_signal_number: int, _frame: FrameType | None) -> None:
    """Handles SIGTERM. Uvicorn raises it again after shutting down, which would make a clean stop look like a crash."""
    sys.exit(0)


def _stop_when_supervisor_ends(supervisor: BaseProcess) -> None:
    """Stops this worker once its supervisor is gone. A killed supervisor cannot stop workers, which keep the port."""
    supervisor.join()
    _logger.warning("The server's main process has ended, so worker %d is stopping.", os.getpid())
    signal.raise_signal(signal.SIGTERM)


def _increase_open_file_limit() -> None:
    """Asks the system for more open files, since each connection is one, and the usual limit is 1,024."""
    if sys.platform == "win32":
        return
    import resource

    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    # The lower number is asked for first, so that it stays in force if the system refuses the higher one.
    for wanted in (_ENOUGH_OPEN_FILES, _MOST_OPEN_FILES):
        allowed = wanted
        if hard_limit != resource.RLIM_INFINITY:
            allowed = min(wanted, hard_limit)
        new_limit = max(soft_limit, allowed)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (new_limit, hard_limit))
            soft_limit = new_limit

    if soft_limit < _ENOUGH_OPEN_FILES:
        _logger.warning(
            "A worker may open only %d files, so it will stop answering at about that many connections. "
            "Raise the hard limit (ulimit -Hn, or LimitNOFILE under systemd).",
            soft_limit,
        )


def _build_logging_config() -> dict[str, Any]:
    """Returns Uvicorn's logging configuration, with a time on each line and with our own logger added."""
    config = copy.deepcopy(LOGGING_CONFIG)
    config["formatters"]["default"] = {
        "format": "%(asctime)s %(levelname)s %(message)s",
        "datefmt": "%Y-%m-%d %H:%M:%S",
    }
    config["loggers"]["devils_dice"] = {"handlers": ["default"], "level": "INFO", "propagate": False}
    return config
