"""A table as a reader finds it in a file, before it has a slug."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FoundRow:
    min: int
    max: int
    text: str
    rolls: tuple[int, ...] = ()
    """The tables that it rolls on, by their index among those found in the same file."""


@dataclass(frozen=True)
class FoundTable:
    """Its rows are in order, and `row_faults` finds nothing in them."""

    name: str | None
    dice: str | None
    """As `throw_of` spells it, or None for one die of the last `max`."""
    rows: tuple[FoundRow, ...]
