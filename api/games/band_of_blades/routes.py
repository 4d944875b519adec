"""The reads that only Band of Blades has."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import Query, Response

from api.http.answers import json_answer, versioned
from api.http.dependencies import ANYONE, Number, Player, Spectator, Visitor
from api.http.openapi_parts import CACHED, VERSIONED, json_of
from api.http.routing import Router
from domain.band_of_blades.legion.numbered import named_in_path
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.attempt_roll import RollChoices
from domain.band_of_blades.moves.rolls import ActionRoll, SetupRoll, Teamwork
from domain.band_of_blades.play_aid import PLAY_AID, PlayAid
from domain.band_of_blades.rolls import rolling
from domain.band_of_blades.rolls.before_the_dice import BONUS_SPAN
from domain.band_of_blades.rolls.resisting import ConsequenceOdds, odds_of_resisting
from domain.core.access import Caller
from schemas.band_of_blades.campaign import Legionnaire, build_legionnaire
from schemas.bodies import body_of, build_move

ActionRollBody: Any = body_of(ActionRoll)
TeamworkBody: Any = body_of(Teamwork)
SetupBody: Any = body_of(SetupRoll)
ChoicesBody: Any = body_of(RollChoices)

router = Router()
previewing = partial(router.post, tags=["Band of Blades"], responses=json_of(rolling.Preview), openapi_extra=VERSIONED)


@previewing("/campaigns/{id}/preview", operation_id="previewActionRoll", summary="Preview a roll")
async def preview(visitor: Player, body: ActionRollBody) -> Response:
    """An action roll's pool, working, cost and odds, or its refusal. It changes nothing."""
    return await _previewed(visitor, build_move(ActionRoll, body).preview)


@previewing("/campaigns/{id}/preview/teamwork", operation_id="previewTeamwork", summary="Preview a team's roll")
async def preview_teamwork(visitor: Player, body: TeamworkBody) -> Response:
    """The leader's pool, and the team's odds and stakes. It changes nothing."""
    return await _previewed(visitor, build_move(Teamwork, body).preview)


@previewing("/campaigns/{id}/preview/setup", operation_id="previewSetup", summary="Preview a setup")
async def preview_setup(visitor: Player, body: SetupBody) -> Response:
    """By fortune, nothing is at stake, and its `assessment` is all zeros. It changes nothing."""
    return await _previewed(visitor, build_move(SetupRoll, body).preview)


@previewing("/campaigns/{id}/attempts/{n}/preview", operation_id="previewAttempt", summary="Preview an attempt")
async def preview_attempt(visitor: Player, n: Number, body: ChoicesBody) -> Response:
    """The pool, working, cost, odds and stakes of rolling it with these choices. It changes nothing."""
    return await _previewed(visitor, partial(build_move(RollChoices, body).preview, number=n))


@router.get(
    "/campaigns/{id}/characters/{n}",
    operation_id="getCharacter",
    summary="Read a character",
    tags=["Band of Blades"],
    responses=json_of(Legionnaire),
    openapi_extra=VERSIONED,
)
async def character(visitor: Spectator, n: Number) -> Response:
    game = await visitor.game()
    soldier = named_in_path(game.state.characters, n, "character")
    return json_answer(build_legionnaire(soldier, is_owner=visitor.caller.role == "owner"), headers=versioned(game))


@router.get(
    "/campaigns/{id}/consequences/{n}/odds",
    operation_id="getConsequenceOdds",
    summary="Read the odds of resisting",
    tags=["Band of Blades"],
    responses=json_of(ConsequenceOdds),
    openapi_extra=VERSIONED,
)
async def consequence_odds(
    visitor: Spectator,
    n: Number,
    specialist: Annotated[bool, Query(description="With a use of Grit.")] = False,
    bonus_dice: Annotated[int, Query(ge=BONUS_SPAN[0], le=BONUS_SPAN[-1], description="As `resist` takes them.")] = 0,
) -> Response:
    game = await visitor.game()
    odds = odds_of_resisting(game.state, n, grit=specialist, bonus=bonus_dice)
    return json_answer(odds, headers=versioned(game))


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


async def _previewed(visitor: Visitor, preview: Callable[[CampaignState, Caller], rolling.Preview]) -> Response:
    game = await visitor.game()
    return json_answer(preview(game.state, visitor.caller), headers=versioned(game))
