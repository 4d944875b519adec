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
from domain.core.moves import AnyMove, Move
from domain.services.commands import SharedCommand, command_of
from domain.services.legal import moves_in
from schemas.bodies import body_of, build_move
from schemas.fields import Body, Slug
from schemas.game_types import GameType, GameTypes

_CONDITIONS = (
    Parameter("key", Parameter.KEYWORD_ONLY, annotation=IdempotencyKey, default=None),
    Parameter("tags", Parameter.KEYWORD_ONLY, annotation=IfMatch, default=None),
)
_NO_BODY = Body()
_Number = Annotated[int, Field(ge=1, le=limits.LARGEST_ID)]


def build_play_router(games: GameTypes) -> Router:
    """Makes a route for each move that `next` can list. These are the busiest routes, so they are tried early."""
    router = Router()
    for game_type in games:
        for move_class in game_type.rules.plays.values():
            _add_route(router, game_type, move_class)
    return router


def build_other_router(games: GameTypes) -> Router:
    """Makes a route for each of the other moves, such as edits, notes and undo."""
    router = Router()
    for game_type in games:
        for move_class in moves_in(game_type.rules).values():
            if move_class.spec.listed != "next":
                _add_route(router, game_type, move_class)
    return router


def _add_route(router: Router, game_type: GameType[Any], move_class: AnyMove) -> None:
    """Adds a move's route, unless only the short way takes the move."""
    spec = move_class.spec
    if spec.path is None:
        return
    tag = game_type.tag
    if issubclass(move_class, SharedCommand):
        tag = game_type.records_tag
    router.add_api_route(
        f"{game_type.base}/{{id}}{spec.path}",
        _build_endpoint(move_class),
        methods=[spec.method],
        operation_id=game_type.fill_in(spec.operation),
        summary=spec.title,
        description=move_class.description(),
        tags=[tag],
        responses=json_of(game_type.shapes.answer),
    )


def _build_endpoint(move_class: AnyMove) -> Callable[..., Awaitable[Response]]:
    """Makes the function that FastAPI calls for a move. A DELETE has no body, and a path gives one value at most."""

    async def send(
        visitor: Visitor, key: str | None, tags: str | None, body: Body = _NO_BODY, **path_values: int | str
    ) -> Response:
        path_value = next(iter(path_values.values()), None)
        move = build_move(move_class, body, path_value)
        return await visitor.play(command_of(move), key, tags)

    send.__signature__ = _signature(move_class)  # type: ignore[attr-defined]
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
