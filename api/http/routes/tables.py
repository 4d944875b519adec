"""A game's own oracle tables."""

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

from anyio import to_thread
from fastapi import Path, Query, Request, Response

from api.http.answers import command_headers, json_answer, streamed_page
from api.http.bodies import is_json, media_type_of, read_body
from api.http.dependencies import IdempotencyKey, IfMatch, Owner, Spectator, Visitor, preconditions_of
from api.http.openapi_parts import json_of, json_of_either, schema_ref
from api.http.problems import TooLarge, WrongMediaType
from api.http.routing import EveryGameRouter
from api.table_files.reading import FILE_TYPES
from api.table_files.uploads import File, Upload, chosen, table_in, tables_in
from domain.core.limits import MIB
from domain.core.tables import Table, with_chances
from domain.core.wording import listed
from domain.services.commands import Command
from domain.services.play import Preconditions, play
from domain.services.tables import names_of, table_of, tables_of
from schemas.fields import Name, Slug
from schemas.oracles import DryRun, TableList
from schemas.presenting import answer_of
from schemas.tables import TableRequest

_BYTES = MIB
_SIFTED_BYTES = 8 * MIB
_JSON_LINES = ("application/x-ndjson", "application/jsonl")
Columns = Literal["joined", "separate"]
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
    "description": "JSON, a workbook, or text under its own `Content-Type`:\n\n"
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
    """Takes JSON (ours, Foundry's or Datasworn's), a workbook (.xlsx, .ods), a sheet as text (`text/csv`,
    `text/tab-separated-values`), Markdown (`text/markdown`) or a list (`text/plain`), of up to 1 MiB. `skipped` names
    every line that is not in the table. Undo passes over it."""
    upload = await _aside(request, partial(table_in, await _file(request, _BYTES), slug, name))
    return await _answer(visitor, upload.putting(), upload, preconditions_of(key, tags))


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
    only: Annotated[str, Query(description="Keep just these slugs of the preview, parted by commas.")] = "",
    columns: Annotated[Columns, Query(description="`separate` makes a table of each column of results.")] = "joined",
    key: IdempotencyKey = None,
    tags: IfMatch = None,
) -> Response:
    """Takes any file that PUT does, with one table or many. One that cannot be rolled is named in `skipped`. Slugs come
    from the names. It replaces only a table of the same name. With `only` or `dry_run`, JSON may be 8 MiB."""
    slugs = [slug.strip() for slug in only.split(",") if slug.strip()]
    is_sifted = (slugs or dry_run) and media_type_of(request) not in FILE_TYPES
    file = await _file(request, _SIFTED_BYTES if is_sifted else _BYTES)
    upload = await _aside(request, partial(tables_in, file, name, separate=columns == "separate"))
    priced = await _aside(request, lambda: [with_chances(table) for table in upload.tables])
    if dry_run:
        held = await names_of(visitor.services, visitor.game_id)
        return await _aside(request, lambda: json_answer(DryRun(chosen(priced, held, slugs), upload.shown)))
    return await _answer(visitor, upload.adding(priced, slugs), upload, preconditions_of(key, tags))


async def _file(request: Request, most: int) -> File:
    try:
        content, media_type = await read_body(request, most), media_type_of(request)
    except TooLarge as error:
        raise TooLarge(error.code, f"{error.detail} JSON may be 8 MiB in a POST with `only` or `dry_run`.") from None
    if content and not is_json(request) and media_type not in (*FILE_TYPES, *_JSON_LINES):
        types = listed(["application/json", *FILE_TYPES], "or")
        raise WrongMediaType("unsupported-media-type", f"Send the table with a “Content-Type” of {types}.")
    charset = _CHARSET.search(request.headers.get("content-type", ""))
    return File(content, media_type, charset[1] if charset else None)


async def _aside(request: Request, work: Callable[[], T]) -> T:
    return await to_thread.run_sync(work, limiter=request.app.state.busy_threads)


async def _answer(visitor: Visitor, command: Command[Any], upload: Upload, preconditions: Preconditions) -> Response:
    played = await play(visitor.services, visitor.game_id, visitor.caller, command, preconditions)
    answer = vars(answer_of(played.game, played.entry, visitor.caller)) | {"skipped": upload.shown}
    return json_answer(answer, headers=command_headers(played))
