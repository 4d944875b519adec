"""A game's past: its log, undo, notes, the journal, the reveal and the export."""

from collections.abc import AsyncIterator, Sequence
from typing import Annotated, Any

from fastapi import Path, Query, Response
from fastapi.responses import StreamingResponse

from api.http.calls import Call
from api.http.downloads import attachment
from api.http.routes.games import Limit
from api.http.routes.plays import command_route, game_of, plain_command, run
from api.http.routing import PRIVATE, Routes
from domain import limits
from domain.game import Game
from domain.journal import PAGE, journal_of, pages
from domain.oracles.tables import Table
from domain.play import load
from domain.ports import Line, Records
from schemas.export import CLOSING, opening_of
from schemas.housekeeping import Note, Reveal, Undo, note_removal
from schemas.kinds import Kind

After = Annotated[int, Query(ge=0, le=limits.LARGEST_ID, description="Only entries after this seq.")]
NoteSeq = Annotated[int, Path(ge=1, le=limits.LARGEST_ID, description="The entry that first wrote it.", examples=[2])]


def add(routes: Routes, kind: Kind[Any]) -> None:
    _add_commands(routes, kind.noun.title())
    _add_reads(routes, kind)


def _add_commands(routes: Routes, name: str) -> None:
    plain_command(routes, "POST", "/undo", f"undo{name}", "Undo the latest entry", Undo)
    plain_command(routes, "POST", "/reveal", f"reveal{name}Seed", "Reveal the seed", Reveal, "owner")
    plain_command(routes, "POST", "/notes", f"add{name}Note", "Write a note", Note)

    @command_route(routes, "PUT", "/notes/{seq}", f"edit{name}Note", "Rewrite a note")
    async def edit_note(call: Call, seq: NoteSeq, body: Note) -> Response:
        """The journal shows the latest text in the note's first place. The log keeps every version."""
        return await run(call, body.command(seq))

    @command_route(routes, "DELETE", "/notes/{seq}", f"remove{name}Note", "Remove a note")
    async def remove_note(call: Call, seq: NoteSeq) -> Response:
        """Takes it out of the journal. The log keeps it."""
        return await run(call, note_removal(seq))


def _add_reads(routes: Routes, kind: Kind[Any]) -> None:
    name = kind.noun.title()

    @routes.add("GET", "/log", f"get{name}Log", "Read the log", needs="spectator", answers=kind.shapes.log)
    async def log(call: Call, after: After = 0, limit: Limit = 100) -> Response:
        """Entries, oldest first, withdrawn ones included. `next_cursor` is the next `after`, or null."""

        def read(records: Records) -> tuple[int, list[Line]]:
            game = load(records, call.game_id)
            return game.version, records.log.lines(game, after, limit)

        version, lines = await call.house.repository.read(read)
        cursor = after + limit if after + limit < version else "null"
        return Response(f'{{"items":[{_joined(lines)}],"next_cursor":{cursor}}}', 200, PRIVATE, "application/json")

    @routes.add("GET", "/journal", f"get{name}Journal", "Read the journal", needs="spectator", answers="text/markdown")
    async def journal(call: Call) -> Response:
        """The story so far as Markdown, without withdrawn entries."""
        game = await game_of(call)
        headers = PRIVATE | attachment(game.title or game.rules.name, "md", inline=True)
        return Response(await journal_of(call.house, game), 200, headers, "text/markdown")

    @routes.add("GET", "/export", f"export{name}", "Export the game", needs="player", answers=kind.shapes.export)
    async def export(call: Call) -> Response:
        """One JSON file that imports into any server of this release or a later one."""

        def read(records: Records) -> tuple[Game[Any], list[Table]]:
            return load(records, call.game_id), records.tables.all(call.game_id)

        game, tables = await call.house.repository.read(read)
        headers = PRIVATE | attachment(game.title or f"{kind.noun} {game.id}", "json")
        return StreamingResponse(_export(call, game, opening_of(kind, game, tables)), 200, headers, "application/json")


async def _export(call: Call, game: Game[Any], opening: bytes) -> AsyncIterator[bytes | str]:
    yield opening
    async for lines in pages(call.house, game, lambda after, records: records.log.lines(game, after, PAGE)):
        yield ("," if lines[0].seq > 1 else "") + _joined(lines)
    yield CLOSING


def _joined(lines: Sequence[Line]) -> str:
    return ",".join(line.text for line in lines)
