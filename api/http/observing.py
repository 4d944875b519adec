"""Request ids, the access log and metrics. None of them ever holds a secret, and metrics hold no ids."""

import asyncio
import logging
import os
import random
import re
import sys
import time
from contextlib import suppress
from functools import cache
from typing import Any

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.problems import problem
from api.runtime import metric_files
from domain.core.errors import Refusal

OPEN_STREAMS = Gauge("devils_dice_open_streams", "Event streams now open.", multiprocess_mode="livesum")
_REQUESTS = Counter("devils_dice_requests", "Requests answered.", ["operation", "status"])
_SECONDS = Histogram(
    "devils_dice_request_seconds",
    "Time until an answer begins.",
    ["operation"],
    buckets=(0.002, 0.01, 0.05, 0.25, 1, 5),
)
_FLUSH_SECONDS = 0.1
_REQUEST_ID = re.compile(rb"[\w.:-]{1,64}")
_logger = logging.getLogger("devils_dice")


def metrics_text() -> bytes:
    if metric_files.FOLDER_VARIABLE not in os.environ:
        return generate_latest(REGISTRY)
    for pid in metric_files.dead_workers():
        _drop_gauges_of(pid)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


class Observer:
    def __init__(self, app: ASGIApp, access_log: bool) -> None:
        self._app = app
        self._access_log = access_log
        self._lines: list[str] = []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            self._flush()
            if scope["type"] == "lifespan":
                _drop_gauges_of(os.getpid())
            return
        began, request_id, answered = time.perf_counter(), _request_id(scope), False

        async def observed(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                added = (b"x-request-id", request_id.encode()), (b"x-content-type-options", b"nosniff")
                message["headers"] = [*message["headers"], *added]
                self._record(scope, message["status"], time.perf_counter() - began, request_id)
            await send(message)

        try:
            await self._app(scope, receive, observed)
        except Exception as error:
            if answered:
                # Returning with the answer unfinished drops the connection, so no client takes it for whole.
                cause = error.__cause__ or error
                _logger.warning(
                    "Request %s was cut short: %r", request_id, cause, exc_info=not isinstance(cause, Refusal)
                )
                return
            _logger.exception("Request %s failed", request_id)
            fault = Refusal("internal-error", f"The server failed. Its log has the cause under {request_id}.")
            await problem(500, fault)(scope, receive, observed)

    def _record(self, scope: Scope, status: int, seconds: float, request_id: str) -> None:
        operation = getattr(scope.get("route"), "operation_id", None) or "other"
        requests, durations = _series(operation, status)
        requests.inc()
        durations.observe(seconds)
        if self._access_log and operation not in ("getHealth", "getMetrics"):
            # No path and no query: either may hold whatever a client put there, its token included.
            game = scope.get("game", "-")
            self._log(f"{scope['method']} {operation} {status} {seconds * 1000:.1f}ms game={game} request={request_id}")

    def _log(self, line: str) -> None:
        """Lines go out together, ten times a second: `logging` would cost a fifth of an oracle roll for each."""
        if not self._lines:
            asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self._flush)
        self._lines.append(line)

    def _flush(self) -> None:
        lines, self._lines = self._lines, []
        now = time.strftime("%Y-%m-%d %H:%M:%S")
        sys.stderr.write("".join(f"{now} INFO {line}\n" for line in lines))


def _drop_gauges_of(pid: int) -> None:
    # Another worker may be dropping them too.
    with suppress(OSError):
        multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


@cache
def _series(operation: str, status: int) -> tuple[Any, Any]:
    return _REQUESTS.labels(operation, status), _SECONDS.labels(operation)


def _request_id(scope: Scope) -> str:
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _REQUEST_ID.fullmatch(value):
            return str(value.decode())
    return f"{random.getrandbits(64):016x}"
