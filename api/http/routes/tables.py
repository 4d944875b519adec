"""A game's own oracle tables."""

import asyncio
import re
from typing import Annotated, Any

from fastapi import Path, Query, Response

from api.http.calls import Call
from api.http.describing import schema_ref
from api.http.problems import WrongMediaType
from api.http.routes.oracles import Slug
from api.http.routes.plays import command_route, run
from api.http.routing import Routes, json_answer
from domain.limits import KIB
from domain.oracles.commands import own_table
from domain.oracles.tables import Table
from domain.wording import listed
from schemas.fields import Name
from schemas.kinds import Kind
from schemas.oracles import TableList
from schemas.table_text.reader import TEXT_TYPES
from schemas.tables import TableRequest, Upload, table_from_json, table_from_text, table_removal

TABLE_BYTES = 256 * KIB
TableSlug = Annotated[Slug, Path(description="The table's id, by which it is rolled.", examples=["weather"])]
TableName = Annotated[Name | None, Query(description="The table's name, in place of any that the body gives.")]
_CHARSET = re.compile(r';\s*charset\s*=\s*"?([^";\s]*)', re.IGNORECASE)
_EXAMPLES = {
    "text/csv": "Roll,Result\n1-4,Rain\n5-6,Fog\n",
    "text/tab-separated-values": "Min\tMax\tResult\n1\t4\tRain\n5\t6\tFog\n",
    "text/markdown": "# Weather\n\n| d6 | Result |\n|---|---|\n| 1-4 | Rain |\n| 5-6 | Fog |\n",
    "text/plain": "Rain\nFog\n",
}
# Only JSON is under `content`: openapi-python-client warns of any text type there, and offers no way to send one.
_BODY = {
    "description": "JSON, or text under its own `Content-Type`:\n\n"
    + "\n\n".join(f"`{media_type}`\n\n```\n{text}```" for media_type, text in _EXAMPLES.items()),
    "content": {"application/json": {"schema": schema_ref(TableRequest.__name__)}},
    "x-text-content": {
        media_type: {"schema": {"type": "string"}, "examples": {"example": {"value": text}}}
        for media_type, text in _EXAMPLES.items()
    },
}


def add(routes: Routes, kind: Kind[Any]) -> None:
    noun, path = kind.noun.title(), "/tables/{slug}"
    routes.shapes.append(TableRequest)

    @routes.add("GET", "/tables", f"list{noun}Tables", "List the game's tables", needs="spectator", answers=TableList)
    async def listing(call: Call) -> Response:
        return json_answer(TableList(await call.house.repository.read(lambda each: each.tables.all(call.game_id))))

    @routes.add("GET", path, f"get{noun}Table", "Read a table", needs="spectator", answers=Table)
    async def read(call: Call, slug: TableSlug) -> Response:
        return json_answer(await call.house.repository.read(lambda records: own_table(records, call.game_id, slug)))

    upload = {"most_bytes": TABLE_BYTES, "extra": {"requestBody": _BODY}}

    @command_route(routes, "PUT", path, f"put{noun}Table", "Add or replace a table", "owner", **upload)
    async def put(call: Call, slug: TableSlug, name: TableName = None) -> Response:
        """Takes JSON, a spreadsheet's export (`text/csv`, `text/tab-separated-values`), a Markdown table
        (`text/markdown`) or a list (`text/plain`), of up to 256 KiB. Undo passes over it."""
        return await run(call, (await asyncio.to_thread(_upload_in, call, slug, name)).command())

    @command_route(routes, "DELETE", path, f"remove{noun}Table", "Remove a table", "owner")
    async def remove(call: Call, slug: TableSlug) -> Response:
        """The log keeps its rows. Undo passes over it."""
        return await run(call, table_removal(slug))


def _upload_in(call: Call, slug: str, name: str | None) -> Upload:
    if call.media_type in TEXT_TYPES:
        charset = _CHARSET.search(call.headers["content-type"])
        return table_from_text(slug, name, call.content, call.media_type, charset[1] if charset else None)
    if call.content and not call.is_json:
        types = listed(["application/json", *TEXT_TYPES], "or")
        raise WrongMediaType("unsupported-media-type", f"Send the table with a “Content-Type” of {types}.")
    return table_from_json(slug, name, call.content)
