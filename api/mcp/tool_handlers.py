"""Describes the tools to a host, and runs the ones that it calls."""

import json
from typing import Any

import mcp_types as types
from mcp import MCPError

from api.mcp.access import Admit, LoadServices
from api.mcp.arguments import repair_arguments
from api.mcp.refusals import explain_refusal, format_refusal
from api.mcp.tools import Reply, Tool, build_tools
from domain.core.errors import Refusal
from domain.core.text.wording import clip, format_list
from schemas.game_types import GameTypes
from schemas.requests.json_parsing import parse_as

_JsonSchema = dict[str, Any]

_TOKEN_SCHEMA = {
    "type": "string",
    "description": "The game's token, or an API key, unless your host already sends one.",
}
_DROPPED_KEYWORDS = ("anyOf", "$ref", "title", "patternProperties")
_MAX_QUOTED_NAME_LENGTH = 60


class ToolHandlers:
    """Answers the MCP requests about tools."""

    def __init__(self, load_services: LoadServices, games: GameTypes, admit: Admit, *, uses_tokens: bool) -> None:
        self._load_services = load_services
        self._tools = build_tools(games, uses_tokens=uses_tokens)
        self._admit = admit
        self._uses_tokens = uses_tokens

    async def list_tools(self, _context: object, _params: object) -> types.ListToolsResult:
        """Lists every tool with the schema of its arguments."""
        tools = [self._describe_tool(name, tool) for name, tool in self._tools.items()]
        return types.ListToolsResult(tools=tools)

    async def call_tool(self, _context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        """Runs a tool, and returns its answer or its refusal both as text and as data."""
        if params.name not in self._tools:
            # The call still counts towards the caller's rate limit.
            await self._admit("anyone")
            name = clip(params.name, _MAX_QUOTED_NAME_LENGTH)
            raise MCPError(types.INVALID_PARAMS, f"There is no tool “{name}”. There are {format_list(self._tools)}.")

        tool = self._tools[params.name]
        arguments: dict[str, object] = {}
        if params.arguments:
            arguments.update(params.arguments)
        try:
            reply = await self._run_tool(tool, arguments)
        except Refusal as refusal:
            problem = {"code": refusal.code, "detail": explain_refusal(refusal)}
            content = types.TextContent(text=format_refusal(refusal))
            return types.CallToolResult(content=[content], structured_content=problem, is_error=True)

        content = types.TextContent(text=reply.text)
        return types.CallToolResult(content=[content], structured_content=reply.data, is_error=False)

    async def _run_tool(self, tool: Tool, arguments: dict[str, object]) -> Reply:
        """Admits the caller, and only then validates the arguments and runs the tool."""
        game_id = str(arguments.get("id", ""))
        level = tool.level
        if level == "creator" and arguments.get("continues"):
            game_id = str(arguments["continues"])
            level = "sequel"
        token = None
        if self._uses_tokens:
            token = arguments.pop("token", None)
        caller = await self._admit(level, game_id, token)

        repaired_arguments = repair_arguments(arguments, tool.arguments_model)
        request = parse_as(tool.arguments_model, json.dumps(repaired_arguments).encode())
        services = await self._load_services()
        return await tool.run(services, caller, request)

    def _describe_tool(self, name: str, tool: Tool) -> types.Tool:
        model_schema = tool.arguments_model.model_json_schema()
        properties = _simplify_properties(model_schema["properties"], model_schema.get("$defs", {}))
        if self._uses_tokens:
            properties["token"] = _TOKEN_SCHEMA
        input_schema = {
            "type": "object",
            "properties": properties,
            "required": model_schema.get("required", []),
            "additionalProperties": False,
        }
        annotations = types.ToolAnnotations(
            title=tool.title,
            read_only_hint=tool.is_read_only,
            idempotent_hint=tool.is_read_only,
            # Even an edit or an undo only adds to the log.
            destructive_hint=False,
            open_world_hint=False,
        )
        return types.Tool(
            name=name,
            title=tool.title,
            description=tool.description,
            input_schema=input_schema,
            annotations=annotations,
        )


def _simplify_properties(properties: _JsonSchema, definitions: _JsonSchema) -> _JsonSchema:
    return {name: _simplify_schema(schema, definitions) for name, schema in properties.items()}


def _simplify_schema(schema: _JsonSchema, definitions: _JsonSchema) -> _JsonSchema:
    """Rewrites a schema with no references, no patterns of names and no "or null", which some hosts cannot read."""
    base = schema
    if "anyOf" in schema:
        # Pydantic lists the real type first, and null after it.
        base = schema["anyOf"][0]
    if "$ref" in base:
        definition_name = base["$ref"].rpartition("/")[2]
        base = definitions[definition_name]
    merged = dict(base)
    merged.update(schema)

    simplified = {}
    for keyword, value in merged.items():
        if keyword not in _DROPPED_KEYWORDS and value is not None:
            simplified[keyword] = value
    if "properties" in simplified:
        simplified["properties"] = _simplify_properties(simplified["properties"], definitions)
    return simplified
