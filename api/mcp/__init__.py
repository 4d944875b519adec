"""Serves the six operations of the short way as MCP tools.

The SDK is large and slow to import, so nothing imports this package's modules until MCP is first used. A desktop
host does not wait long for the list of tools, so nothing that `stdio` imports may import storage or `api.shared.auth`.
"""
