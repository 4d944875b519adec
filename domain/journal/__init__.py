"""People's words: who sees them, the story as it now reads, and finding things in it again."""
