"""The routes that only Band of Blades has. None of them changes anything."""

from typing import Annotated, Any

from fastapi import Query, Response

from api.http.dependencies import ANYONE, PathNumber, Player, Spectator
from api.http.openapi.declarations import CACHED, VERSIONED, Responses, declare_conflicts
from api.http.responses import build_json_response, build_versioned_response
from api.http.routing import Router
from domain.band_of_blades.legion.numbered import get_item_in_path
from domain.band_of_blades.moves.attempt_roll import RollChoices
from domain.band_of_blades.moves.rolls import ActionRoll, SetupRoll, Teamwork
from domain.band_of_blades.play_aid import PLAY_AID, PlayAid
from domain.band_of_blades.rolls import rolling
from domain.band_of_blades.rolls.before_the_dice import BONUS_SPAN
from domain.band_of_blades.rolls.resisting import ConsequenceOdds, compute_resistance_odds
from domain.core.play.inputs import Inputs
from schemas.band_of_blades.campaign import Legionnaire, build_legionnaire
from schemas.requests.bodies import build_move, get_body_model

ActionRollBody: Any = get_body_model(ActionRoll)
TeamworkBody: Any = get_body_model(Teamwork)
SetupBody: Any = get_body_model(SetupRoll)
ChoicesBody: Any = get_body_model(RollChoices)

router = Router()


def _declare_preview_conflicts(inputs: type[Inputs]) -> Responses:
    """A preview is refused whenever its roll would be, except that it does not look up the cards in `about`."""
    return declare_conflicts(code for code in inputs.list_conflicts() if code != "unknown-card")


@router.post(
    "/campaigns/{id}/preview",
    operation_id="previewActionRoll",
    summary="Preview a roll",
    responses=_declare_preview_conflicts(ActionRoll),
    response_model=rolling.Preview,
    openapi_extra=VERSIONED,
)
async def preview_action_roll(visitor: Player, body: ActionRollBody) -> Response:
    """Gives the pool, cost and odds of an action roll, or the error that it would get. It changes nothing."""
    move = build_move(ActionRoll, body)
    game = await visitor.load_game()
    preview = move.preview(game.state, visitor.caller)
    return build_versioned_response(preview, game)


@router.post(
    "/campaigns/{id}/preview/teamwork",
    operation_id="previewTeamwork",
    summary="Preview a team's roll",
    responses=_declare_preview_conflicts(Teamwork),
    response_model=rolling.Preview,
    openapi_extra=VERSIONED,
)
async def preview_teamwork(visitor: Player, body: TeamworkBody) -> Response:
    """Gives the leader's pool, and the team's odds and stakes. It changes nothing."""
    move = build_move(Teamwork, body)
    game = await visitor.load_game()
    preview = move.preview(game.state, visitor.caller)
    return build_versioned_response(preview, game)


@router.post(
    "/campaigns/{id}/preview/setup",
    operation_id="previewSetup",
    summary="Preview a setup",
    responses=_declare_preview_conflicts(SetupRoll),
    response_model=rolling.Preview,
    openapi_extra=VERSIONED,
)
async def preview_setup(visitor: Player, body: SetupBody) -> Response:
    """Gives a setup's pool and odds, and changes nothing. A setup by fortune puts nothing at stake, so the numbers in
    its `assessment` are all 0."""
    move = build_move(SetupRoll, body)
    game = await visitor.load_game()
    preview = move.preview(game.state, visitor.caller)
    return build_versioned_response(preview, game)


@router.post(
    "/campaigns/{id}/attempts/{n}/preview",
    operation_id="previewAttempt",
    summary="Preview an attempt",
    responses=_declare_preview_conflicts(RollChoices),
    response_model=rolling.Preview,
    openapi_extra=VERSIONED,
)
async def preview_attempt(visitor: Player, n: PathNumber, body: ChoicesBody) -> Response:
    """Gives the pool, cost, odds and stakes of rolling an attempt with these choices. It changes nothing."""
    choices = build_move(RollChoices, body)
    game = await visitor.load_game()
    preview = choices.preview(game.state, visitor.caller, number=n)
    return build_versioned_response(preview, game)


@router.get(
    "/campaigns/{id}/characters/{n}",
    operation_id="getCharacter",
    summary="Read a character",
    response_model=Legionnaire,
    openapi_extra=VERSIONED,
)
async def get_character(visitor: Spectator, n: PathNumber) -> Response:
    """Returns one soldier's sheet."""
    game = await visitor.load_game()
    soldier = get_item_in_path(game.state.characters, n, "character")
    legionnaire = build_legionnaire(soldier, is_owner=visitor.caller.role == "owner")
    return build_versioned_response(legionnaire, game)


@router.get(
    "/campaigns/{id}/consequences/{n}/odds",
    operation_id="getConsequenceOdds",
    summary="Read the odds of resisting",
    response_model=ConsequenceOdds,
    responses=declare_conflicts(["no-specialist", "no-uses", "no-help", "not-active"]),
    openapi_extra=VERSIONED,
)
async def get_consequence_odds(
    visitor: Spectator,
    n: PathNumber,
    specialist: Annotated[bool, Query(description="Count a use of the specialist action Grit.")] = False,
    bonus_dice: Annotated[int, Query(ge=BONUS_SPAN[0], le=BONUS_SPAN[-1], description="Count these extra dice.")] = 0,
) -> Response:
    """Gives the pool and the likely stress of resisting a consequence with each attribute. It changes nothing."""
    game = await visitor.load_game()
    odds = compute_resistance_odds(game.state, n, grit=specialist, bonus=bonus_dice)
    return build_versioned_response(odds, game)


@router.get(
    "/rules/band-of-blades",
    operation_id="getPlayAid",
    summary="Read the Band of Blades aid",
    dependencies=[ANYONE],
    response_model=PlayAid,
    openapi_extra=CACHED,
)
async def get_play_aid() -> Response:
    """Returns the game's tables of positions, effects, consequences, harm, scale and bargains."""
    return build_json_response(PLAY_AID)
