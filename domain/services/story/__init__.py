"""Reads a whole game's story: its journal, and the outtakes that have left it."""
