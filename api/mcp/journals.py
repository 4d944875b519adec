"""Each game's journal, as a resource that a model can read back."""

import re
from typing import Any
from urllib.parse import parse_qsl

import mcp_types as types
from mcp import MCPError

from api.mcp.tools import Admit
from api.shared.short_way import list_games
from domain.core.errors import Refusal
from domain.journal.narrator import Style
from domain.ports import Services
from domain.services.games import game_of
from domain.services.journal import journal_blocks
from schemas.game_types import GameTypes
from schemas.jsontext import validated
from schemas.short.requests import GameQuery

_TEMPLATE = "devils-dice://games/{id}/journal"
_URI = re.compile(r"devils-dice://games/(\w+)/journal(?:\?(.*))?")
_MARKDOWN = "text/markdown"
_AT_ONCE = 100
_LONGEST = 500_000


class Journals:
    def __init__(self, services: Services, games: GameTypes, admit: Admit, *, uses_tokens: bool) -> None:
        self._services = services
        self._games = games
        self._admit = admit
        self._uses_tokens = uses_tokens

    async def templates(self, *_: Any) -> types.ListResourceTemplatesResult:
        template = types.ResourceTemplate(
            name="journal",
            uri_template=_TEMPLATE + ("{?style,token}" if self._uses_tokens else "{?style}"),
            description="A game's story so far, without its secrets. `style=story` leaves out the dice.",
            mime_type=_MARKDOWN,
        )
        return types.ListResourceTemplatesResult(resource_templates=[template])

    async def listed(self, _: Any, params: types.PaginatedRequestParams | None) -> types.ListResourcesResult:
        """Only a key has a list of games. Anyone else fills in the template."""
        try:
            key: Any = await self._admit("key", "", None)
            query = validated(GameQuery, {"after": (params and params.cursor) or "", "limit": _AT_ONCE})
        except Refusal:
            return types.ListResourcesResult(resources=[])
        games = await list_games(self._services, self._games, key, query)
        resources = [
            types.Resource(
                name=f"journal-{each.id}",
                title=each.title or each.game,
                uri=_TEMPLATE.format(id=each.id),
                mime_type=_MARKDOWN,
            )
            for each in games.items
        ]
        return types.ListResourcesResult(resources=resources, next_cursor=games.next_cursor)

    async def read(self, _: Any, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        if (found := _URI.fullmatch(str(params.uri))) is None:
            raise MCPError(types.INVALID_PARAMS, f"There is no such resource. A journal is {_TEMPLATE}.")
        query = dict(parse_qsl(found[2] or ""))
        try:
            await self._admit("reader", found[1], query.get("token"))
            text = await self._latest(found[1], "story" if query.get("style") == "story" else "full")
        except Refusal as refusal:
            raise MCPError(types.INVALID_PARAMS, f"Refused ({refusal.code}): {refusal.detail}") from None
        return types.ReadResourceResult(
            contents=[types.TextResourceContents(uri=params.uri, text=text, mime_type=_MARKDOWN)]
        )

    async def _latest(self, game_id: str, style: Style) -> str:
        text, is_cut = "", False
        async for blocks in journal_blocks(self._services, await game_of(self._services, game_id), style):
            text += "".join(f"{block}\n\n" for block in blocks)
            text, is_cut = text[-_LONGEST:], is_cut or len(text) > _LONGEST
        return (
            ("(The beginning is left out, for length. `search` finds it.)\n\n" if is_cut else "") + text.rstrip() + "\n"
        )
