"""This package stores the games in SQLite or PostgreSQL, behind the interfaces in `domain.ports`.

- `database.py` is the way in. It finds, migrates and opens the database.
- `models.py` declares the tables, and `migrations/` creates them.
- `stores/` reads and writes the rows, with one store for each kind of thing. Both databases share the stores.
- `sqlite/` and `postgresql.py` run the transactions, each in the way that suits its database.
"""
