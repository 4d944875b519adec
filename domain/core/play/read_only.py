"""Read-only inputs, which let a client send a card, a sheet or a clock back just as it read it.

A move declares each one with `read_only()`, and calls `require_unchanged`. No form, edit or log entry holds one.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from domain.core.errors import make_field_error
from domain.core.play.inputs import IDS, Ask, get_input_fields
from domain.core.play.moves import Move


def read_only(span: range | None = None, *, may_be_null: bool = False) -> Ask:
    """Declares a read-only input. Null counts as not sent, unless the field itself may be null."""
    about = "This cannot be changed. It is ignored if it is sent back as it was read, and any other value is 422."
    return Ask(span=span, about=about, clears=may_be_null, offered=False, read_only=True)


OwnId = Annotated[int | None, read_only(IDS)]
"""The id of the thing that is being edited."""
OldId = Annotated[
    int | None,
    Ask(span=IDS, about="This is ignored, since a copy gets an id of its own.", offered=False, read_only=True),
]
"""The id of the thing that a new one was copied from."""


def require_unchanged(move: Move[Any], *versions: Mapping[str, Any]) -> None:
    """Refuses a read-only input that agrees with none of these versions, each of which gives its values by name.

    A field that follows from others has two versions, from before the edit and from after it. So an older copy of a
    sheet, which agrees with itself, can still be sent back.
    """
    input_fields = get_input_fields(type(move))
    for name in versions[0]:
        if name not in move.sent:
            continue
        sent_value = move.sent[name]
        if sent_value is not None or input_fields[name].ask.clears:
            _require_one_of(name, sent_value, [version[name] for version in versions])


def _require_one_of(path: str, sent_value: object, allowed_values: Sequence[Any]) -> None:
    """Refuses a value that is not among those allowed. A mapping is compared key by key, so it may be partial."""
    if isinstance(sent_value, Mapping):
        for name, part in sent_value.items():
            _require_one_of(f"{path}/{name}", part, [value[name] for value in allowed_values])
    elif sent_value not in allowed_values:
        field = path.replace("/", ".")
        raise make_field_error(
            path, f"That is read-only, and cannot be changed. Send `{field}` as it is now, or leave it out."
        )
