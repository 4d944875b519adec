"""Supplies a game's new entries to streams and webhooks."""
