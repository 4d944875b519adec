"""Read-only inputs, which let a client send a card, a sheet or a clock back just as it read it.

A move declares each with `read_only()`, and calls `require_unchanged`. No form, edit or log entry holds one.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from domain.core.errors import malformed
from domain.core.inputs import IDS, Ask, fields_of
from domain.core.moves import Move


def read_only(span: range | None = None, *, may_be_null: bool = False) -> Ask:
    """Declares a read-only input. Null counts as not sent, unless the field itself may be null."""
    about = "Read-only. It is ignored if it is sent back unchanged, and any other value is 422."
    return Ask(span=span, about=about, clears=may_be_null, offered=False, read_only=True)


OwnId = Annotated[int | None, read_only(IDS)]
OldId = Annotated[
    int | None,
    Ask(span=IDS, about="Read-only. It is ignored, since a copy gets an id of its own.", offered=False, read_only=True),
]


def require_unchanged(move: Move[Any], *readings: Mapping[str, Any]) -> None:
    """Refuses a read-only input that agrees with none of the readings, which give their values by name.

    A field that follows from others has two readings, from before the edit and from after it. So an older copy of a
    sheet, which agrees with itself, can still be sent back.
    """
    declared = fields_of(type(move))
    for name in readings[0]:
        if name not in move.sent:
            continue
        if move.sent[name] is not None or declared[name].ask.clears:
            _require_among(name, move.sent[name], [reading[name] for reading in readings])


def _require_among(path: str, sent: Any, values: Sequence[Any]) -> None:
    if isinstance(sent, Mapping):
        for name, part in sent.items():
            _require_among(f"{path}/{name}", part, [value[name] for value in values])
    elif sent not in values:
        field = path.replace("/", ".")
        raise malformed(
            path, f"That is read-only, and cannot be changed. Send `{field}` as it is now, or leave it out."
        )
