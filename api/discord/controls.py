"""Discord's buttons, menus and fields."""

from collections.abc import Sequence
from typing import Any

from api.discord.replies import cut
from domain.core import limits
from domain.core.offers import Input, InputOption, Offer
from domain.core.wording import counted

Control = dict[str, Any]
_ROW = 1
_BUTTON = 2
_MENU = 3
_TEXT = 4
_LABEL = 18
PRIMARY = 1
PLAIN = 2
DANGER = 4
_MOST_TEXT = 4000
_LONGEST_LABEL = 45
_LONGEST_DESCRIPTION = 100
MOST_OPTIONS = 25


def button(label: str, control_id: object, style: int = PLAIN) -> Control:
    return {"type": _BUTTON, "style": style, "label": cut(label, 80), "custom_id": str(control_id)}


def row(*controls: Control) -> Control:
    return {"type": _ROW, "components": list(controls)}


def menu_row(control_id: object, placeholder: str, options: Sequence[Control]) -> list[Control]:
    control = {
        "type": _MENU,
        "custom_id": str(control_id),
        "placeholder": placeholder,
        "options": options[:MOST_OPTIONS],
    }
    return [row(control)] if options else []


def button_rows(buttons: Sequence[Control]) -> list[Control]:
    return [row(*buttons[first : first + 5]) for first in range(0, len(buttons), 5)]


def option_for(label: str, value: object, description: str | None = None) -> Control:
    described = {"description": cut(description, 100)} if description else {}
    return {"label": cut(label, 100), "value": str(value), **described}


def label_of(offer: Offer) -> str:
    return offer.label if offer.pool is None else f"{offer.label} ({counted(offer.pool, 'die', 'dice')})"


def options_of(field: Input) -> Sequence[InputOption]:
    if field.type == "boolean":
        return [InputOption(True, "Yes"), InputOption(False, "No")]
    if field.min is not None and field.max is not None:
        return [InputOption(number, str(number)) for number in range(field.min, field.max + 1)]
    return field.options or ()


def is_typed(field: Input) -> bool:
    """Text, or a choice that is too long for a menu."""
    return not 0 < len(options_of(field)) <= MOST_OPTIONS


def field_for(field: Input, value: Any) -> Control:
    control: Control = {"custom_id": field.name, "required": field.required}
    chosen = value if isinstance(value, list) else [value]
    options = options_of(field)
    if is_typed(field):
        length = min(field.max_length or _MOST_TEXT, _MOST_TEXT)
        control |= {"type": _TEXT, "style": 1 if options or length <= limits.NAME else 2, "max_length": length}
        control |= {"value": cut(", ".join(map(str, chosen)), length)} if value else {}
        examples = ", ".join(f"{each.value} ({each.label})" for each in options)
        control |= {"placeholder": cut(f"By name or number: {examples}", 100)} if options else {}
    else:
        listed = [option_for(one.label, one.value, one.warning) | {"default": one.value in chosen} for one in options]
        control |= {"type": _MENU, "options": listed, "min_values": int(field.required)}
        control |= {"max_values": len(options)} if field.multiple else {}
    return {"type": _LABEL, **_split_label(field.label), "component": control}


def _split_label(text: str) -> dict[str, str]:
    """What does not fit in a label goes on in the description below it, from the start of a word if there is one."""
    text = " ".join(text.split())
    label = text.encode("utf-16-le")[: 2 * _LONGEST_LABEL].decode("utf-16-le", "ignore")
    if label == text:
        return {"label": label}
    if " " in label and text[len(label)] != " ":
        label = label.rpartition(" ")[0]
    return {"label": label, "description": cut(text.removeprefix(label).lstrip(), _LONGEST_DESCRIPTION)}
