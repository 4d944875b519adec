"""The MCP server, whichever transport carries it."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

import mcp_types as types
from mcp import MCPError
from mcp.server.lowlevel import Server

from api.mcp.arguments import as_meant
from api.mcp.journals import Journals
from api.mcp.prompts import collect_prompts, write_instructions
from api.mcp.tools import Admit, Tool, build_tools
from api.runtime.version import VERSION
from domain.core.errors import Refusal
from domain.core.wording import clip, listed
from domain.ports import Services
from schemas.codec import dumped
from schemas.game_types import GameTypes, Prompt
from schemas.jsontext import parse_as

_TOKEN = {"type": "string", "description": "The game's token, or an API key, unless your host sends one as a header."}


def server_for(services: Services, games: GameTypes, admit: Admit, *, uses_tokens: bool) -> Server[Any]:
    tools = build_tools(games)
    prompts = collect_prompts(games)

    async def list_tools(*_: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_described(name, tool, uses_tokens) for name, tool in tools.items()])

    async def call_tool(_: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in tools:
            await admit("anyone", "", None)
            raise MCPError(
                types.INVALID_PARAMS, f"There is no tool “{clip(params.name, 60)}”. There are {listed(tools)}."
            )
        tool, arguments = tools[params.name], dict(params.arguments or {})
        try:
            caller = await admit(
                tool.level, str(arguments.get("id", "")), arguments.pop("token", None) if uses_tokens else None
            )
            answer = await tool.run(
                services, caller, parse_as(tool.arguments, json.dumps(as_meant(arguments, tool.arguments)).encode())
            )
        except Refusal as refusal:
            return _result(
                f"Refused ({refusal.code}): {refusal.detail}", {"code": refusal.code, "detail": refusal.detail}, True
            )
        plain = {name: value for name, value in json.loads(dumped(answer)).items() if uses_tokens or name != "token"}
        return _result(tool.text(plain), plain)

    journals = Journals(services, games, admit, uses_tokens=uses_tokens)
    return Server(
        "devils-dice",
        version=VERSION,
        instructions=write_instructions(games),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_prompts=partial(_list_prompts, prompts),
        on_get_prompt=partial(_get_prompt, prompts),
        on_list_resources=journals.listed,
        on_list_resource_templates=journals.templates,
        on_read_resource=journals.read,
    )


def _result(text: str, plain: dict[str, Any], is_error: bool = False) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=plain, is_error=is_error)


def _described(name: str, tool: Tool, uses_tokens: bool) -> types.Tool:
    schema = tool.arguments.model_json_schema()
    properties = _plain(schema["properties"], schema.get("$defs", {})) | ({"token": _TOKEN} if uses_tokens else {})
    return types.Tool(
        name=name,
        description=tool.description,
        input_schema={
            "type": "object",
            "properties": properties,
            "required": schema.get("required", []),
            "additionalProperties": False,
        },
        annotations=types.ToolAnnotations(
            read_only_hint=tool.only_reads,
            idempotent_hint=tool.only_reads,
            destructive_hint=tool.level == "player",
            open_world_hint=False,
        ),
    )


def _plain(properties: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """With no references and no “or null”, which some hosts cannot read."""
    plain = {}
    for name, schema in properties.items():
        branch = schema.get("anyOf", [schema])[0]
        merged = definitions.get(branch.get("$ref", "").rpartition("/")[2], branch) | schema
        kept = {
            key: value for key, value in merged.items() if key not in ("anyOf", "$ref", "title") and value is not None
        }
        plain[name] = kept | ({"properties": _plain(kept["properties"], definitions)} if "properties" in kept else {})
    return plain


async def _list_prompts(prompts: Mapping[str, Prompt], *_: object) -> types.ListPromptsResult:
    listing = [types.Prompt(name=name, description=prompt.description) for name, prompt in prompts.items()]
    return types.ListPromptsResult(prompts=listing)


async def _get_prompt(
    prompts: Mapping[str, Prompt], _: object, params: types.GetPromptRequestParams
) -> types.GetPromptResult:
    if params.name not in prompts:
        raise MCPError(types.INVALID_PARAMS, f"There is no such prompt. There are {listed(prompts)}.")
    prompt = prompts[params.name]
    message = types.PromptMessage(role="user", content=types.TextContent(text=prompt.text))
    return types.GetPromptResult(description=prompt.description, messages=[message])
