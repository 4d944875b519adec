"""The stores read and write the rows of each kind of thing, with statements that work on both databases.

Each store implements one interface in `domain.ports`, which says what its methods promise. A store never begins or
commits a transaction: the repository does that.

In the statements, the parameter that picks a row has a short name, such as `game` for `game_id`, because SQLAlchemy
reserves the names of a table's columns for the values that an UPDATE sets.
"""
