"""The limits on how much one game may hold, and the way to declare the limit of one field of its state."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from typing import Annotated, Any, get_args, get_origin

KIB = 1024
MIB = 1024 * KIB

NAME = 200
"""The most characters in a name or a title."""
SENTENCE = 1_000
"""The most characters in a short text, such as a goal."""
NARRATION = 10_000
"""The most characters in a note, or in the text of a card."""
SUMMARY = 1_000
"""The most characters in an entry's summary."""
SEED_BYTES = 64
"""The most bytes in a seed. HMAC would swap a longer seed for its SHA-256, which is public."""

OF_EACH = 50
"""The most tokens, active characters, clocks or setups in a game."""
ROSTER = 200
"""The most characters in a campaign, counting the dead and the lost."""
CARDS = 1_000
"""The most cards in a dossier."""
LINKS = 50
"""The most cards that one request may link a card to."""
ABOUT = 10
"""The most cards that one entry may be about."""
FOLLOWERS = 100
"""The most notes that may follow one entry."""
ERASED_ENTRIES = 1_000
"""The most entries that one request to erase may name."""
TABLE_ROWS = 10_000
"""The most rows in one table."""
ROW_TEXT = 10_000
"""The most characters in one row of a table."""
TABLE_DIE = 1_000_000
"""The most sides that a die may have, and so the highest number of a row in a table."""
TABLES = 200
"""The most tables in a game."""
UPLOAD_ROWS = 10_000
"""The most rows in one upload, counting all its tables."""
ROW_ROLLS = 20
"""The most further rolls that one row of a table may call for."""
ORACLE_RESULTS = 20
"""The most results that one roll on an oracle may give."""
LARGEST_ID = 2**31 - 1
"""The highest id or seq."""

GAME_BYTES = 32 * MIB
"""The size at which a game is full."""
HEADROOM = 256 * KIB
"""The room that is kept for one more entry. A game is judged full before it rolls, so no refusal depends on a draw."""
FULL_GAME_BYTES = 48 * MIB
"""Reveals, undos and removals go on in a full game, up to this size, so that its export still imports."""


@dataclass(frozen=True, kw_only=True)
class Limit:
    """The values that one field of a game's state may hold. It is declared once, in the field's annotation:

        name: Annotated[str, Limit(length=limits.NAME, blank=False)]

    `domain.core.invariants.find_faults` checks an import against it, and an input that sets the field takes its limit
    from it. A text must have a `length`, and a list or a mapping must have a `count`. None is always allowed where the
    type allows it.
    """

    span: range | None = None
    """The range of a number, or of each number in a list or a mapping."""
    length: int | None = None
    """The most characters in a text, or in each text of a list or a mapping, its keys included."""
    blank: bool = True
    """Whether such a text may be blank."""
    count: range | None = None
    """How many items a list or a mapping may have."""
    distinct: bool = False
    """Whether each item of a list must differ from the others."""
    keys: Collection[str] | None = None
    """The only keys that a mapping may have. It then needs no `length` or `count`."""
    inside: "Limit | None" = None
    """The limit of each field inside this one that declares none. It suits a dataclass that other code shares."""
    message: str | None = None
    """A message that replaces the usual ones, for anything that is wrong with this field or with a field inside it."""
    follows_from_rule: bool = False
    """Whether one of the game's own invariants already refuses whatever breaks this limit, with a better message.

    The limit is still checked, but is reported only if nothing else is wrong.
    """


def up_to(most: int) -> range:
    """Returns the range from 0 to `most`, both included."""
    return range(most + 1)


def split_annotation(annotation: Any) -> tuple[Any, Limit | None]:
    """Splits a field's annotation into its type and the limit that it declares, if it declares one."""
    if get_origin(annotation) is not Annotated:
        return annotation, None
    value_type, *extras = get_args(annotation)
    for extra in extras:
        if isinstance(extra, Limit):
            return value_type, extra
    return value_type, None


def list_limits(state_class: type) -> dict[str, Limit]:
    """Returns the limits that a dataclass declares, by the name of the field."""
    limits = {}
    for field in fields(state_class):
        _, limit = split_annotation(field.type)
        if limit is not None:
            limits[field.name] = limit
    return limits


def get_limit(state_class: type, name: str) -> Limit:
    """Returns the limit of one field of a dataclass, which must declare one."""
    limits = list_limits(state_class)
    if name not in limits:
        raise TypeError(f"{state_class.__name__}.{name} declares no limit: add a `Limit` to its annotation.")
    return limits[name]


def get_span(state_class: type, name: str) -> range:
    """Returns the range of one field of a dataclass, which must declare one."""
    span = get_limit(state_class, name).span
    if span is None:
        raise TypeError(f"{state_class.__name__}.{name} declares no range: add `span=` to its `Limit`.")
    return span
