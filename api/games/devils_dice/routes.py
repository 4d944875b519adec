"""The reads that only Devil's Dice has."""

from functools import partial
from typing import Annotated

from fastapi import Path, Query, Response

from api.http.answers import json_answer, versioned
from api.http.dependencies import ANYONE, Spectator
from api.http.openapi_parts import CACHED, CACHED_LIST, VERSIONED, json_of
from api.http.routing import Router
from domain.core.errors import NotFound
from domain.core.wording import canonical, listed
from domain.devils_dice.character import ContactRole
from domain.devils_dice.questions import QUESTIONS
from schemas.devils_dice.reference import (
    AttributeList,
    Menu,
    MenuMove,
    OddsList,
    QuestionList,
    attributes,
    menu,
    odds_in,
)
from schemas.fields import Typed

router = Router()
reference = partial(router.get, tags=["Reference"], dependencies=[ANYONE], openapi_extra=CACHED)
_MOVES = menu()
Helping = Annotated[Typed[ContactRole] | None, Query(description="Count this contact in the moves that take one.")]


@router.get(
    "/sessions/{id}/odds",
    operation_id="getOdds",
    summary="Read each move's pool and odds",
    tags=["Devil's Dice"],
    responses=json_of(OddsList),
    openapi_extra=VERSIONED,
)
async def odds(visitor: Spectator, contact: Helping = None) -> Response:
    game = await visitor.game()
    return json_answer(odds_in(game.state, contact), headers=versioned(game))


@reference(
    "/moves",
    operation_id="listMoves",
    summary="Read the moves menu",
    responses=json_of(Menu),
    openapi_extra=CACHED_LIST,
)
async def list_moves() -> Response:
    return json_answer(Menu(list(_MOVES.values())))


@reference("/moves/{move}", operation_id="getMove", summary="Read one move", responses=json_of(MenuMove))
async def read_move(move: Annotated[str, Path(description="Its slug.", examples=["get-bloody"])]) -> Response:
    if canonical(move) not in _MOVES:
        raise NotFound("not-found", f"There is no such move. The menu has {listed(_MOVES)}.")
    return json_answer(_MOVES[canonical(move)])


@reference(
    "/prologue", operation_id="getPrologue", summary="Read the prologue's questions", responses=json_of(QuestionList)
)
async def prologue() -> Response:
    return json_answer(QuestionList(QUESTIONS))


@reference(
    "/attributes",
    operation_id="listAttributes",
    summary="Read the five attributes",
    responses=json_of(AttributeList),
    openapi_extra=CACHED_LIST,
)
async def list_attributes() -> Response:
    return json_answer(attributes())
