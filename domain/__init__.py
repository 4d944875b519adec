"""The hexagon: the rules and the use cases. Standard library only; no I/O, clock or randomness."""
