"""Encodes and decodes the ids of controls, which are the bot's buttons, menus and modals.

The bot stores nothing about a control, so its id must say in 100 characters all that using it means. Controls stay in
people's channels, so the encoding must not change unless `_FORMAT_VERSION` does.
"""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from string import ascii_letters

from api.discord.wire.fields import list_choices
from domain.core.errors import RuleConflict
from domain.core.play.offers import Input, Offer

Details = Mapping[str, list[object]]
"""The values that have been picked for an offer before it is played, by the name of the input."""

_FORMAT_VERSION = "2"
_PART_COUNT = 7
_REQUIRED_PART_COUNT = 3
_CHECKSUM_LENGTH = 4
_ENCODED_DETAIL = re.compile(r"([a-zA-Z])([-0-9,]+)")


class Verb(StrEnum):
    """Says what a control does."""

    PLAY = "do"
    """Plays an offer at once, or opens its form if something must be asked."""
    FORM = "form"
    """Opens an offer's form. The form has this verb too, and submitting it plays the offer."""
    OPEN_DETAILS = "more"
    """Opens the menu of an offer's details."""
    SET_DETAIL = "set"
    """Asks for the detail that was picked from that menu, or takes the answer."""
    TURN_PAGE = "page"
    """Shows a page of the user's offers."""
    RESTART = "again"
    """Replaces the game with a new one."""
    CANCEL = "stay"
    """Answers no to a question."""
    PREVIEW_ERASURE = "erase"
    """Shows what an erasure would take, and asks whether to go on."""
    CONFIRM_ERASURE = "sure"
    """Carries an erasure out."""


@dataclass(frozen=True, kw_only=True)
class ControlId:
    """The meaning of one control."""

    verb: str
    """One of the values of `Verb`."""
    command_initial: str
    """The first letter of the game's slash command."""
    game_suffix: str
    """The end of the game's id."""
    owner_id: str = ""
    """In a solo game, the only user who may use the control. In other games the user's seat decides."""
    details: str = ""
    """An offer's encoded details, the number of a page, or the whole id of a game that is to be replaced."""
    moment: str = ""
    """The point in the game at which the offer was made. See `ChatContext.identify_moment`."""
    action: str = ""
    """An offer's id, the variant of a new game, or what is to be erased."""

    @classmethod
    def parse(cls, text: str) -> "ControlId | None":
        """Decodes an id. Returns None if the text is empty, or is in the format of an earlier release."""
        # The last part, an offer's id, may have colons of its own.
        version, *parts = text.split(":", maxsplit=_PART_COUNT)
        if version != _FORMAT_VERSION or len(parts) < _REQUIRED_PART_COUNT:
            return None
        while len(parts) < _PART_COUNT:
            parts.append("")
        verb, command_initial, game_suffix, owner_id, details, moment, action = parts
        return cls(
            verb=verb,
            command_initial=command_initial,
            game_suffix=game_suffix,
            owner_id=owner_id,
            details=details,
            moment=moment,
            action=action,
        )

    def encode(self) -> str:
        """Returns the id as Discord is sent it, without any empty parts at the end."""
        parts = [
            _FORMAT_VERSION,
            self.verb,
            self.command_initial,
            self.game_suffix,
            self.owner_id,
            self.details,
            self.moment,
            self.action,
        ]
        return ":".join(parts).rstrip(":")


def make_stale_control_error() -> RuleConflict:
    """Makes the error for a control that the game has moved on from."""
    return RuleConflict("stale-action", "That is out of date, because the game has moved on.")


def encode_details(offer: Offer, details: Details) -> str:
    """Encodes details as a checksum, and then a letter and the codes of the picked values for each input.

    For example, `1f3cb0,2` means that the second input has its first and third choices.
    """
    encoded = ""
    for letter, field in zip(ascii_letters, offer.inputs, strict=False):
        picked_values = details.get(field.name)
        if picked_values:
            codes = [code for code, value in _index_by_code(field).items() if value in picked_values]
            encoded += letter + ",".join(codes)
    if not encoded:
        return ""
    return _compute_checksum(offer) + encoded


def decode_details(offer: Offer, encoded: str) -> dict[str, list[object]]:
    """Reverses `encode_details`. It refuses details that were encoded when the offer had other inputs or choices."""
    if encoded and not encoded.startswith(_compute_checksum(offer)):
        raise make_stale_control_error()
    codes_by_letter = dict(_ENCODED_DETAIL.findall(encoded[_CHECKSUM_LENGTH:]))
    details: dict[str, list[object]] = {}
    for letter, field in zip(ascii_letters, offer.inputs, strict=False):
        if letter in codes_by_letter:
            codes = codes_by_letter[letter].split(",")
            details[field.name] = [value for code, value in _index_by_code(field).items() if code in codes]
    return details


def _index_by_code(field: Input) -> dict[str, str | int]:
    """Returns an input's values by their codes.

    The code of a word is its position in the list. A number is its own code, since it may be the id of something that
    others come and go around.
    """
    values_by_code: dict[str, str | int] = {}
    for position, choice in enumerate(list_choices(field)):
        if isinstance(choice.value, str):
            values_by_code[str(position)] = choice.value
        else:
            # `int` turns False and True into 0 and 1.
            values_by_code[str(int(choice.value))] = choice.value
    return values_by_code


def _compute_checksum(offer: Offer) -> str:
    """Returns a checksum that changes whenever the positions that details are encoded by do."""
    layout = []
    for field in offer.inputs:
        words = [choice.value for choice in list_choices(field) if isinstance(choice.value, str)]
        layout.append((field.name, words))
    checksum = zlib.crc32(repr(layout).encode())
    return f"{checksum:08x}"[:_CHECKSUM_LENGTH]
