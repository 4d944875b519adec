"""Making, finding, reading and erasing games."""

from functools import partial
from typing import Annotated, Any

from fastapi import Query, Response

from api.http.calls import Call
from api.http.describing import IF_MATCH, schema_ref
from api.http.routes.plays import game_of, plain_command, versioned
from api.http.routing import Routes, json_answer, typed_body
from domain import lifecycle
from domain.access import Caller, require_key_for_external_id
from domain.game import Game
from domain.lifecycle import Founded, Founder
from domain.limits import MIB
from domain.ports import Records
from schemas.commands import NewGame
from schemas.export import read_export
from schemas.fields import Name
from schemas.kinds import Kind

IMPORT_BYTES = 96 * MIB
Limit = Annotated[int, Query(ge=1, le=1000, description="How many at most.")]
ExternalId = Annotated[Name | None, Query(description="Your own name for the game, such as a channel's id.")]


def add_founding(routes: Routes, kind: Kind[Any]) -> None:
    noun, name, created = kind.noun, kind.noun.title(), kind.shapes.created

    async def create(call: Call, body: NewGame[Any]) -> Response:
        founder = Founder(key=call.key, external_id=body.external_id)
        return _created(kind, await lifecycle.start(call.house, body.opening(), founder))

    routes.add("POST", kind.base, f"create{name}", f"Start a {noun}", needs="founder", answers=created, status=201)(
        typed_body(create, kind.new)
    )

    @routes.add("GET", kind.base, f"list{name}s", f"List an API key's {noun}s", needs="key", answers=kind.shapes.games)
    async def find(
        call: Call,
        external_id: ExternalId = None,
        after: Annotated[str, Query(pattern="^[0-9a-f]{0,64}$", description="The last page's `next_cursor`.")] = "",
        limit: Limit = 100,
    ) -> Response:
        owned = partial(_owned, call.caller, noun, external_id, after, limit + 1)
        games = await call.house.repository.read(owned)
        cursor = games[limit - 1].id if len(games) > limit else None
        return json_answer(kind.shapes.games([kind.view(game, call.caller) for game in games[:limit]], cursor))

    @routes.add(
        "POST",
        f"{kind.base}/import",
        f"import{name}",
        f"Import a {noun}",
        needs="founder",
        answers=created,
        status=201,
        most_bytes=IMPORT_BYTES,
        extra={"requestBody": {"content": {"application/json": {"schema": schema_ref(f"{name}Export")}}}},
    )
    async def import_game(call: Call, external_id: ExternalId = None) -> Response:
        """Checks an export, and makes a new game that plays on from the same point with a new seed."""
        if external_id is not None:
            require_key_for_external_id(call.key.key_name if call.key else None)
        call.require_json()
        archive = await call.app.state.aside.run(partial(read_export, call.content or b"{}", noun))
        founder = Founder(key=call.key, external_id=external_id)
        return _created(kind, await lifecycle.restore(call.house, kind.rules, archive, founder))


def add(routes: Routes, kind: Kind[Any]) -> None:
    noun, name = kind.noun, kind.noun.title()

    @routes.add(
        "GET", "", f"get{name}", f"Read the {noun}", needs="spectator", answers=kind.shapes.view, etag="version"
    )
    async def read(call: Call) -> Response:
        """The game as it is now, with what this caller may do `next`. The `ETag` is its version."""
        game = await game_of(call)
        return json_answer(kind.view(game, call.caller), headers=versioned(game))

    plain_command(routes, "PATCH", "", f"edit{name}", f"Change the {noun}'s settings", kind.edit, "owner")

    conditional = {"parameters": [IF_MATCH], "problems": [412]}

    @routes.add("DELETE", "", f"delete{name}", f"Erase the {noun}", needs="owner", status=204, extra=conditional)
    async def erase(call: Call) -> Response:
        """Erases the game with its log, tables and tokens. This cannot be undone."""
        await lifecycle.erase(call.house, call.game_id, call.guard())
        return Response(status_code=204)


def _created(kind: Kind[Any], founded: Founded[Any]) -> Response:
    game, entry = founded.played.game, founded.played.entry
    answer = kind.shapes.created(entry, kind.view(game, Caller(entry.actor.id, "owner")), founded.token)
    return json_answer(answer, 201, {"Location": f"{kind.base}/{game.id}", **versioned(game)})


def _owned(
    key: Caller, noun: str, external_id: str | None, after: str, limit: int, records: Records
) -> list[Game[Any]]:
    if external_id is None:
        return records.games.owned_by(str(key.key_name), noun, after, limit)
    game = records.games.find(str(key.key_name), external_id)
    return [game] if game and game.rules.kind == noun else []
