"""Reads the random-table files that people upload, and writes the built-in tables for other programs.

- `uploads.py` is what the routes call. It turns a file into the command that adds its tables to a game.
- `reading.py` reads text files and workbooks, and lists the six steps that they go through.
- `json_formats/` reads JSON: our own, Foundry's and Datasworn's.
- `syntax/` recognises dice, rolls, titles and markup in a single cell or line. Every step uses it.
- `vtt/` exports the built-in tables for virtual tabletops.
"""
