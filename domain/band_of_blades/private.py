"""What only the game master sees of a character: the two fields that tie it to another tool."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from domain.band_of_blades.soldier import Soldier
from domain.core.log import Change

PRIVATE = ("external_id", "metadata")


def without_private(value: Any) -> Any:
    """Of a character, whether it is fresh or has been through JSON. Anything else is left as it is."""
    if isinstance(value, Soldier):
        return replace(value, external_id=None, metadata=None)
    return value | dict.fromkeys(PRIVATE) if isinstance(value, dict) and "metadata" in value else value


def public_changes(changes: Sequence[Change]) -> tuple[Change, ...]:
    return tuple(
        replace(each, before=without_private(each.before), after=without_private(each.after))
        if len(steps) == 1
        else each
        for each in changes
        if not set((steps := _within_characters(each))[1:2]) & set(PRIVATE)
    )


def _within_characters(change: Change) -> list[str]:
    _, root, *steps = change.field.split("/")
    return steps if root == "characters" else []
