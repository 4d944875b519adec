"""Routes that read and upload a game's own oracle tables."""

import re
from collections.abc import AsyncIterator, Callable, Iterator
from functools import partial
from typing import Annotated, Literal, TypeVar

from fastapi import Path, Query, Request, Response

from api.http.bodies import TooLarge, WrongMediaType, get_media_type, is_json, read_body
from api.http.concurrency.uploads import reserve_upload
from api.http.dependencies import Owner, Spectator
from api.http.every_game import EveryGameRouter
from api.http.openapi.declarations import (
    COMMAND,
    STRICT_QUERY,
    JsonObject,
    declare_conflicts,
    make_schema_ref,
)
from api.http.pagination import stream_page
from api.http.responses import PRIVATE_HEADERS, build_json_response
from api.http.workers.dispatch import run_in_worker
from api.table_files.blocks.workbooks import WORKBOOK_TYPES
from api.table_files.reading import FILE_TYPES
from api.table_files.uploads import UploadedFile, preview, read_all_tables, read_renamings, read_single_table
from domain.core.chance.tables import Table, add_chances
from domain.core.limits import MIB, TABLES
from domain.core.text.wording import list_ids
from domain.services.moves.tables import load_table, load_table_names, read_tables
from schemas.answers import get_answer_models
from schemas.requests.fields import Name, Slug
from schemas.resources.oracles import DryRun, TableList
from schemas.resources.tables import TableRequest

_MAX_FILE_BYTES = MIB
_MAX_FILTERED_JSON_BYTES = 8 * MIB
"""JSON may be larger when only some of its tables are wanted, or when they are only previewed."""
_JSON_LINES_TYPES = ("application/x-ndjson", "application/jsonl")
Columns = Literal["joined", "separate"]
T = TypeVar("T")
TableSlug = Annotated[Slug, Path(description="This is the table's id, by which it is rolled.", examples=["weather"])]
TableName = Annotated[Name | None, Query(description="This name replaces any that the body gives.")]
_RENAME_DESCRIPTION = "`SLUG:New name` loads that table under the new name. SLUG is as `only` takes it. It may repeat."
_CHARSET = re.compile(r';\s*charset\s*=\s*"?([^";\s]*)', re.IGNORECASE)
_TEXT_EXAMPLES = {
    "text/csv": "Roll,Result\n1-4,Rain\n5-6,Fog\n",
    "text/tab-separated-values": "Min\tMax\tResult\n1\t4\tRain\n5\t6\tFog\n",
    "text/markdown": "# Weather\n\n| d6 | Result |\n|---|---|\n| 1-4 | Rain |\n| 5-6 | Fog |\n",
    "text/plain": "Rain\nFog\n",
}


def _declare_request_body() -> JsonObject:
    """Describes an upload for OpenAPI.

    Only JSON is under `content`: openapi-python-client warns of any text type there, and offers no way to send one.
    """
    paragraphs = ["Send JSON, a workbook, or text with its own `Content-Type`, as in these examples."]
    text_content = {}
    for media_type, text in _TEXT_EXAMPLES.items():
        paragraphs.append(f"`{media_type}`\n\n```\n{text}```")
        text_content[media_type] = {"schema": {"type": "string"}, "examples": {"example": {"value": text}}}
    return {
        "description": "\n\n".join(paragraphs),
        "content": {"application/json": {"schema": make_schema_ref(TableRequest.__name__)}},
        "x-text-content": text_content,
    }


router = EveryGameRouter()


@router.get(
    "/{id}/tables",
    operation_id="list{Noun}Tables",
    summary="List the game's tables",
    response_model=TableList,
    openapi_extra=STRICT_QUERY,
)
async def list_tables(visitor: Spectator) -> Response:
    """Lists the tables that have been added to this game, with their rows."""

    async def generate_slices() -> AsyncIterator[Iterator[Table]]:
        async for tables in read_tables(visitor.services, visitor.game_id):
            yield map(add_chances, tables)

    return stream_page(generate_slices())


@router.get("/{id}/tables/{slug}", operation_id="get{Noun}Table", summary="Read a table", response_model=Table)
async def get_table(visitor: Spectator, slug: TableSlug) -> Response:
    """Returns one of the game's own tables, with the chance of each row."""
    table = await load_table(visitor.services, visitor.game_id, slug)
    return build_json_response(add_chances(table))


@router.put(
    "/{id}/tables/{slug}",
    operation_id="put{Noun}Table",
    summary="Add or replace a table",
    response_model=lambda game: get_answer_models(game).command,
    responses=declare_conflicts(["built-in-table", "unknown-card", "game-full"]),
    openapi_extra={**COMMAND, "requestBody": _declare_request_body()},
)
async def put_table(
    request: Request,
    visitor: Owner,
    slug: TableSlug,
    name: TableName = None,
) -> Response:
    """Stores one table under this slug. The body is JSON (ours, Foundry's or Datasworn's), a workbook (.xlsx or .ods),
    CSV, TSV, Markdown or a plain list, of up to 1 MiB. The answer's `skipped` lists every line that is not in the
    table. Undo does not take it back."""
    upload = await _parse_upload(request, _MAX_FILE_BYTES, partial(read_single_table, slug=slug, name=name))
    played = await visitor.run_command(upload.build_put_command())
    return visitor.build_response(played, skipped=upload.shorten(upload.found.skipped))


@router.post(
    "/{id}/tables",
    operation_id="add{Noun}Tables",
    summary="Add every table in a file",
    response_model=lambda game: get_answer_models(game).command | DryRun,
    response_description="The answer is that of any command, or with `dry_run` the tables as they would be added.",
    responses=declare_conflicts(["built-in-table", "unknown-card", "game-full"]),
    openapi_extra={**COMMAND, "requestBody": _declare_request_body()},
)
async def add_tables(
    request: Request,
    visitor: Owner,
    name: Annotated[Name | None, Query(description="This names a table that the file leaves unnamed.")] = None,
    dry_run: Annotated[bool, Query(description="Answer with `tables` as understood, and change nothing.")] = False,
    only: Annotated[str, Query(description="List slugs, with commas, to load only those, even if in doubt.")] = "",
    columns: Annotated[Columns, Query(description="`separate` makes a table of each column of results.")] = "joined",
    rename: Annotated[list[str] | None, Query(max_length=TABLES, description=_RENAME_DESCRIPTION)] = None,
) -> Response:
    """Adds all the tables in a file, in any format that `PUT` takes. Each slug is made from the table's name, and a
    table replaces only one of the same name. The answer's `skipped` lists any table that cannot be rolled, and any
    that the server had to guess at, unless `only` names it. With `only` or `dry_run`, JSON may be up to 8 MiB."""
    slugs = [slug.strip() for slug in only.split(",") if slug.strip()]
    new_names = read_renamings(rename or ())
    max_bytes = _MAX_FILE_BYTES
    if (slugs or dry_run) and get_media_type(request) not in FILE_TYPES:
        max_bytes = _MAX_FILTERED_JSON_BYTES
    separate = columns == "separate"
    existing_names = await load_table_names(visitor.services, visitor.game_id)
    if dry_run:
        write_preview = partial(
            preview, name=name, separate=separate, existing_names=existing_names, only=slugs, new_names=new_names
        )
        content = await _parse_upload(request, max_bytes, write_preview)
        return Response(content, headers=PRIVATE_HEADERS, media_type="application/json")
    upload = await _parse_upload(request, max_bytes, partial(read_all_tables, name=name, separate=separate))
    command = upload.build_add_command(slugs, new_names)
    played = await visitor.run_command(command)
    skipped = upload.list_skipped(existing_names, slugs)
    return visitor.build_response(played, skipped=upload.shorten(skipped))


async def _parse_upload(request: Request, max_bytes: int, parse: "partial[T]") -> T:
    """Receives the request's file, and has a worker process call `parse` with it."""
    with reserve_upload(request) as reservation:
        file = await _receive_file(request, max_bytes, on_part=reservation.add)
        size = len(file.content)
        if file.media_type in WORKBOOK_TYPES:
            # A workbook of a few bytes may unpack to many.
            size = _MAX_FILE_BYTES
        return await run_in_worker(request, partial(parse, file), size=size)


async def _receive_file(request: Request, max_bytes: int, on_part: Callable[[int], None]) -> UploadedFile:
    """Reads the request's body, and refuses it unless it is a kind of file that can hold tables."""
    try:
        content = await read_body(request, max_bytes, on_part)
    except TooLarge as error:
        raise TooLarge(
            error.code, f"{error.detail} A JSON file can be up to 8 MiB if you POST it with `only` or `dry_run`."
        ) from None
    media_type = get_media_type(request)
    if content and not is_json(request) and media_type not in (*FILE_TYPES, *_JSON_LINES_TYPES):
        types = list_ids(["application/json", *FILE_TYPES], "or")
        raise WrongMediaType(
            "unsupported-media-type",
            "Tables cannot be read from that kind of file. Use a workbook, CSV, Markdown, plain text or JSON. "
            f"Send it with a `Content-Type` of {types}. With curl, send a file with `--data-binary`.",
        )
    return UploadedFile(content=content, media_type=media_type, charset=_find_charset(request))


def _find_charset(request: Request) -> str | None:
    match = _CHARSET.search(request.headers.get("content-type", ""))
    if match is None:
        return None
    return match[1]
