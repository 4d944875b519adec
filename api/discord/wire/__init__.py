"""The formats that Discord sends and accepts. Nothing in this package reads or changes a game."""
