"""Builds the MCP server, whichever transport carries it."""

from typing import Any

from mcp.server.lowlevel import Server

from api.mcp.access import Admit, LoadServices
from api.mcp.prompts import PromptHandlers, write_instructions
from api.mcp.resources import ResourceHandlers
from api.mcp.tool_handlers import ToolHandlers
from api.runtime.version import VERSION
from schemas.game_types import GameTypes


def build_server(load_services: LoadServices, games: GameTypes, admit: Admit, *, uses_tokens: bool) -> Server[Any]:
    """Builds a server for these games. Unless `uses_tokens` is set, no tool takes a token and no answer shows one."""
    tools = ToolHandlers(load_services, games, admit, uses_tokens=uses_tokens)
    prompts = PromptHandlers(games)
    resources = ResourceHandlers(load_services, games, admit, uses_tokens=uses_tokens)
    return Server(
        "devils-dice",
        version=VERSION,
        instructions=write_instructions(games),
        on_list_tools=tools.list_tools,
        on_call_tool=tools.call_tool,
        on_list_prompts=prompts.list_prompts,
        on_get_prompt=prompts.get_prompt,
        on_list_resources=resources.list_resources,
        on_list_resource_templates=resources.list_templates,
        on_read_resource=resources.read_resource,
    )
