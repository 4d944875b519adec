"""The routes that only Band of Blades has, besides its moves."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Path, Response

from api.http.calls import Call
from api.http.routes.plays import command_route, game_of, plain_command, run, versioned
from api.http.routing import Routes, json_answer, typed_body
from domain import limits
from domain.band_of_blades import rolling, roster
from domain.band_of_blades.aid import PLAY_AID, PlayAid
from domain.band_of_blades.legion import Legion
from domain.game import Result
from schemas.band_of_blades import edits
from schemas.band_of_blades.rolls import ActionRoll
from schemas.band_of_blades.settings import TracksEdit

Number = Annotated[int, Path(ge=1, le=limits.LARGEST_ID, description="Its id.", examples=[1])]


def add(routes: Routes) -> None:
    @routes.add(
        "POST",
        "/preview",
        "previewActionRoll",
        "Preview a roll",
        needs="player",
        answers=rolling.Preview,
        etag="version",
    )
    async def preview(call: Call, body: ActionRoll) -> Response:
        """An action roll's pool, working, cost and odds, or its refusal. It changes nothing."""
        game = await game_of(call)
        return json_answer(rolling.preview(game.state, call.caller, body.attempt()), headers=versioned(game))

    plain_command(routes, "PATCH", "/tracks", "editTracks", "Set the tracks", TracksEdit, "owner")
    plain_command(routes, "POST", "/characters", "addCharacter", "Add a character", edits.NewCharacter, "owner")
    _add_edit(routes, "character", edits.CharacterEdit)
    _add_removal(routes, "character", roster.remove_character)
    plain_command(routes, "POST", "/clocks", "addClock", "Add a clock", edits.NewClock, "owner")
    _add_edit(routes, "clock", edits.ClockEdit)
    _add_removal(routes, "clock", roster.remove_clock)
    _add_edit(routes, "consequence", edits.ConsequenceEdit)
    _add_removal(routes, "setup", roster.remove_setup)


def add_reference(routes: Routes) -> None:
    @routes.reference("/rules/band-of-blades", "getPlayAid", "Read the Band of Blades aid", PlayAid)
    async def aid(call: Call) -> Response:
        return json_answer(PLAY_AID)


def _add_edit(routes: Routes, noun: str, body: type[Any]) -> None:
    async def edit(call: Call, n: Number, body: edits.ClockEdit) -> Response:
        return await run(call, body.command(n))

    command_route(routes, "PATCH", f"/{noun}s/{{n}}", f"edit{noun.title()}", f"Edit a {noun}", "owner")(
        typed_body(edit, body)
    )


def _add_removal(routes: Routes, noun: str, remove: Callable[[Legion, int], Result[Legion]]) -> None:
    @command_route(routes, "DELETE", f"/{noun}s/{{n}}", f"remove{noun.title()}", f"Remove a {noun}", "owner")
    async def removal(call: Call, n: Number) -> Response:
        """It is logged, and can be undone. Its id is never used again."""
        return await run(call, edits.removal_of(noun, n, remove))
