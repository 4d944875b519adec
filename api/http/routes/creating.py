"""Starting a game, or bringing one in from an export."""

from typing import Annotated, Any

from fastapi import Query, Request, Response

from api.auth import address_of
from api.http.answers import json_answer, versioned
from api.http.bodies import read_body, require_json
from api.http.dependencies import AppServices, Creator
from api.http.imports import IMPORT_BYTES, Imports
from api.http.openapi_parts import json_of, schema_ref
from api.http.routing import EveryGameRouter, Router, type_in
from domain.core.access import Caller, require_key_for_external_id
from domain.ports import Services
from domain.services import lifecycle
from schemas.band_of_blades.settings import NewCampaign
from schemas.commands import NewGame
from schemas.devils_dice.requests import NewSession
from schemas.fields import Name
from schemas.presenting import created_answer, type_of

router = Router()
imports = EveryGameRouter()
ExternalId = Annotated[Name | None, Query(description="Your own name for the game, such as a channel's id.")]


@router.post(
    "/sessions",
    operation_id="createSession",
    summary="Start a session",
    description=NewSession.__doc__,
    tags=["Devil's Dice"],
    status_code=201,
    responses=json_of("CreatedSession", 201),
)
async def create_session(key: Creator, services: AppServices, body: NewSession) -> Response:
    return await _start(services, key, body)


@router.post(
    "/campaigns",
    operation_id="createCampaign",
    summary="Start a campaign",
    description=NewCampaign.__doc__,
    tags=["Band of Blades"],
    status_code=201,
    responses=json_of("CreatedCampaign", 201),
)
async def create_campaign(key: Creator, services: AppServices, body: NewCampaign) -> Response:
    return await _start(services, key, body)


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
    request: Request, key: Creator, services: AppServices, external_id: ExternalId = None
) -> Response:
    """Checks an export, and makes a new game that plays on from the same point with a new seed."""
    if external_id is not None:
        require_key_for_external_id(key.key_name if key else None)
    kind, creator = type_in(request), lifecycle.Creator(key=key, external_id=external_id)
    in_flight: Imports = request.app.state.imports
    with in_flight.room_for(key.id if key else address_of(request)) as hold:
        content = await read_body(request, IMPORT_BYTES, hold)
        require_json(request, content)
        async with request.app.state.shutdown.cuts_short():
            imported = await in_flight.check(content or b"{}", kind.noun)
            del content
            return _created(await lifecycle.restore(services, kind.rules, imported, creator))


async def _start(services: Services, key: Caller | None, body: NewGame[Any]) -> Response:
    creator = lifecycle.Creator(key=key, external_id=body.external_id)
    return _created(await lifecycle.start(services, body.opening(), creator))


def _created(created: lifecycle.Created[Any]) -> Response:
    game = created.played.game
    # The token first, where a person can find it.
    answer = {"token": created.token} | vars(created_answer(created))
    return json_answer(answer, 201, {"Location": f"{type_of(game).base}/{game.id}", **versioned(game)})
