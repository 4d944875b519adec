"""Gives each request an id, and records it in the access log and the metrics. None of these ever holds a secret."""

import asyncio
import logging
import os
import random
import re
import sys
import time

from fastapi.routing import APIRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http import metrics
from api.http.problems import build_problem_response
from domain.core.errors import Refusal

_FLUSH_SECONDS = 0.1
_UNLOGGED_OPERATIONS = ("getHealth", "getMetrics")
_VALID_REQUEST_ID = re.compile(rb"[\w.:-]{1,64}")
_logger = logging.getLogger("devils_dice")


class ObservabilityMiddleware:
    """Records each request, and turns an unexpected error into a 500 that gives the request's id."""

    def __init__(self, app: ASGIApp, access_log: bool) -> None:
        self._app = app
        self._logs_access = access_log
        self._access_log = _AccessLog()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            self._access_log.flush()
            if scope["type"] == "lifespan":
                metrics.drop_gauges(os.getpid())
            return
        started_at = time.perf_counter()
        request_id = _choose_request_id(scope)
        has_response_started = False

        async def send_and_record(message: Message) -> None:
            nonlocal has_response_started
            if message["type"] == "http.response.start":
                has_response_started = True
                message["headers"] = [
                    *message["headers"],
                    (b"x-request-id", request_id.encode()),
                    (b"x-content-type-options", b"nosniff"),
                ]
                self._record(scope, message["status"], time.perf_counter() - started_at, request_id)
            await send(message)

        try:
            await self._app(scope, receive, send_and_record)
        except Exception as error:
            if has_response_started:
                # Returning with the response unfinished drops the connection, so no client takes it for complete.
                _log_unfinished_response(request_id, error)
                return
            _logger.exception("Request %s failed", request_id)
            refusal = Refusal(
                "internal-error",
                f"The server had an unexpected error. To find the cause, search the server's log for {request_id}.",
            )
            response = build_problem_response(500, refusal)
            await response(scope, receive, send_and_record)

    def _record(self, scope: Scope, status: int, seconds: float, request_id: str) -> None:
        operation = _get_operation_id(scope)
        metrics.record_request(operation, status, seconds)
        if self._logs_access and operation not in _UNLOGGED_OPERATIONS:
            # The path and the query are left out, since either may hold anything, including a token.
            game_id = scope.get("game", "-")
            self._access_log.add(
                f"{scope['method']} {operation} {status} {seconds * 1000:.1f}ms game={game_id} request={request_id}"
            )


class _AccessLog:
    """Writes lines in batches, ten times a second, since `logging` would cost a fifth of an oracle roll for each."""

    def __init__(self) -> None:
        self._lines: list[str] = []

    def add(self, line: str) -> None:
        if not self._lines:
            asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self.flush)
        self._lines.append(line)

    def flush(self) -> None:
        lines = self._lines
        self._lines = []
        timestamp = time.strftime("%Y-%m-%d %H:%M:%S")
        sys.stderr.write("".join(f"{timestamp} INFO {line}\n" for line in lines))


def _log_unfinished_response(request_id: str, error: Exception) -> None:
    """Logs an error that came after the response had begun. A refusal is expected, so it gets no traceback."""
    cause: BaseException = error
    if error.__cause__ is not None:
        cause = error.__cause__
    _logger.warning("Request %s was cut short: %r", request_id, cause, exc_info=not isinstance(cause, Refusal))


def _get_operation_id(scope: Scope) -> str:
    route = scope.get("route")
    if isinstance(route, APIRoute) and route.operation_id:
        return route.operation_id
    return "other"


def _choose_request_id(scope: Scope) -> str:
    """Returns the id that the client sent, if it is safe to log, and otherwise a random one."""
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _VALID_REQUEST_ID.fullmatch(value):
            return str(value.decode())
    return f"{random.getrandbits(64):016x}"
