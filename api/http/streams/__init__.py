"""Server-sent events. A stream is a cursor into a game's log, so nothing is queued for a slow listener."""
