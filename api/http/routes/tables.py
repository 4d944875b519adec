"""A game's own oracle tables."""

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Path, Query, Request, Response

from api.http.answers import PRIVATE, command_headers, json_answer, streamed_page
from api.http.aside import aside_of, caller_of
from api.http.bodies import is_json, media_type_of, read_body
from api.http.dependencies import IdempotencyKey, IfMatch, Owner, Spectator, Visitor, preconditions_of
from api.http.every_game import EveryGameRouter
from api.http.openapi_parts import STRICT_QUERY, json_of, json_of_either
from api.http.problems import TooLarge, WrongMediaType
from api.table_files.blocks.workbooks import WORKBOOK_TYPES
from api.table_files.reading import FILE_TYPES
from api.table_files.uploads import File, preview, read_renamings, table_in, tables_in
from domain.core.limits import MIB, TABLES
from domain.core.tables import Table, with_chances
from domain.core.wording import list_ids
from domain.services.play import play
from domain.services.recording import Played
from domain.services.tables import names_of, table_of, tables_of
from schemas.fields import Name, Slug
from schemas.oracles import DryRun, TableList
from schemas.tables import Skipped, TableRequest

_BYTES = MIB
_SIFTED_BYTES = 8 * MIB
_JSON_LINES = ("application/x-ndjson", "application/jsonl")
Columns = Literal["joined", "separate"]
T = TypeVar("T")
TableSlug = Annotated[Slug, Path(description="The table's id, by which it is rolled.", examples=["weather"])]
TableName = Annotated[Name | None, Query(description="The table's name, in place of any that the body gives.")]
_RENAME = "`SLUG:New name` loads that table under the new name. SLUG is as `only` takes it. It may repeat."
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
    "content": {"application/json": {"schema": TableRequest}},
    "x-text-content": {
        media_type: {"schema": {"type": "string"}, "examples": {"example": {"value": text}}}
        for media_type, text in _EXAMPLES.items()
    },
}


router = EveryGameRouter()


@router.get(
    "/{id}/tables",
    operation_id="list{Noun}Tables",
    summary="List the game's tables",
    responses=json_of(TableList),
    openapi_extra=STRICT_QUERY,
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
    responses=lambda shapes: json_of(shapes.answer),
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
    upload = await _read_aside(request, _BYTES, partial(table_in, slug=slug, name=name))
    played = await play(
        visitor.services, visitor.game_id, visitor.caller, upload.putting(), preconditions_of(key, tags)
    )
    return _answer(visitor, played, upload.shorten(upload.found.skipped))


@router.post(
    "/{id}/tables",
    operation_id="add{Noun}Tables",
    summary="Add every table in a file",
    responses=lambda shapes: json_of_either(shapes.answer, DryRun),
    openapi_extra={"requestBody": _BODY},
)
async def add_tables(
    request: Request,
    visitor: Owner,
    name: Annotated[Name | None, Query(description="The name of a table that the file leaves unnamed.")] = None,
    dry_run: Annotated[bool, Query(description="Answer with `tables` as understood, and change nothing.")] = False,
    only: Annotated[str, Query(description="Load just these slugs, even in doubt, parted by commas.")] = "",
    columns: Annotated[Columns, Query(description="`separate` makes a table of each column of results.")] = "joined",
    rename: Annotated[list[str] | None, Query(max_length=TABLES, description=_RENAME)] = None,
    key: IdempotencyKey = None,
    tags: IfMatch = None,
) -> Response:
    """Takes any file that PUT does, with one table or many. One that cannot be rolled is named in `skipped`, and so
    is one with a `doubt`, unless `only` names it. Slugs come from the names. It replaces only a table of the same name.
    With `only` or `dry_run`, JSON may be 8 MiB."""
    slugs = [slug.strip() for slug in only.split(",") if slug.strip()]
    new_names = read_renamings(rename or ())
    is_sifted = (slugs or dry_run) and media_type_of(request) not in FILE_TYPES
    most = _SIFTED_BYTES if is_sifted else _BYTES
    separate = columns == "separate"
    held = await names_of(visitor.services, visitor.game_id)
    if dry_run:
        show = partial(preview, name=name, separate=separate, held=held, only=slugs, new_names=new_names)
        shown = await _read_aside(request, most, show)
        return Response(shown, 200, PRIVATE, "application/json")
    upload = await _read_aside(request, most, partial(tables_in, name=name, separate=separate))
    command = upload.adding(slugs, new_names)
    played = await play(visitor.services, visitor.game_id, visitor.caller, command, preconditions_of(key, tags))
    return _answer(visitor, played, upload.shorten(upload.list_skipped(held, slugs)))


async def _read_aside(request: Request, most: int, read: "partial[T]") -> T:
    """Has another process call `read` with the request's file."""
    aside = aside_of(request)
    with aside.room() as hold:
        file = await _receive_file(request, most, hold)
        # A workbook of a few bytes may unpack to many.
        size = _BYTES if file.media_type in WORKBOOK_TYPES else len(file.content)
        return await aside.run(partial(read, file), caller=caller_of(request), size=size)


async def _receive_file(request: Request, most: int, hold: Callable[[int], None]) -> File:
    try:
        content = await read_body(request, most, hold)
    except TooLarge as error:
        raise TooLarge(error.code, f"{error.detail} JSON may be 8 MiB in a POST with `only` or `dry_run`.") from None
    media_type = media_type_of(request)
    if content and not is_json(request) and media_type not in (*FILE_TYPES, *_JSON_LINES):
        types = list_ids(["application/json", *FILE_TYPES], "or")
        raise WrongMediaType(
            "unsupported-media-type",
            "Tables cannot be read from that kind of file. Use a workbook, CSV, Markdown, plain text or JSON. "
            f"Send it with a `Content-Type` of {types}. With curl, send a file with `--data-binary`.",
        )
    charset = _CHARSET.search(request.headers.get("content-type", ""))
    return File(content, media_type, charset[1] if charset else None)


def _answer(visitor: Visitor, played: Played[Any], skipped: list[Skipped]) -> Response:
    answer = visitor.build_answer(played)
    answer["skipped"] = skipped
    return json_answer(answer, headers=command_headers(played))
