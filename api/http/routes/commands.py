"""A route for each move of each game."""

from collections.abc import Awaitable, Callable
from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import Path, Response
from pydantic import Field

from api.http.dependencies import IdempotencyKey, IfMatch, Owner, Player, Visitor
from api.http.openapi_parts import json_of
from api.http.routing import Router
from domain.core import limits
from domain.core.moves import Move
from domain.services.commands import SharedCommand, command_of
from domain.services.legal import moves_in
from schemas.bodies import body_of, filled
from schemas.fields import Body, Slug
from schemas.games import GAME_TYPES

plays, router = Router(), Router()
"""Plays are the busiest of all routes, so they have a router of their own, which is tried first."""
_CONDITIONS = (
    Parameter("key", Parameter.KEYWORD_ONLY, annotation=IdempotencyKey, default=None),
    Parameter("tags", Parameter.KEYWORD_ONLY, annotation=IfMatch, default=None),
)
_Number = Annotated[int, Field(ge=1, le=limits.LARGEST_ID)]


def _endpoint(move: type[Move[Any]]) -> Callable[..., Awaitable[Response]]:
    async def send(visitor: Visitor, key: str | None, tags: str | None, body: Any = None, **target: Any) -> Response:
        asked = filled(move, body or Body(), *target.values())
        return await visitor.play(command_of(asked), key, tags)

    send.__signature__ = _signature(move)  # type: ignore[attr-defined]
    return send


def _signature(move: type[Move[Any]]) -> Signature:
    """FastAPI binds and documents a request by this."""
    wanted: dict[str, Any] = {"visitor": Owner if move.spec.needs == "owner" else Player}
    if move.spec.method != "DELETE":
        wanted["body"] = body_of(move)
    if (named := move.path_input()) and (at := named.ask.in_path):
        wanted[at.name] = Annotated[
            _Number if named.shape is int else Slug, Path(description=at.about, examples=[at.example])
        ]
    required = [Parameter(name, Parameter.KEYWORD_ONLY, annotation=shape) for name, shape in wanted.items()]
    return Signature([*required, *_CONDITIONS])


for noun, game_type in GAME_TYPES.items():
    for each in moves_in(game_type.rules).values():
        if each.spec.path is not None:
            (plays if each.spec.listed == "next" else router).add_api_route(
                f"{game_type.base}/{{id}}{each.spec.path}",
                _endpoint(each),
                methods=[each.spec.method],
                operation_id=each.spec.operation.format(Noun=noun.title()),
                summary=each.spec.title,
                description=each.description(),
                tags=[f"{noun.title()} records" if issubclass(each, SharedCommand) else game_type.tag],
                responses=json_of(game_type.shapes.answer),
            )
