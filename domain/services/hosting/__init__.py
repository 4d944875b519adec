"""Creates, imports and deletes games, and does the upkeep that a server needs."""
