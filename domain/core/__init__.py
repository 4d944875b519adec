"""Holds what every game is made of. It knows no particular game, and nothing of storage.

- `game.py` defines a game, and the `Rules` through which the shared code reaches it.
- `play/` holds what a move is declared with.
- `history/` defines the log.
- `chance/` holds the dice and the tables.
- `text/` writes sentences and Markdown.
- `limits.py` declares how much a game may hold, and `invariants.py` checks a state against that.
- `access.py`, `cards.py`, `errors.py` and `webhooks.py` each define the things that they are named for.
"""
