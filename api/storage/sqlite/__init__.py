"""This package holds what only SQLite needs: its repository, and the care of its files and its disk.

WAL stands for the write-ahead log, the file in which SQLite keeps its latest commits. A checkpoint copies them into the
database's own file.
"""
