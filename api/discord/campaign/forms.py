"""One seat's `next` as private buttons, an action as a modal, and a menu for the inputs that do not fit in one."""

from collections.abc import Mapping, Sequence
from typing import Any

from api.discord.campaign.slips import Details, moment_of, slip_for
from api.discord.controls import (
    NARRATION,
    PRIMARY,
    button,
    button_rows,
    field_for,
    is_typed,
    label_of,
    menu_row,
    option_for,
    options_of,
    row,
)
from api.discord.replies import Reply, escaped, explanation, message, modal
from domain.core.game import Game
from domain.core.offers import Input
from domain.core.wording import folded
from schemas.answers import Action

_MOST_BUTTONS = 14
_PAGE = 25
_MOST_FIELDS = 5


def choices_for(game: Game[Any], every: Sequence[Action], page: int = 0) -> Reply:
    """A message has room for one page of them."""
    actions = every[page * _PAGE : (page + 1) * _PAGE]

    def menu(verb: str, placeholder: str, listed: Sequence[Action]) -> list[dict[str, Any]]:
        options = [option_for(label_of(each), f"{moment_of(each)}:{each.id}", each.warning) for each in listed]
        return menu_row(slip_for(verb, game), placeholder, options)

    if not actions:
        return explanation("There is nothing that you can do now.")
    buttons = [button(label_of(each), slip_for("do", game, each)) for each in actions[:_MOST_BUTTONS]]
    if len(every) > (page + 1) * _PAGE:
        buttons.append(button("More…", slip_for("act", game)._replace(details=str(page + 1))))
    rows = [
        *button_rows(buttons),
        *menu("do", "Something else…", actions[_MOST_BUTTONS:]),
        *menu("more", "Set more details first…", [each for each in actions if len(each.inputs) >= _MOST_FIELDS]),
    ]
    return message("What do you do?", private=True, components=rows)


def form_for(game: Game[Any], action: Action, details: Details) -> Reply:
    """`next` lists the most used inputs first. Once the menu has been used, text comes first, since it sets none."""
    unset = [each for each in (*action.inputs, NARRATION) if each.name not in details]
    unset.sort(key=lambda each: (not each.required, bool(details) and each.type != "text"))
    fields = [field_for(each, _starting_value(each)) for each in unset]
    return modal(str(slip_for("do", game, action, details)), action.label, fields)


def details_menu(game: Game[Any], action: Action, details: Details, *, replacing: bool) -> Reply:
    fields = [each for each in action.inputs if not each.required and each.type != "text"]
    told = {each.name: _told(each, details[each.name]) for each in fields if each.name in details}
    options = [option_for(each.label, each.name, told.get(each.name)) for each in fields]
    lines = [action.label, *(f"{each.label}: {told[each.name]}" for each in fields if each.name in told)]
    rows = [
        *menu_row(slip_for("set", game, action, details), "Set a detail…", options),
        row(button("Continue", slip_for("do", game, action, details), PRIMARY)),
    ]
    return message(escaped("\n".join(lines)), private=not replacing, replacing=replacing, components=rows)


def detail_form(game: Game[Any], action: Action, details: Details, names: Sequence[str]) -> Reply:
    fields = [field_for(each, details.get(each.name, each.default)) for each in action.inputs if each.name in names]
    others = {name: values for name, values in details.items() if name not in names}
    if not fields:
        return details_menu(game, action, details, replacing=True)
    return modal(str(slip_for("set", game, action, others)), action.label, fields)


def values_in(action: Action, answers: Mapping[str, list[str]]) -> dict[str, list[Any]]:
    """A modal gives only text. What matches no option stays text, for the command to refuse."""
    return {each.name: _read(each, answers[each.name]) for each in action.inputs if each.name in answers}


def _read(field: Input, texts: list[str]) -> list[Any]:
    if field.type == "text":
        return texts
    options = options_of(field)
    labels = [folded(each.label) for each in options]
    known = {label: each.value for label, each in zip(labels, options, strict=True) if labels.count(label) == 1}
    known |= {folded(str(each.value)): each.value for each in options}
    parts = texts[0].split(",") if field.multiple and is_typed(field) else texts
    return [known.get(folded(each.strip()), each) for each in parts]


def _starting_value(field: Input) -> Any:
    options = options_of(field)
    return options[0].value if field.required and len(options) == 1 else field.default


def _told(field: Input, values: list[Any]) -> str:
    return ", ".join(each.label for each in options_of(field) if each.value in values)
