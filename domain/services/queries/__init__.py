"""Loads games, their entries and their cards for a caller. Nothing here writes."""
