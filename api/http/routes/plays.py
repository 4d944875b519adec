"""Commands: each route turns its body into a command, and sends it down the one path."""

from collections.abc import Callable
from typing import Any

from fastapi import Response

from api.http.calls import Call
from api.http.gate import Needs
from api.http.routing import PRIVATE, Endpoint, Routes, json_answer, typed_body
from domain.game import Game
from domain.play import Command, load, play
from schemas.commands import Play
from schemas.games import KINDS
from schemas.kinds import Kind


def versioned(game: Game[Any]) -> dict[str, str]:
    return {"ETag": f'"{game.version}"', **PRIVATE}


async def game_of(call: Call) -> Game[Any]:
    return await call.house.repository.read(lambda records: load(records, call.game_id))


async def run(call: Call, command: Command[Any]) -> Response:
    played = await play(call.house, call.game_id, call.caller, command, call.guard())
    kind = KINDS[played.game.rules.kind]
    headers = versioned(played.game) | ({"Idempotent-Replayed": "true"} if played.replayed else {})
    return json_answer(kind.shapes.answer(played.entry, kind.view(played.game, call.caller)), headers=headers)


def command_route(
    routes: Routes, method: str, path: str, operation: str, summary: str, needs: Needs = "player", **more: Any
) -> Callable[[Endpoint], Endpoint]:
    answer = KINDS[routes.kind].shapes.answer
    return routes.add(method, path, operation, summary, needs=needs, answers=answer, command=True, **more)


def plain_command(
    routes: Routes, method: str, path: str, operation: str, summary: str, body: type[Any], needs: Needs = "player"
) -> None:
    """A command that needs nothing but its body."""

    async def endpoint(call: Call, body: Play[Any]) -> Response:
        return await run(call, body.command())

    command_route(routes, method, path, operation, summary, needs)(typed_body(endpoint, body))


def add(routes: Routes, kind: Kind[Any]) -> None:
    for each in kind.plays:
        plain_command(routes, "POST", each.path, each.operation, each.title, each, each.needs)
