"""Referees Band of Blades, by Stras Acimovic and John LeBoeuf-Little, following the mechanics of its play aid.

Each package imports only from those below it:

- `moves/` holds everything that the table can send, with one class for each move.
- `forms/` holds the inputs that moves share, and what they build their offers in `next` from.
- `rolls/` holds the rules of rolling: pools, assessments, consequences and resistance.
- `reports/` puts the difference between two states into words.
- `legion/` holds the state of a campaign, and the simple changes to it.

`rules.py` hands the game to the shared code.
"""
