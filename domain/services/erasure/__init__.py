"""Erases people's words from a game. An erasure is requested, then planned, and then finished step by step."""
