"""This package defines everything that goes over the wire, and converts it to and from the domain's objects.

- `requests` reads what a caller sends, and says what is wrong with it.
- `resources` holds the requests and answers that are the same for every game, such as tokens and webhooks.
- `game_types`, `shapes`, `actions` and `export` make each game's answers and its export file from its rules.
- `short` holds the short way, and each game has a package for the classes that it writes by hand.
- `codec` writes any answer as JSON.

A class's name is its schema's name in OpenAPI, so no two published classes may share one. Its docstring and those of
its fields are shown to API users.
"""
