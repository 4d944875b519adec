"""Holds the adapters, which connect the domain to HTTP, MCP, Discord, the database and the command line."""
