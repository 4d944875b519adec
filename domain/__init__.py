"""Holds the rules and the use cases. It uses only the standard library, and has no I/O, clock or randomness."""
