"""Makes a route for each move of each game, from what the move's class declares."""

from collections.abc import Awaitable, Callable
from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import Path, Request, Response
from pydantic import Field

from api.http.dependencies import GameId, Visitor
from api.http.openapi.declarations import COMMAND, declare_conflicts
from api.http.routing import Router
from domain.core import limits
from domain.core.play.moves import AnyMove
from domain.services.actions import get_all_moves
from domain.services.commands import build_command
from schemas.answers import get_answer_models
from schemas.game_types import GameType, GameTypes
from schemas.requests.bodies import build_move, get_body_model
from schemas.requests.fields import Body, Slug

_NO_BODY = Body()
_PathId = Annotated[int, Field(ge=1, le=limits.LARGEST_ID)]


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
        for move_class in get_all_moves(game_type.rules).values():
            if move_class.spec.listed != "next":
                _add_route(router, game_type, move_class)
    return router


def _add_route(router: Router, game_type: GameType[Any], move_class: AnyMove) -> None:
    """Adds a move's route, unless only the short way takes the move."""
    spec = move_class.spec
    if spec.path is None:
        return
    level = "owner" if spec.needs == "owner" else "player"
    router.add_api_route(
        f"{game_type.base}/{{id}}{spec.path}",
        _build_endpoint(move_class),
        methods=[spec.method],
        operation_id=game_type.fill_in(spec.operation),
        summary=spec.title,
        description=move_class.get_description(),
        response_model=get_answer_models(game_type).command,
        responses=declare_conflicts(move_class.list_conflicts()),
        openapi_extra={**COMMAND, "x-level": level},
    )


def _build_endpoint(move_class: AnyMove) -> Callable[..., Awaitable[Response]]:
    """Makes the function that FastAPI calls for a move. A DELETE has no body, and a path gives one value at most."""

    async def run_move(request: Request, id: str, body: Body = _NO_BODY, **path_values: int | str) -> Response:
        visitor = Visitor(request, id)
        path_value = next(iter(path_values.values()), None)
        move = build_move(move_class, body, path_value)
        played = await visitor.run_command(build_command(move))
        return visitor.build_response(played)

    run_move.__signature__ = _build_signature(move_class)  # type: ignore[attr-defined]
    return run_move


def _build_signature(move_class: AnyMove) -> Signature:
    """Builds the signature that a hand-written route would have. FastAPI binds and documents a request by it."""
    annotations: dict[str, object] = {"request": Request, "id": GameId}
    if move_class.spec.method != "DELETE":
        annotations["body"] = get_body_model(move_class)
    path_input = move_class.get_path_input()
    if path_input is not None and path_input.ask.in_path is not None:
        in_path = path_input.ask.in_path
        path_parameter = Path(description=in_path.about, examples=[in_path.example])
        if path_input.shape is int:
            annotations[in_path.name] = Annotated[_PathId, path_parameter]
        else:
            annotations[in_path.name] = Annotated[Slug, path_parameter]
    parameters = []
    for name, annotation in annotations.items():
        parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation))
    return Signature(parameters)
