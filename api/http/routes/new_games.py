"""Routes that start a game, continue one in a sequel, or import one from an export."""

from functools import partial
from typing import Annotated, Any

from fastapi import Query, Request, Response

from api.http.bodies import read_body, require_json
from api.http.concurrency.fair_queue import get_caller_key
from api.http.concurrency.shutdown import get_shutdown
from api.http.concurrency.uploads import ImportLimiter, reserve_upload
from api.http.dependencies import AppServices, GameCreator, SequelMaker
from api.http.openapi.declarations import declare_conflicts, make_schema_ref
from api.http.responses import build_json_response, build_version_headers
from api.http.routing import Router
from api.http.workers.dispatch import run_in_worker
from domain.core.access import Caller, get_key_holder, require_key_for_external_id
from domain.core.limits import MIB
from domain.core.play.starting import Sequel
from domain.services.hosting import lifecycle, sequels
from schemas.answers import get_answer_models
from schemas.export import read_export
from schemas.game_types import GameType, GameTypes
from schemas.requests.bodies import build_move, get_body_model
from schemas.requests.fields import Name

_MAX_IMPORT_BYTES = 96 * MIB
ExternalId = Annotated[Name | None, Query(description="With an API key, give the game an id of your own here.")]


def build_start_router(games: GameTypes) -> Router:
    """Makes the route that starts a game, for each kind of game."""
    router = Router()
    for game_type in games:
        _add_start_route(router, game_type)
    return router


def build_import_router(games: GameTypes) -> Router:
    """Makes the route that imports a game, for each kind of game, and the one for a sequel if it has those."""
    router = Router()
    for game_type in games:
        _add_import_route(router, games, game_type)
        if game_type.rules.sequel:
            _add_sequel_route(router, game_type, game_type.rules.sequel)
    return router


def _add_start_route(router: Router, game_type: GameType[Any]) -> None:
    start_class = game_type.rules.start
    StartBody: Any = get_body_model(start_class)

    @router.post(
        game_type.base,
        operation_id=f"create{game_type.noun.title()}",
        summary=start_class.spec.title,
        description=start_class.get_description(),
        status_code=201,
        response_model=get_answer_models(game_type).created,
        responses=declare_conflicts(["external-id-taken"]),
    )
    async def create_game(api_key: GameCreator, services: AppServices, body: StartBody) -> Response:
        move = build_move(start_class, body)
        creator = lifecycle.Creator(key=api_key, external_id=move.external_id)
        created = await lifecycle.start(services, game_type.rules, move, creator)
        return _build_created_response(game_type, created)


def _add_sequel_route(router: Router, game_type: GameType[Any], sequel_class: type[Sequel[Any]]) -> None:
    SequelBody: Any = get_body_model(sequel_class)

    @router.post(
        f"{game_type.base}/{{id}}/sequel",
        operation_id=f"create{game_type.noun.title()}Sequel",
        summary=sequel_class.spec.title,
        description=sequel_class.get_description(),
        status_code=201,
        response_model=get_answer_models(game_type).created,
        responses=declare_conflicts(["external-id-taken", *sequel_class.list_conflicts()]),
    )
    async def create_sequel(request: Request, visitor: SequelMaker, body: SequelBody) -> Response:
        move = build_move(sequel_class, body)
        creator = lifecycle.Creator(key=get_key_holder(visitor.caller), external_id=move.external_id)
        first = await sequels.load_first_game(visitor.services, visitor.game_id)
        async with get_shutdown(request).interruptible():
            created = await sequels.start_sequel(visitor.services, first, move, creator)
            return _build_created_response(game_type, created)


def _add_import_route(router: Router, games: GameTypes, game_type: GameType[Any]) -> None:
    # The route reads its own body, which may be too large to parse in this process.
    export_schema = make_schema_ref(game_type.shapes.export.__name__)

    @router.post(
        f"{game_type.base}/import",
        operation_id=f"import{game_type.noun.title()}",
        summary=f"Import a {game_type.noun}",
        status_code=201,
        response_model=get_answer_models(game_type).created,
        responses=declare_conflicts(["external-id-taken", "game-full"]),
        openapi_extra={"requestBody": {"content": {"application/json": {"schema": export_schema}}}},
    )
    async def import_game(
        request: Request, api_key: GameCreator, services: AppServices, external_id: ExternalId = None
    ) -> Response:
        """Checks an export, and makes a new game that continues from the same point, with a new id, token and seed."""
        if external_id is not None:
            require_key_for_external_id(_get_key_name(api_key))
        creator = lifecycle.Creator(key=api_key, external_id=external_id)
        import_limiter: ImportLimiter = request.app.state.import_limiter
        with import_limiter.admit(get_caller_key(request)), reserve_upload(request) as reservation:
            content = await read_body(request, _MAX_IMPORT_BYTES, on_part=reservation.add)
            require_json(request, content)
            if not content:
                content = b"{}"
            job = partial(read_export, content, games, game_type.noun)
            imported = await run_in_worker(request, job, size=len(content))
            # The file may be large, and is not needed while the game is stored.
            del content, job
            async with get_shutdown(request).interruptible():
                created = await lifecycle.restore(services, game_type.rules, imported, creator)
                return _build_created_response(game_type, created)


def _get_key_name(api_key: Caller | None) -> str | None:
    if api_key is None:
        return None
    return api_key.key_name


def _build_created_response(game_type: GameType[Any], created: lifecycle.Created[Any]) -> Response:
    game = created.played.game
    headers = {"Location": f"{game_type.base}/{game.id}", **build_version_headers(game.version)}
    return build_json_response(game_type.build_first_answer(created), status=201, headers=headers)
