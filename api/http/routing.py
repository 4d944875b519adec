"""Declaring routes. Each must say who may call it, so none can be left open by accident."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from fastapi import FastAPI, Response
from fastapi.routing import APIRoute
from starlette.types import Receive, Scope, Send

from api.http.binding import Binding
from api.http.calls import Call
from api.http.describing import ETagOf, operation_extras, schema_ref
from api.http.downloads import cacheable
from api.http.gate import Gate, Needs
from api.http.problems import refused
from domain.errors import Refusal
from domain.limits import KIB
from schemas.codec import dumped

Endpoint = TypeVar("Endpoint", bound=Callable[..., Awaitable[Response]])
BODY_BYTES = 64 * KIB
PRIVATE = {"Cache-Control": "private, no-store"}


def json_answer(answer: Any, status: int = 200, headers: Mapping[str, str] = PRIVATE) -> Response:
    return Response(dumped(answer), status, headers, "application/json")


def typed_body(endpoint: Endpoint, body: type[Any]) -> Endpoint:
    """Tells FastAPI which body a shared endpoint takes on this route."""
    endpoint.__annotations__["body"] = body
    return endpoint


@dataclass(frozen=True)
class Routes:
    app: FastAPI
    gate: Gate
    tag: str = ""
    prefix: str = ""
    kind: str = ""
    """The kind of game that `{id}` names."""
    shapes: list[type[Any]] = field(default_factory=list)
    """Every answer's shape. Their schemas take seconds to build, so that waits until OpenAPI is asked for."""

    def under(self, tag: str, prefix: str | None = None, kind: str | None = None) -> "Routes":
        return replace(self, tag=tag, prefix=self.prefix if prefix is None else prefix, kind=kind or self.kind)

    def add(
        self,
        method: str,
        path: str,
        operation: str,
        summary: str,
        *,
        needs: Needs,
        answers: Any = None,
        status: int = 200,
        command: bool = False,
        etag: ETagOf | None = None,
        most_bytes: int = BODY_BYTES,
        extra: Mapping[str, Any] | None = None,
    ) -> Callable[[Endpoint], Endpoint]:
        """`answers` is a JSON answer's shape or else a media type. `extra` is added to the OpenAPI operation."""

        def register(endpoint: Endpoint) -> Endpoint:
            body = endpoint.__annotations__.get("body")
            self.app.router.add_api_route(
                self.prefix + path,
                endpoint,
                methods=[method],
                operation_id=operation,
                summary=summary,
                description=endpoint.__doc__ or (body.__doc__ if body else None),
                tags=[self.tag],
                status_code=status,
                response_model=None,
                responses={status: self._answering(answers)},
                response_class=Response,
                openapi_extra=operation_extras(
                    method, self.prefix + path, needs, command=command, etag=etag, extra=extra or {}
                ),
                route_class_override=self._gated(
                    needs, most_bytes, etag, has_content=method in ("POST", "PUT", "PATCH")
                ),
            )
            return endpoint

        return register

    def reference(self, path: str, operation: str, summary: str, answers: Any) -> Callable[[Endpoint], Endpoint]:
        """An answer that is the same for everyone, and that caches may keep."""
        return self.add("GET", path, operation, summary, needs="anyone", answers=answers, etag="content")

    def _answering(self, answers: Any) -> dict[str, Any]:
        if answers is None:
            return {"description": "Done."}
        if isinstance(answers, str):
            return {"description": "The text.", "content": {answers: {"schema": {"type": "string"}}}}
        self.shapes.append(answers)
        content = {"application/json": {"schema": schema_ref(answers.__name__)}}
        return {"description": answers.__doc__.partition("\n")[0], "content": content}

    def _gated(self, needs: Needs, most_bytes: int, etag: ETagOf | None, *, has_content: bool) -> type[APIRoute]:
        gate, kind, state = self.gate, self.kind, self.app.state

        class GatedRoute(APIRoute):
            def __init__(self, *arguments: Any, **options: Any) -> None:
                super().__init__(*arguments, **options)
                self._binding = Binding(self)
                self.app = self._serve

            async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
                call = Call(scope, receive)
                call.house, call.watcher = state.house, state.watcher
                try:
                    await gate.admit(call, needs, kind)
                    if has_content:
                        await call.read_content(most_bytes)
                    response = await self.endpoint(**self._binding.arguments(call))
                    if etag == "content":
                        response = cacheable(call, response)
                except Refusal as refusal:
                    response = refused(refusal)
                await response(scope, receive, send)

        return GatedRoute
