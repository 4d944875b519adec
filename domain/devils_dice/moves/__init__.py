"""Everything that a player can send, by topic."""
