"""The Discord bot: one more adapter on the same command path, with no rules of its own."""
