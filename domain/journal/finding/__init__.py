"""Searches the log and the story, by text or by card."""
