"""`next` as buttons and menus, and an action's inputs as a modal."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from api.discord.replies import Reply, cut, modal
from domain.core import limits
from domain.core.offers import Input, InputOption, text_input
from domain.core.wording import counted
from schemas.answers import Action

Control = dict[str, Any]

_ROW, _BUTTON, _MENU, _TEXT, _LABEL = 1, 2, 3, 4, 18
PRIMARY, PLAIN, DANGER = 1, 2, 4
_MOST_BUTTONS = 10
_MOST_TEXT = 4000
MOST_OPTIONS = 25
NARRATION = text_input("note", "Narration for the journal", limits.NARRATION)


class Ticket(NamedTuple):
    """What a control carries in its 100 characters: whose it is, and for which moment of which game."""

    verb: str
    user: str
    game: str
    moment: str = ""
    action: str = ""

    @classmethod
    def read(cls, text: str) -> "Ticket":
        return cls(*[*text.split(":", 4), "", ""][:5])

    def __str__(self) -> str:
        return ":".join(self).rstrip(":")


def moment_of(action: Action, last_play: int | None) -> str:
    """A control is old once this has changed. A note in between does not change it."""
    return str(action.body.get("for_seq", last_play or 0))


def button(label: str, ticket: object, style: int = PLAIN) -> Control:
    return {"type": _BUTTON, "style": style, "label": cut(label, 80), "custom_id": str(ticket)}


def row(*controls: Control) -> Control:
    return {"type": _ROW, "components": list(controls)}


def menu_row(ticket: object, placeholder: str, options: Sequence[Control]) -> list[Control]:
    control = {"type": _MENU, "custom_id": str(ticket), "placeholder": placeholder, "options": options[:MOST_OPTIONS]}
    return [row(control)] if options else []


def button_rows(buttons: Sequence[Control]) -> list[Control]:
    return [row(*buttons[first : first + 5]) for first in range(0, len(buttons), 5)]


def option_for(label: str, value: object, description: str | None = None) -> Control:
    described = {"description": cut(description, 100)} if description else {}
    return {"label": cut(label, 100), "value": str(value), **described}


def rows_for(actions: Sequence[Action], user: str, game: str, last_play: int | None) -> list[Control]:
    def menu(verb: str, placeholder: str, listed: Sequence[Action]) -> list[Control]:
        options = [{"label": label_of(each), "value": f"{moment_of(each, last_play)}:{each.id}"} for each in listed]
        return menu_row(Ticket(verb, user, game), placeholder, options)

    pressing = [each for place, each in enumerate(actions) if not place or not _is_an_aside(each)][:_MOST_BUTTONS]
    buttons = [
        button(label_of(each), Ticket("do", user, game, moment_of(each, last_play), each.id), _style(each, actions))
        for each in pressing
    ]
    return [
        *button_rows(buttons),
        *menu("do", "Something else…", [each for each in actions if each not in pressing]),
        *menu("form", "Add details or narration first…", actions),
    ]


def needs_a_form(action: Action) -> bool:
    return any(each.required or each.name == "question" for each in action.inputs)


def form_for(action: Action, ticket: Ticket, typed: Mapping[str, Any] | None = None) -> Reply:
    """What was `typed` into a slash command is filled in, so that none of it is lost."""
    fields = [field_for(each, (typed or {}).get(each.name, each.default)) for each in (*action.inputs, NARRATION)]
    return modal(str(ticket), action.label, fields)


def values_from(action: Action, filled_in: dict[str, str]) -> dict[str, Any]:
    """A modal gives only text, so numbers are looked up among what was offered."""
    values: dict[str, Any] = {}
    for each in (*action.inputs, NARRATION):
        if each.name in filled_in:
            offered = {str(option.value): option.value for option in options_of(each)}
            values[each.name] = offered.get(filled_in[each.name], filled_in[each.name])
    return values


def _is_an_aside(action: Action) -> bool:
    return "method" in action.body or action.id == "ending"


def label_of(action: Action) -> str:
    return action.label if action.pool is None else f"{action.label} ({counted(action.pool, 'die', 'dice')})"


def _style(action: Action, actions: Sequence[Action]) -> int:
    return DANGER if action.id == "devils-bargain" else PRIMARY if action is actions[0] else PLAIN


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
    chosen, options = value if isinstance(value, list) else [value], options_of(field)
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
    return {"type": _LABEL, "label": cut(field.label, 45), "component": control}
