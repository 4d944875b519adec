"""The reads that only Band of Blades has."""

from fastapi import Response

from api.http.answers import json_answer, versioned
from api.http.dependencies import ANYONE, Number, Player, Spectator
from api.http.openapi_parts import CACHED, VERSIONED, json_of
from api.http.routing import Router
from domain.band_of_blades import order, rolling
from domain.band_of_blades.aid import PLAY_AID, PlayAid
from schemas.band_of_blades.order import RollChoices
from schemas.band_of_blades.rolls import ActionRoll

router = Router()


@router.post(
    "/campaigns/{id}/preview",
    operation_id="previewActionRoll",
    summary="Preview a roll",
    tags=["Band of Blades"],
    responses=json_of(rolling.Preview),
    openapi_extra=VERSIONED,
)
async def preview(visitor: Player, body: ActionRoll) -> Response:
    """An action roll's pool, working, cost and odds, or its refusal. It changes nothing."""
    game = await visitor.game()
    return json_answer(rolling.preview(game.state, visitor.caller, body.attempt()), headers=versioned(game))


@router.post(
    "/campaigns/{id}/attempts/{n}/preview",
    operation_id="previewAttempt",
    summary="Preview an attempt",
    tags=["Band of Blades"],
    responses=json_of(rolling.Preview),
    openapi_extra=VERSIONED,
)
async def preview_attempt(visitor: Player, n: Number, body: RollChoices) -> Response:
    """The pool, working, cost, odds and stakes of rolling it with these choices. It changes nothing."""
    game = await visitor.game()
    return json_answer(
        order.preview(game.state, visitor.caller, n, body.for_seq, **body.choices()), headers=versioned(game)
    )


@router.get(
    "/campaigns/{id}/consequences/{n}/odds",
    operation_id="getConsequenceOdds",
    summary="Read the odds of resisting",
    tags=["Band of Blades"],
    responses=json_of(order.ConsequenceOdds),
    openapi_extra=VERSIONED,
)
async def consequence_odds(visitor: Spectator, n: Number) -> Response:
    game = await visitor.game()
    return json_answer(order.odds_of_resisting(game.state, n), headers=versioned(game))


@router.get(
    "/rules/band-of-blades",
    operation_id="getPlayAid",
    summary="Read the Band of Blades aid",
    tags=["Reference"],
    dependencies=[ANYONE],
    responses=json_of(PlayAid),
    openapi_extra=CACHED,
)
async def play_aid() -> Response:
    return json_answer(PLAY_AID)
