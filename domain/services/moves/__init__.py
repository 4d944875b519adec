"""Holds the moves that every game has, such as notes, cards, oracles, settings and undo."""
