"""Defines a game's log: its entries, the patches that undo them, and the erasures that rewrite them."""
