"""Plays an MCP host through the SDK's client, and checks every answer's text against its data."""

import re
from contextlib import asynccontextmanager

import httpx2
import mcp
from mcp.client.streamable_http import streamable_http_client

from tests.support.games import bearer
from tests.support.server import DEVILS_DICE, environment
from tests.support.short import filled_in

WRITING = ("note", "narrate", "rewrite", "add-card", "edit-card")
HTTP_TERMS = re.compile(
    r"If-Match|Idempotency|Authorization|Bearer|Act-As|header|route|The body|GET|POST|game's `\w+s`"
)


class Host:
    def __init__(self, client):
        self.client, self.game = client, {}

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(
            tool, ({} if tool in ("new_game", "list_games") else self.game) | arguments
        )
        assert not result.is_error, result.content[0].text
        answer, text = result.structured_content, result.content[0].text
        self.text = text
        if arguments.get("action") not in WRITING:
            assert all(each["id"] in text and each.get("warning", "") in text for each in answer.get("next", ()))
        assert all(answer.get(name, "") in text for name in ("summary", "advice", "warning", "secret"))
        if tool == "new_game":
            self.game = {name: answer[name] for name in ("id", "token") if name in answer}
            assert all(value in text for value in self.game.values())
        return answer

    async def refusal(self, tool, **arguments):
        result = await self.client.call_tool(
            tool, ({} if tool in ("new_game", "list_games") else self.game) | arguments
        )
        assert result.is_error, result.content[0].text
        self.text = result.content[0].text
        assert result.structured_content["detail"] in self.text
        assert not HTTP_TERMS.search(self.text), self.text
        return result.structured_content["code"]

    async def play(self, action, rng):
        return await self.call("act", action=action, inputs=filled_in(await self.call("explain", action=action), rng))


@asynccontextmanager
async def over_http(server, secret=None, **options):
    async with (
        httpx2.AsyncClient(headers=bearer(secret) if secret else {}, trust_env=False, timeout=60) as http,
        mcp.Client(streamable_http_client(f"{server.url}/mcp", http_client=http), **options) as client,
    ):
        yield Host(client)


@asynccontextmanager
async def over_stdio(url):
    command = mcp.StdioServerParameters(command=str(DEVILS_DICE), args=["mcp"], env=environment(database_url=url))
    async with mcp.Client(command) as client:
        yield Host(client)
