"""Serves the MCP resources: a guide to the tools, and each game's journal, which a model can read back."""

import re
from urllib.parse import parse_qsl

import mcp_types as types
from mcp import MCPError

from api.mcp.access import Admit, LoadServices
from api.mcp.prompts import write_instructions
from api.mcp.refusals import format_refusal
from api.shared.short_way import list_games
from domain.core.errors import Refusal
from domain.services.queries.games import load_game
from domain.services.story.chapters import find_part
from domain.services.story.journal import stream_journal_blocks
from schemas.game_types import GameTypes
from schemas.requests.journal import JournalQuery
from schemas.requests.json_parsing import validate_as
from schemas.short.answers import GameList, ListedGame
from schemas.short.requests import GameQuery

_URI_TEMPLATE = "devils-dice://games/{id}/journal"
_URI_PATTERN = re.compile(r"devils-dice://games/(?P<game_id>\w+)/journal(?:\?(?P<query>.*))?")
_MARKDOWN = "text/markdown"
_GAMES_PER_PAGE = 100
_MAX_JOURNAL_LENGTH = 100_000
"""Claude takes a result of about 150,000 characters at most."""
_TRUNCATION_NOTICE = "(The beginning is left out, for length. `search` finds it.)\n\n"
_GUIDE = types.Resource(
    name="guide",
    title="How to run a game",
    uri="devils-dice://guide",
    description="How to play with these tools, and where a game's journal is.",
    mime_type=_MARKDOWN,
)


class ResourceHandlers:
    """Answers the MCP requests about resources."""

    def __init__(self, load_services: LoadServices, games: GameTypes, admit: Admit, *, uses_tokens: bool) -> None:
        self._load_services = load_services
        self._games = games
        self._admit = admit
        self._uses_tokens = uses_tokens

    async def list_templates(self, _context: object, _params: object) -> types.ListResourceTemplatesResult:
        """Describes the URI of a journal."""
        query_template = "{?style,chapter,after,before,evening}"
        if self._uses_tokens:
            query_template = "{?style,chapter,after,before,evening,token}"
        template = types.ResourceTemplate(
            name="journal",
            uri_template=_URI_TEMPLATE + query_template,
            description=(
                "A game's story so far, without its secrets. `style=story` leaves out the dice. For a part, give a "
                "`chapter` from 1, the seqs `after` and `before`, or `evening=true` for the latest evening."
            ),
            mime_type=_MARKDOWN,
        )
        return types.ListResourceTemplatesResult(resource_templates=[template])

    async def list_resources(
        self, _context: object, params: types.PaginatedRequestParams | None
    ) -> types.ListResourcesResult:
        """Lists the guide, and the journals of an API key's games. Anyone else fills in the template.

        Some hosts offer resources only if there are some at the start, and the guide sees to that.
        """
        cursor = ""
        if params is not None and params.cursor:
            cursor = params.cursor
        try:
            page = await self._load_games(cursor)
        except Refusal as refusal:
            if cursor:
                raise MCPError(types.INVALID_PARAMS, format_refusal(refusal)) from None
            return types.ListResourcesResult(resources=[_GUIDE])

        resources = [_describe_journal(game) for game in page.items]
        if not cursor:
            resources.insert(0, _GUIDE)
        return types.ListResourcesResult(resources=resources, next_cursor=page.next_cursor)

    async def read_resource(
        self, _context: object, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        """Returns the guide or a journal."""
        uri = str(params.uri)
        if uri == _GUIDE.uri:
            text = write_instructions(self._games)
        else:
            text = await self._read_journal(uri)
        contents = types.TextResourceContents(uri=params.uri, text=text, mime_type=_MARKDOWN)
        return types.ReadResourceResult(contents=[contents])

    async def _load_games(self, cursor: str) -> GameList:
        caller = await self._admit("key")
        assert caller is not None, "The holder of a key is never anonymous."
        query = validate_as(GameQuery, {"cursor": cursor, "limit": _GAMES_PER_PAGE})
        services = await self._load_services()
        return await list_games(services, self._games, caller, query)

    async def _read_journal(self, uri: str) -> str:
        """Returns the journal that a URI names, in the style and the part that its query asks for."""
        match = _URI_PATTERN.fullmatch(uri)
        if match is None:
            raise MCPError(
                types.INVALID_PARAMS, f"There is no such resource. A journal's URI has the form {_URI_TEMPLATE}."
            )
        uri_parts = match.groupdict(default="")
        game_id = uri_parts["game_id"]
        query = dict(parse_qsl(uri_parts["query"]))
        try:
            await self._admit("reader", game_id, query.get("token"))
            return await self._write_journal(game_id, validate_as(JournalQuery, query))
        except Refusal as refusal:
            raise MCPError(types.INVALID_PARAMS, format_refusal(refusal)) from None

    async def _write_journal(self, game_id: str, query: JournalQuery) -> str:
        """Returns a game's journal, or only its end if it is very long."""
        services = await self._load_services()
        game = await load_game(services, game_id)
        part = await find_part(services, game, query.build_part_request())
        text = ""
        is_truncated = False
        async for blocks in stream_journal_blocks(services, game, query.style, part=part):
            text += "".join(f"{block}\n\n" for block in blocks)
            if len(text) > _MAX_JOURNAL_LENGTH:
                text = text[-_MAX_JOURNAL_LENGTH:]
                is_truncated = True

        text = text.rstrip() + "\n"
        if is_truncated:
            room = _MAX_JOURNAL_LENGTH - len(_TRUNCATION_NOTICE)
            return _TRUNCATION_NOTICE + text[-room:]
        return text


def _describe_journal(game: ListedGame) -> types.Resource:
    title = game.game
    if game.title:
        title = game.title
    uri = _URI_TEMPLATE.format(id=game.id)
    return types.Resource(name=f"journal-{game.id}", title=title, uri=uri, mime_type=_MARKDOWN)
