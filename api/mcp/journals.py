"""Serves each game's journal as an MCP resource, which a model can read back."""

import re
from urllib.parse import parse_qsl

import mcp_types as types
from mcp import MCPError

from api.mcp.access import Admit
from api.mcp.text import format_refusal
from api.shared.short_way import list_games
from domain.core.errors import Refusal
from domain.journal.writing.narrator import Style
from domain.ports import Services
from domain.services.queries.games import load_game
from domain.services.story.journal import stream_journal_blocks
from schemas.game_types import GameTypes
from schemas.requests.json_parsing import validate_as
from schemas.short.requests import GameQuery

_URI_TEMPLATE = "devils-dice://games/{id}/journal"
_URI_PATTERN = re.compile(r"devils-dice://games/(?P<game_id>\w+)/journal(?:\?(?P<query>.*))?")
_MARKDOWN = "text/markdown"
_GAMES_PER_PAGE = 100
_MAX_JOURNAL_LENGTH = 500_000
_TRUNCATION_NOTICE = "(The beginning is left out, for length. `search` finds it.)\n\n"


class JournalHandlers:
    """Answers the MCP requests about resources."""

    def __init__(self, services: Services, games: GameTypes, admit: Admit, *, uses_tokens: bool) -> None:
        self._services = services
        self._games = games
        self._admit = admit
        self._uses_tokens = uses_tokens

    async def list_templates(self, _context: object, _params: object) -> types.ListResourceTemplatesResult:
        """Describes the URI of a journal."""
        query_template = "{?style}"
        if self._uses_tokens:
            query_template = "{?style,token}"
        template = types.ResourceTemplate(
            name="journal",
            uri_template=_URI_TEMPLATE + query_template,
            description="A game's story so far, without its secrets. `style=story` leaves out the dice.",
            mime_type=_MARKDOWN,
        )
        return types.ListResourceTemplatesResult(resource_templates=[template])

    async def list_journals(
        self, _context: object, params: types.PaginatedRequestParams | None
    ) -> types.ListResourcesResult:
        """Lists the journals of an API key's games. Anyone else gets an empty list, and fills in the template."""
        cursor = ""
        if params is not None and params.cursor:
            cursor = params.cursor
        try:
            caller = await self._admit("key")
            query = validate_as(GameQuery, {"after": cursor, "limit": _GAMES_PER_PAGE})
        except Refusal:
            return types.ListResourcesResult(resources=[])
        assert caller is not None, "The holder of a key is never anonymous."

        page = await list_games(self._services, self._games, caller, query)
        resources = []
        for game in page.items:
            title = game.game
            if game.title:
                title = game.title
            uri = _URI_TEMPLATE.format(id=game.id)
            resources.append(types.Resource(name=f"journal-{game.id}", title=title, uri=uri, mime_type=_MARKDOWN))
        return types.ListResourcesResult(resources=resources, next_cursor=page.next_cursor)

    async def read_journal(self, _context: object, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        """Returns the journal that a URI names, in the style that its query asks for."""
        match = _URI_PATTERN.fullmatch(str(params.uri))
        if match is None:
            raise MCPError(types.INVALID_PARAMS, f"There is no such resource. A journal is {_URI_TEMPLATE}.")
        uri_parts = match.groupdict(default="")
        game_id = uri_parts["game_id"]
        query = dict(parse_qsl(uri_parts["query"]))
        style: Style = "full"
        if query.get("style") == "story":
            style = "story"

        try:
            await self._admit("reader", game_id, query.get("token"))
            text = await self._write_journal(game_id, style)
        except Refusal as refusal:
            raise MCPError(types.INVALID_PARAMS, format_refusal(refusal)) from None
        contents = types.TextResourceContents(uri=params.uri, text=text, mime_type=_MARKDOWN)
        return types.ReadResourceResult(contents=[contents])

    async def _write_journal(self, game_id: str, style: Style) -> str:
        """Returns a game's journal, or only its end if it is very long."""
        game = await load_game(self._services, game_id)
        text = ""
        is_truncated = False
        async for blocks in stream_journal_blocks(self._services, game, style):
            text += "".join(f"{block}\n\n" for block in blocks)
            if len(text) > _MAX_JOURNAL_LENGTH:
                text = text[-_MAX_JOURNAL_LENGTH:]
                is_truncated = True

        text = text.rstrip() + "\n"
        if is_truncated:
            return _TRUNCATION_NOTICE + text
        return text
