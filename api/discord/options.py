"""A slash command's options, from the inputs that a move declares."""

from typing import Any

from api.discord.replies import cut
from domain.core.forms import form_of
from domain.core.inputs import Inputs
from domain.core.offers import Input

Definition = dict[str, Any]
SUBCOMMAND, USER = 1, 6
_TYPES = {"text": 3, "choice": 3, "integer": 4, "boolean": 5}
_LONGEST_OPTION = 4000
"""What a modal holds, since an option may be carried into one."""


def option_of(field: Input, description: str | None = None, **more: Any) -> Definition:
    described = {
        "type": _TYPES[field.type],
        "name": field.name.rpartition(".")[2],
        "description": cut(description or field.label, 100),
        "required": field.required or None,
        "choices": field.options and [{"name": each.label, "value": each.value} for each in field.options],
        "min_value": field.min,
        "max_value": field.max,
        "max_length": field.max_length and min(field.max_length, _LONGEST_OPTION),
    }
    return {name: part for name, part in (described | more).items() if part is not None}


def options_for(inputs: type[Inputs], **descriptions: str) -> list[Definition]:
    """Those that are named, or else all."""
    form = form_of(inputs)
    return [option_of(form[name], descriptions.get(name)) for name in descriptions or form]


def text_option(name: str, description: str, length: int | None = None, **more: Any) -> Definition:
    return option_of(Input(name, description, "text", max_length=length), **more)


IN_SECRET = option_of(Input("secret", "Keep it from the channel: only you and the game's owner see it", "boolean"))
