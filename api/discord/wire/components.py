"""Builds the buttons and menus of a message."""

from collections.abc import Sequence
from enum import IntEnum

from api.discord.wire.control_ids import ControlId
from api.discord.wire.fields import MAX_MENU_OPTIONS, MENU
from api.discord.wire.replies import JsonObject
from api.discord.wire.text import truncate
from domain.core.play.offers import Offer
from domain.core.text.wording import format_count

_ROW = 1
_BUTTON = 2
_BUTTONS_PER_ROW = 5
_MAX_BUTTON_LABEL_LENGTH = 80


class ButtonStyle(IntEnum):
    """Sets the colour of a button."""

    PRIMARY = 1
    PLAIN = 2
    DANGER = 4


def build_button(label: str, control: ControlId, style: ButtonStyle = ButtonStyle.PLAIN) -> JsonObject:
    """Builds a button, which must then be put in a row."""
    return {
        "type": _BUTTON,
        "style": style.value,
        "label": truncate(label, _MAX_BUTTON_LABEL_LENGTH),
        "custom_id": control.encode(),
    }


def build_button_rows(buttons: Sequence[JsonObject]) -> list[JsonObject]:
    """Lays buttons out in as many rows as they need."""
    rows = []
    for start in range(0, len(buttons), _BUTTONS_PER_ROW):
        rows.append(_build_row(buttons[start : start + _BUTTONS_PER_ROW]))
    return rows


def build_menu_rows(control: ControlId, placeholder: str, options: Sequence[JsonObject]) -> list[JsonObject]:
    """Returns one row that holds a menu, or no rows if there are no options."""
    if not options:
        return []
    menu = {
        "type": MENU,
        "custom_id": control.encode(),
        "placeholder": placeholder,
        "options": options[:MAX_MENU_OPTIONS],
    }
    return [_build_row([menu])]


def _build_row(components: Sequence[JsonObject]) -> JsonObject:
    return {"type": _ROW, "components": list(components)}


def format_offer_label(offer: Offer) -> str:
    """Returns an offer's label, followed by the number of dice that it would roll."""
    if offer.pool is None:
        return offer.label
    dice = format_count(offer.pool, "die", "dice")
    return f"{offer.label} ({dice})"
