"""Referees Kassandra King: Devil's Dice, a solo occult-noir game by Michael Elliott.

- `moves/` holds everything that a player can send, with one class for each move. `all_moves.py` loads them, and they
  enter themselves in `ids.py` and `catalogue.py`.
- `state.py`, `character.py` and `invariants.py` define a session.
- `pools.py`, `choices.py`, `pending.py` and `situation.py` hold the rules that the moves share.
- `prologue.py` and `questions.py` create the character.
- `entry.py`, `journal.py` and `own_voice.py` say how the log and the journal tell her story.

`rules.py` hands the game to the shared code.
"""
