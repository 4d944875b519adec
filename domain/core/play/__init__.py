"""Holds what a move is declared with, and what it is played and offered with. Start with `moves.py`."""
