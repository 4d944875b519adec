"""The short way as MCP tools. The SDK is slow to import and large, so this is imported only once it is asked for."""
