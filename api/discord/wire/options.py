"""Defines the options of slash commands, mostly from the inputs that moves declare."""

from api.discord.wire.fields import MAX_TEXT_LENGTH
from api.discord.wire.replies import JsonObject
from api.discord.wire.text import truncate
from domain.core.play.forms import get_form
from domain.core.play.inputs import Inputs
from domain.core.play.offers import Input

# These are types of option.
_STRING = 3
_INTEGER = 4
_BOOLEAN = 5
_USER = 6

_OPTION_TYPES = {"text": _STRING, "choice": _STRING, "integer": _INTEGER, "boolean": _BOOLEAN}
_MAX_DESCRIPTION_LENGTH = 100


def define_option(field: Input, description: str | None = None) -> JsonObject:
    """Defines the option for an input. The description is the input's label unless another is given."""
    if description is None:
        description = field.label
    option: JsonObject = {
        "type": _OPTION_TYPES[field.type],
        "name": field.name.rpartition(".")[2],
        "description": truncate(description, _MAX_DESCRIPTION_LENGTH),
    }
    if field.required:
        option["required"] = True
    if field.options:
        option["choices"] = [{"name": choice.label, "value": choice.value} for choice in field.options]
    if field.min is not None:
        option["min_value"] = field.min
    if field.max is not None:
        option["max_value"] = field.max
    if field.max_length is not None:
        # The option's text may be carried over into a modal, so it must fit in one.
        option["max_length"] = min(field.max_length, MAX_TEXT_LENGTH)
    return option


def define_input_option(inputs: type[Inputs], name: str, description: str | None = None) -> JsonObject:
    """Defines the option for one of a move's inputs, by its name."""
    return define_option(get_form(inputs)[name], description)


def define_all_options(inputs: type[Inputs]) -> list[JsonObject]:
    """Defines an option for each of a move's inputs."""
    return [define_option(field) for field in get_form(inputs).values()]


def define_user_option(name: str, description: str, *, required: bool = False) -> JsonObject:
    """Defines an option for which Discord lets the user pick a person. Its value is that person's id."""
    option: JsonObject = {"type": _USER, "name": name, "description": description}
    if required:
        option["required"] = True
    return option


def define_autocomplete_option(name: str, description: str) -> JsonObject:
    """Defines a text option for which Discord asks the bot for suggestions as the user types."""
    return {"type": _STRING, "name": name, "description": description, "autocomplete": True}


SECRET_OPTION = define_option(
    Input(name="secret", label="Keep it from the channel: only you and the game's owner see it", type="boolean")
)
