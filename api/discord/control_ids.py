"""What a button, a menu or a modal carries in its 100 characters."""

import re
import zlib
from collections.abc import Mapping
from string import ascii_letters
from typing import Any, Literal, NamedTuple

from api.discord.controls import options_of
from domain.core.errors import Refused
from domain.core.offers import Input, Offer

Verb = Literal["do", "form", "more", "set", "page", "again", "stay", "erase", "sure"]
"""`do` plays at once if nothing need be asked. `more` opens the menu of details, and `set` picks from it."""
Details = Mapping[str, list[Any]]
"""The values that have been picked, by the input's name."""
_MARK = 4
_FORMAT = "2"


class ControlId(NamedTuple):
    verb: str
    command: str
    """The first letter of the slash command."""
    game: str
    """The end of its id."""
    owner: str = ""
    """In a solo game, the only user who may press it. Elsewhere the clicker's seat decides."""
    details: str = ""
    moment: str = ""
    action: str = ""

    @classmethod
    def read(cls, text: str) -> "ControlId | None":
        """None for one that an earlier release posted."""
        form, *parts = text.split(":", len(cls._fields))
        return cls(*parts) if form == _FORMAT and len(parts) >= 3 else None

    def __str__(self) -> str:
        return ":".join([_FORMAT, *self]).rstrip(":")


def details_in(control: ControlId, offer: Offer) -> dict[str, list[Any]]:
    if control.details and not control.details.startswith(_mark(offer)):
        raise too_old()
    given = dict(re.findall(r"([a-zA-Z])([-0-9,]+)", control.details[_MARK:]))
    return {
        field.name: [value for code, value in _codes(field).items() if code in given[letter].split(",")]
        for letter, field in zip(ascii_letters, offer.inputs, strict=False)
        if letter in given
    }


def too_old() -> Refused:
    return Refused("stale-action", "That is from an earlier moment.")


def packed(offer: Offer, details: Details) -> str:
    parts = [
        letter + ",".join(code for code, value in _codes(field).items() if value in details[field.name])
        for letter, field in zip(ascii_letters, offer.inputs, strict=False)
        if details.get(field.name)
    ]
    return _mark(offer) + "".join(parts) if parts else ""


def _codes(field: Input) -> dict[str, Any]:
    """A word goes by its place in the list. An id goes by itself, since others come and go around it."""
    values = [each.value for each in options_of(field)]
    return {str(place if isinstance(value, str) else int(value)): value for place, value in enumerate(values)}


def _mark(offer: Offer) -> str:
    """It changes when the places that details are packed by do."""
    shape = [
        (each.name, [one.value for one in options_of(each) if isinstance(one.value, str)]) for each in offer.inputs
    ]
    return f"{zlib.crc32(repr(shape).encode()):08x}"[:_MARK]
