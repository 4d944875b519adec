"""The slash commands and subcommands that are the same for every game."""
