"""Turns a move's inputs into the fields of a modal, and reads their values back."""

from collections.abc import Sequence

from api.discord.wire.replies import JsonObject
from api.discord.wire.text import collapse_whitespace, take_prefix, truncate
from domain.core import limits
from domain.core.play.offers import Input, InputOption
from domain.core.text.wording import fold_text

# These are types of component.
MENU = 3
_TEXT_BOX = 4
_LABEL = 18

# These are the styles of a text box.
_ONE_LINE = 1
_PARAGRAPH = 2

MAX_MENU_OPTIONS = 25
MAX_TEXT_LENGTH = 4000
_MAX_LABEL_LENGTH = 45
_MAX_CAPTION_LENGTH = 100
"""The limit on a description, a placeholder, and the label of a menu's option."""


def list_choices(field: Input) -> Sequence[InputOption]:
    """Lists every value that an input can take. The list is empty for text, and for a number without bounds."""
    if field.type == "boolean":
        return [InputOption(value=True, label="Yes"), InputOption(value=False, label="No")]
    if field.min is not None and field.max is not None:
        return [InputOption(value=number, label=str(number)) for number in range(field.min, field.max + 1)]
    if field.options is None:
        return ()
    return field.options


def build_menu_option(label: str, value: str, description: str | None = None) -> JsonObject:
    """Builds one option of a menu, for a modal or for a message."""
    option = {"label": truncate(label, _MAX_CAPTION_LENGTH), "value": value}
    if description:
        option["description"] = truncate(description, _MAX_CAPTION_LENGTH)
    return option


def build_field(field: Input, initial_value: object) -> JsonObject:
    """Builds the labelled text box or menu for an input. `initial_value` is one value, a list of them, or None."""
    label, overflow = _split_label(field.label)
    labelled_field: JsonObject = {"type": _LABEL, "label": label}
    if overflow:
        labelled_field["description"] = truncate(overflow, _MAX_CAPTION_LENGTH)
    if _needs_text_box(field):
        labelled_field["component"] = _build_text_box(field, initial_value)
    else:
        labelled_field["component"] = _build_menu(field, initial_value)
    return labelled_field


def parse_field(field: Input, texts: list[str]) -> list[object]:
    """Converts the texts that a modal gave for an input to the input's own values.

    A text that matches no choice is returned as it is, for the command to refuse.
    """
    if field.type == "text":
        return list(texts)
    if field.multiple and _needs_text_box(field):
        texts = texts[0].split(",")
    values_by_name = _index_choices(field)
    return [values_by_name.get(fold_text(text.strip()), text) for text in texts]


def _index_choices(field: Input) -> dict[str, object]:
    """Maps each way of naming a choice to its value. A label counts only if no other choice has the same one."""
    choices = list_choices(field)
    labels = [fold_text(choice.label) for choice in choices]
    values_by_name: dict[str, object] = {}
    for label, choice in zip(labels, choices, strict=True):
        if labels.count(label) == 1:
            values_by_name[label] = choice.value
    for choice in choices:
        values_by_name[fold_text(str(choice.value))] = choice.value
    return values_by_name


def _needs_text_box(field: Input) -> bool:
    """Says whether an input must be typed, because it has no choices or too many for a menu."""
    choices = list_choices(field)
    return not choices or len(choices) > MAX_MENU_OPTIONS


def _build_text_box(field: Input, initial_value: object) -> JsonObject:
    choices = list_choices(field)
    max_length = MAX_TEXT_LENGTH
    if field.max_length:
        max_length = min(field.max_length, MAX_TEXT_LENGTH)
    style = _PARAGRAPH
    if choices or max_length <= limits.NAME:
        style = _ONE_LINE

    text_box = {
        "custom_id": field.name,
        "required": field.required,
        "type": _TEXT_BOX,
        "style": style,
        "max_length": max_length,
    }
    if initial_value:
        initial_text = ", ".join(str(value) for value in _ensure_list(initial_value))
        text_box["value"] = truncate(initial_text, max_length)
    if choices:
        examples = ", ".join(f"{choice.value} ({choice.label})" for choice in choices)
        text_box["placeholder"] = truncate(f"By name or number: {examples}", _MAX_CAPTION_LENGTH)
    return text_box


def _build_menu(field: Input, initial_value: object) -> JsonObject:
    selected_values = _ensure_list(initial_value)
    options = []
    for choice in list_choices(field):
        option = build_menu_option(choice.label, str(choice.value), choice.warning)
        option["default"] = choice.value in selected_values
        options.append(option)

    menu = {
        "custom_id": field.name,
        "required": field.required,
        "type": MENU,
        "options": options,
        "min_values": int(field.required),
    }
    if field.multiple:
        menu["max_values"] = len(options)
    return menu


def _ensure_list(value: object) -> list[object]:
    if isinstance(value, list):
        return value
    return [value]


def _split_label(text: str) -> tuple[str, str]:
    """Splits a text into the part that fits in a label and the rest, between two words if it can."""
    text = collapse_whitespace(text)
    label = take_prefix(text, _MAX_LABEL_LENGTH)
    if label == text:
        return label, ""
    ends_inside_a_word = text[len(label)] != " "
    if ends_inside_a_word and " " in label:
        label = label.rpartition(" ")[0]
    return label, text.removeprefix(label).lstrip()
