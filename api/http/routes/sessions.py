"""The routes that only Devil's Dice has, besides its plays."""

from typing import Annotated

from fastapi import Path, Response

from api.http.calls import Call
from api.http.routes.plays import command_route, game_of, plain_command, run, versioned
from api.http.routing import Routes, json_answer
from domain import limits
from domain.devils_dice.questions import QUESTIONS
from domain.errors import NotFound
from domain.wording import listed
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
from schemas.devils_dice.requests import ContractEdit, SheetEdit
from schemas.fields import canonical


def add(routes: Routes) -> None:
    plain_command(routes, "PATCH", "/character", "editSheet", "Edit Kassandra's sheet", SheetEdit)

    @command_route(routes, "PATCH", "/contracts/{n}", "editContract", "Edit a contract")
    async def edit_contract(
        call: Call,
        n: Annotated[int, Path(ge=1, le=limits.LARGEST_ID, description="The contract's id.", examples=[1])],
        body: ContractEdit,
    ) -> Response:
        return await run(call, body.command(n))

    @routes.add(
        "GET", "/odds", "getOdds", "Read each move's pool and odds", needs="spectator", answers=OddsList, etag="version"
    )
    async def odds(call: Call) -> Response:
        game = await game_of(call)
        return json_answer(odds_in(game.state), headers=versioned(game))


def add_reference(routes: Routes) -> None:
    moves = menu()

    @routes.reference("/moves", "listMoves", "Read the moves menu", Menu)
    async def listing(call: Call) -> Response:
        return json_answer(Menu(list(moves.values())))

    @routes.reference("/moves/{move}", "getMove", "Read one move", MenuMove)
    async def one(call: Call, move: Annotated[str, Path(description="Its slug.", examples=["get-bloody"])]) -> Response:
        if canonical(move) not in moves:
            raise NotFound("not-found", f"There is no such move. The menu has {listed(moves)}.")
        return json_answer(moves[canonical(move)])

    @routes.reference("/prologue", "getPrologue", "Read the prologue's questions", QuestionList)
    async def prologue(call: Call) -> Response:
        return json_answer(QuestionList(QUESTIONS))

    @routes.reference("/attributes", "listAttributes", "Read the five attributes", AttributeList)
    async def scales(call: Call) -> Response:
        return json_answer(attributes())
