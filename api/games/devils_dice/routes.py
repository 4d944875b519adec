"""The routes that only Devil's Dice has. None of them changes anything."""

from typing import Annotated

from fastapi import Path, Query, Response

from api.http.dependencies import ANYONE, Spectator
from api.http.openapi.declarations import CACHED, CACHED_LIST, VERSIONED
from api.http.responses import build_json_response, build_versioned_response
from api.http.routing import Router
from domain.core.errors import NotFound
from domain.core.text.wording import format_list, normalise_name
from domain.devils_dice.character import ContactRole
from domain.devils_dice.questions import QUESTIONS
from schemas.devils_dice.reference import (
    AttributeList,
    Menu,
    MenuMove,
    OddsList,
    QuestionList,
    build_menu,
    describe_attributes,
    list_odds,
)
from schemas.requests.fields import Typed

router = Router()
_MOVES_BY_SLUG = build_menu()
ContactQuery = Annotated[Typed[ContactRole] | None, Query(description="Count this contact in the moves that take one.")]


@router.get(
    "/sessions/{id}/odds",
    operation_id="getOdds",
    summary="Read each move's pool and odds",
    response_model=OddsList,
    openapi_extra=VERSIONED,
)
async def get_odds(visitor: Spectator, contact: ContactQuery = None) -> Response:
    """Gives the pool that each move would roll now, where its dice come from, and the chance of each outcome."""
    game = await visitor.load_game()
    return build_versioned_response(list_odds(game.state, contact), game)


@router.get(
    "/moves",
    operation_id="listMoves",
    summary="Read the moves menu",
    dependencies=[ANYONE],
    response_model=Menu,
    openapi_extra=CACHED_LIST,
)
async def list_moves() -> Response:
    """Lists the moves of Devil's Dice, with when to make each, how its pool is built and what its outcomes do."""
    return build_json_response(Menu(items=list(_MOVES_BY_SLUG.values())))


@router.get(
    "/moves/{move}",
    operation_id="getMove",
    summary="Read one move",
    dependencies=[ANYONE],
    response_model=MenuMove,
    openapi_extra=CACHED,
)
async def get_move(
    move: Annotated[str, Path(description="Give the move's `id`.", examples=["get-bloody"])],
) -> Response:
    """Returns one of the moves that `GET /moves` lists."""
    slug = normalise_name(move)
    if slug not in _MOVES_BY_SLUG:
        raise NotFound("not-found", f"There is no such move. The moves are {format_list(_MOVES_BY_SLUG)}.")
    return build_json_response(_MOVES_BY_SLUG[slug])


@router.get(
    "/prologue",
    operation_id="getPrologue",
    summary="Read the prologue's questions",
    dependencies=[ANYONE],
    response_model=QuestionList,
    openapi_extra=CACHED,
)
async def get_prologue() -> Response:
    """Lists the questions that create Kassandra, with the answer that each face of the die gives."""
    return build_json_response(QuestionList(items=QUESTIONS))


@router.get(
    "/attributes",
    operation_id="listAttributes",
    summary="Read the five attributes",
    dependencies=[ANYONE],
    response_model=AttributeList,
    openapi_extra=CACHED_LIST,
)
async def list_attributes() -> Response:
    """Lists Kassandra's attributes, with what each one measures and the word for each rating."""
    return build_json_response(describe_attributes())
