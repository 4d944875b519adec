"""A game's own oracle tables."""

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from anyio import to_thread
from fastapi import Path, Query, Request, Response

from api.http.answers import json_answer, streamed_page
from api.http.bodies import is_json, media_type_of, read_body
from api.http.dependencies import IdempotencyKey, IfMatch, Owner, Spectator
from api.http.openapi_parts import json_of, json_of_either, schema_ref
from api.http.problems import WrongMediaType
from api.http.routing import EveryGameRouter
from api.table_files.text.reader import TEXT_TYPES
from api.table_files.uploads import table_from_json, table_from_text, tables_from_json, tables_from_text
from domain.core.limits import MIB
from domain.core.tables import Table, with_chances
from domain.core.wording import listed
from domain.oracles.slugs import placed
from domain.services.tables import names_of, table_of, tables_of
from schemas.fields import Name, Slug
from schemas.oracles import DryRun, TableList
from schemas.tables import TableRequest

TABLE_BYTES = MIB
T = TypeVar("T")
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
    "content": {"application/json": {"schema": schema_ref(TableRequest)}},
    "x-text-content": {
        media_type: {"schema": {"type": "string"}, "examples": {"example": {"value": text}}}
        for media_type, text in _EXAMPLES.items()
    },
}


router = EveryGameRouter()


@router.get(
    "/{id}/tables", operation_id="list{Noun}Tables", summary="List the game's tables", responses=json_of(TableList)
)
async def list_tables(visitor: Spectator) -> Response:
    return streamed_page(map(with_chances, part) async for part in tables_of(visitor.services, visitor.game_id))


@router.get("/{id}/tables/{slug}", operation_id="get{Noun}Table", summary="Read a table", responses=json_of(Table))
async def read_table(visitor: Spectator, slug: TableSlug) -> Response:
    return json_answer(with_chances(await table_of(visitor.services, visitor.game_id, slug)))


@router.put(
    "/{id}/tables/{slug}",
    operation_id="put{Noun}Table",
    summary="Add or replace a table",
    responses=json_of("{Noun}Answer"),
    openapi_extra={"requestBody": _BODY},
)
async def put_table(
    request: Request,
    visitor: Owner,
    slug: TableSlug,
    name: TableName = None,
    key: IdempotencyKey = None,
    tags: IfMatch = None,
) -> Response:
    """Takes JSON (ours, Foundry's or Datasworn's), a spreadsheet's export (`text/csv`, `text/tab-separated-values`),
    Markdown (`text/markdown`) or a list (`text/plain`), of up to 1 MiB. Undo passes over it."""
    upload = await _read(request, partial(table_from_json, slug, name), partial(table_from_text, slug, name))
    return await visitor.play(upload.command(), key, tags)


@router.post(
    "/{id}/tables",
    operation_id="add{Noun}Tables",
    summary="Add every table in a file",
    responses=json_of_either("{Noun}Answer", DryRun),
    openapi_extra={"requestBody": _BODY},
)
async def add_tables(
    request: Request,
    visitor: Owner,
    name: Annotated[Name | None, Query(description="The name of a table that the file leaves unnamed.")] = None,
    dry_run: Annotated[bool, Query(description="Answer with `tables` as understood, and change nothing.")] = False,
    key: IdempotencyKey = None,
    tags: IfMatch = None,
) -> Response:
    """Takes any file that PUT does, with one table or many, and adds all or none. Slugs come from the names. It
    replaces only a table of the same name."""
    uploads = await _read(request, partial(tables_from_json, name), partial(tables_from_text, name))
    priced = await to_thread.run_sync(list, map(with_chances, uploads.tables), limiter=request.app.state.busy_threads)
    if dry_run:
        return json_answer(DryRun(placed(priced, await names_of(visitor.services, visitor.game_id))))
    return await visitor.play(uploads.command(priced), key, tags)


async def _read(request: Request, as_json: Callable[[bytes], T], as_text: Callable[[bytes, str, str | None], T]) -> T:
    content = await read_body(request, TABLE_BYTES)
    if (media_type := media_type_of(request)) in TEXT_TYPES:
        charset = _CHARSET.search(request.headers["content-type"])
        reader = partial(as_text, content, media_type, charset[1] if charset else None)
    elif content and not is_json(request):
        types = listed(["application/json", *TEXT_TYPES], "or")
        raise WrongMediaType("unsupported-media-type", f"Send the table with a “Content-Type” of {types}.")
    else:
        reader = partial(as_json, content)
    return await to_thread.run_sync(reader, limiter=request.app.state.busy_threads)
