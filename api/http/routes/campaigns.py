"""The reads that only Band of Blades has."""

from functools import partial
from typing import Annotated

from fastapi import Query, Response

from api.http.answers import json_answer, versioned
from api.http.dependencies import ANYONE, Number, Player, Spectator
from api.http.openapi_parts import CACHED, VERSIONED, json_of
from api.http.routing import Router
from domain.band_of_blades import order, rolling
from domain.band_of_blades.aid import PLAY_AID, PlayAid
from domain.band_of_blades.resisting import ConsequenceOdds, odds_of_resisting
from schemas.band_of_blades.order import RollChoices
from schemas.band_of_blades.rolls import ActionRoll, SetupRoll, Teamwork

router = Router()
previewing = partial(router.post, tags=["Band of Blades"], responses=json_of(rolling.Preview), openapi_extra=VERSIONED)


@previewing("/campaigns/{id}/preview", operation_id="previewActionRoll", summary="Preview a roll")
async def preview(visitor: Player, body: ActionRoll) -> Response:
    """An action roll's pool, working, cost and odds, or its refusal. It changes nothing."""
    game = await visitor.game()
    return json_answer(rolling.preview(game.state, visitor.caller, body.attempt()), headers=versioned(game))


@previewing("/campaigns/{id}/preview/teamwork", operation_id="previewTeamwork", summary="Preview a team's roll")
async def preview_teamwork(visitor: Player, body: Teamwork) -> Response:
    """The leader's pool, and the team's odds and stakes. It changes nothing."""
    return await preview(visitor, body)


@previewing("/campaigns/{id}/preview/setup", operation_id="previewSetup", summary="Preview a setup")
async def preview_setup(visitor: Player, body: SetupRoll) -> Response:
    """By fortune, nothing is at stake, and its `assessment` is all zeros. It changes nothing."""
    game = await visitor.game()
    return json_answer(body.preview(game.state, visitor.caller), headers=versioned(game))


@previewing("/campaigns/{id}/attempts/{n}/preview", operation_id="previewAttempt", summary="Preview an attempt")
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
    responses=json_of(ConsequenceOdds),
    openapi_extra=VERSIONED,
)
async def consequence_odds(
    visitor: Spectator, n: Number, specialist: Annotated[bool, Query(description="With a use of Grit.")] = False
) -> Response:
    game = await visitor.game()
    return json_answer(odds_of_resisting(game.state, n, grit=specialist), headers=versioned(game))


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
