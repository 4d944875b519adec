"""Starting a game, or bringing one in from an export."""

from functools import partial
from typing import Annotated, Any

from fastapi import Query, Request, Response

from api.http.answers import json_answer, versioned
from api.http.aside import aside_of, caller_of
from api.http.bodies import read_body, require_json
from api.http.dependencies import AppServices, Newcomer
from api.http.imports import IMPORT_BYTES, Imports
from api.http.openapi_parts import json_of, schema_ref
from api.http.routing import EveryGameRouter, Router, type_in
from domain.core.access import require_key_for_external_id
from domain.services import lifecycle
from schemas.bodies import body_of, filled
from schemas.export import read_export
from schemas.fields import Name
from schemas.game_types import GameType
from schemas.games import GAME_TYPES
from schemas.presenting import created_answer, type_of

router = Router()
imports = EveryGameRouter()
ExternalId = Annotated[Name | None, Query(description="Your own name for the game, such as a channel's id.")]


def _add_creating(game_type: GameType[Any]) -> None:
    Sent: Any = body_of(game_type.new)

    @router.post(
        game_type.base,
        operation_id=f"create{game_type.noun.title()}",
        summary=game_type.new.spec.title,
        description=game_type.new.description(),
        tags=[game_type.tag],
        status_code=201,
        responses=json_of(game_type.shapes.created.__name__, 201),
    )
    async def create(key: Newcomer, services: AppServices, body: Sent) -> Response:
        new = filled(game_type.new, body)
        return _created(
            await lifecycle.start(
                services, game_type.rules, new, lifecycle.Creator(key=key, external_id=new.external_id)
            )
        )


for each in GAME_TYPES.values():
    _add_creating(each)


@imports.post(
    "/import",
    operation_id="import{Noun}",
    summary="Import a {noun}",
    tags=["{Game}"],
    status_code=201,
    responses=json_of("Created{Noun}", 201),
    openapi_extra={"requestBody": {"content": {"application/json": {"schema": schema_ref("{Noun}Export")}}}},
)
async def import_game(
    request: Request, key: Newcomer, services: AppServices, external_id: ExternalId = None
) -> Response:
    """Checks an export, and makes a new game that plays on from the same point with a new seed."""
    if external_id is not None:
        require_key_for_external_id(key.key_name if key else None)
    kind = type_in(request)
    creator = lifecycle.Creator(key=key, external_id=external_id)
    in_flight: Imports = request.app.state.imports
    aside = aside_of(request)
    caller = caller_of(request)
    with in_flight.admit(caller), aside.room() as hold:
        content = await read_body(request, IMPORT_BYTES, hold)
        require_json(request, content)
        imported = await aside.run(partial(read_export, content or b"{}", kind.noun), caller=caller, size=len(content))
        del content
        async with request.app.state.shutdown.cuts_short():
            return _created(await lifecycle.restore(services, kind.rules, imported, creator))


def _created(created: lifecycle.Created[Any]) -> Response:
    game = created.played.game
    # The token first, where a person can find it.
    answer = {"token": created.token} | vars(created_answer(created))
    return json_answer(answer, 201, {"Location": f"{type_of(game).base}/{game.id}", **versioned(game)})
