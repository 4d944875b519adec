"""The short way as MCP tools. The SDK is slow to import and large, so nothing imports this until it is asked for."""

from api.mcp.http import answer_over_http
from api.mcp.stdio import serve_on_stdio

__all__ = ["answer_over_http", "serve_on_stdio"]
