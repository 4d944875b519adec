"""Measures what a stored thing adds to the size of its game."""


def measure_in_export(encoded: bytes) -> int:
    """Returns the bytes that an entry, card or table adds to its game's export, where a comma follows it."""
    return len(encoded) + len(",")
