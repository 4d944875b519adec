"""Everything that the table can send, by topic."""
