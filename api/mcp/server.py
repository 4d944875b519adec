"""Builds the MCP server, whichever transport carries it."""

from typing import Any

from mcp.server.lowlevel import Server

from api.mcp.access import Admit
from api.mcp.journals import JournalHandlers
from api.mcp.prompts import PromptHandlers, write_instructions
from api.mcp.tool_handlers import ToolHandlers
from api.runtime.version import VERSION
from domain.ports import Services
from schemas.game_types import GameTypes


def build_server(services: Services, games: GameTypes, admit: Admit, *, uses_tokens: bool) -> Server[Any]:
    """Builds a server for these games. Unless `uses_tokens` is set, no tool takes a token and no answer shows one."""
    tools = ToolHandlers(services, games, admit, uses_tokens=uses_tokens)
    prompts = PromptHandlers(games)
    journals = JournalHandlers(services, games, admit, uses_tokens=uses_tokens)
    return Server(
        "devils-dice",
        version=VERSION,
        instructions=write_instructions(games),
        on_list_tools=tools.list_tools,
        on_call_tool=tools.call_tool,
        on_list_prompts=prompts.list_prompts,
        on_get_prompt=prompts.get_prompt,
        on_list_resources=journals.list_journals,
        on_list_resource_templates=journals.list_templates,
        on_read_resource=journals.read_journal,
    )
