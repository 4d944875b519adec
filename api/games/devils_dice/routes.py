"""The routes that only Devil's Dice has. None of them changes anything."""

from typing import Annotated

from fastapi import Path, Query, Response

from api.http.dependencies import ANYONE, Spectator
from api.http.openapi.declarations import CACHED, CACHED_LIST, VERSIONED, declare_json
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
    tags=["Devil's Dice"],
    responses=declare_json(OddsList),
    openapi_extra=VERSIONED,
)
async def get_odds(visitor: Spectator, contact: ContactQuery = None) -> Response:
    game = await visitor.load_game()
    return build_versioned_response(list_odds(game.state, contact), game)


@router.get(
    "/moves",
    operation_id="listMoves",
    summary="Read the moves menu",
    tags=["Reference"],
    dependencies=[ANYONE],
    responses=declare_json(Menu),
    openapi_extra=CACHED_LIST,
)
async def list_moves() -> Response:
    return build_json_response(Menu(items=list(_MOVES_BY_SLUG.values())))


@router.get(
    "/moves/{move}",
    operation_id="getMove",
    summary="Read one move",
    tags=["Reference"],
    dependencies=[ANYONE],
    responses=declare_json(MenuMove),
    openapi_extra=CACHED,
)
async def get_move(move: Annotated[str, Path(description="Its slug.", examples=["get-bloody"])]) -> Response:
    slug = normalise_name(move)
    if slug not in _MOVES_BY_SLUG:
        raise NotFound("not-found", f"There is no such move. The menu has {format_list(_MOVES_BY_SLUG)}.")
    return build_json_response(_MOVES_BY_SLUG[slug])


@router.get(
    "/prologue",
    operation_id="getPrologue",
    summary="Read the prologue's questions",
    tags=["Reference"],
    dependencies=[ANYONE],
    responses=declare_json(QuestionList),
    openapi_extra=CACHED,
)
async def get_prologue() -> Response:
    return build_json_response(QuestionList(items=QUESTIONS))


@router.get(
    "/attributes",
    operation_id="listAttributes",
    summary="Read the five attributes",
    tags=["Reference"],
    dependencies=[ANYONE],
    responses=declare_json(AttributeList),
    openapi_extra=CACHED_LIST,
)
async def list_attributes() -> Response:
    return build_json_response(describe_attributes())
