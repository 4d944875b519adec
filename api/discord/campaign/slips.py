"""What a campaign's control carries in its 100 characters. It names no user: the clicker's seat decides."""

import re
import zlib
from collections.abc import Mapping
from string import ascii_letters
from typing import Any, NamedTuple

from api.discord.controls import options_of
from domain.core.errors import Refused
from domain.core.game import Game
from domain.core.offers import Input
from schemas.answers import Action

PREFIX = "b:"
OLD = "That is from an earlier moment, and the campaign has moved on. /blades act shows what you can do now."
_MARK = 4

Details = Mapping[str, list[Any]]
"""The values that have been picked, by the input's name."""


class Slip(NamedTuple):
    verb: str
    game: str
    details: str = ""
    moment: str = ""
    action: str = ""

    @classmethod
    def read(cls, text: str) -> "Slip":
        return cls(*[*text.removeprefix(PREFIX).split(":", 4), ""][:5])

    def __str__(self) -> str:
        return PREFIX + ":".join(self).rstrip(":")


def slip_for(verb: str, game: Game[Any], action: Action | None = None, details: Details | None = None) -> Slip:
    slip = Slip(verb, game.id[-8:])
    if action is None:
        return slip
    return slip._replace(details=_packed(action, details or {}), moment=moment_of(action), action=action.id)


def moment_of(action: Action) -> str:
    """Others play in between, so a control is old only once the entry that it answers has been superseded."""
    return str(action.body.get("for_seq", ""))


def details_in(slip: Slip, action: Action) -> dict[str, list[Any]]:
    if slip.details and not slip.details.startswith(_mark(action)):
        raise Refused("stale-action", OLD)
    packed = dict(re.findall(r"([a-zA-Z])([-0-9,]+)", slip.details[_MARK:]))
    return {
        field.name: [value for code, value in _codes(field).items() if code in packed[letter].split(",")]
        for letter, field in zip(ascii_letters, action.inputs, strict=False)
        if letter in packed
    }


def _packed(action: Action, details: Details) -> str:
    parts = [
        letter + ",".join(code for code, value in _codes(field).items() if value in details[field.name])
        for letter, field in zip(ascii_letters, action.inputs, strict=False)
        if details.get(field.name)
    ]
    return _mark(action) + "".join(parts) if parts else ""


def _codes(field: Input) -> dict[str, Any]:
    """A word goes by its place in the list. An id goes by itself, since others come and go around it."""
    values = [each.value for each in options_of(field)]
    return {str(place if isinstance(value, str) else int(value)): value for place, value in enumerate(values)}


def _mark(action: Action) -> str:
    """It changes when the places that details are packed by do."""
    shape = [
        (each.name, [one.value for one in options_of(each) if isinstance(one.value, str)]) for each in action.inputs
    ]
    return f"{zlib.crc32(repr(shape).encode()):08x}"[:_MARK]
