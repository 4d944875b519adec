"""Offers as a menu, one offer as a modal, and a menu for the inputs that do not fit in one."""

from collections.abc import Mapping, Sequence
from typing import Any

from api.discord.control_ids import Details, Verb
from api.discord.controls import (
    MOST_OPTIONS,
    PRIMARY,
    Control,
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
from api.discord.seat import Seat
from domain.core import limits
from domain.core.game import Game
from domain.core.offers import Input, Offer
from domain.core.wording import folded

NARRATION = Input("note", "Narration for the journal", "text", max_length=limits.NARRATION)
_MOST_BUTTONS = 14
_MOST_FIELDS = 5


def offers_menu(seat: Seat, game: Game[Any], verb: Verb, placeholder: str, offers: Sequence[Offer]) -> list[Control]:
    options = [option_for(label_of(each), f"{seat.moment_of(game, each)}:{each.id}", each.warning) for each in offers]
    return menu_row(seat.control(verb, game), placeholder, options)


def page_of_offers(seat: Seat, page: int = 0) -> Reply:
    """One seat's `next`, privately. A message has room for one page of it."""
    game, every = seat.game, seat.offers
    offers = every[page * MOST_OPTIONS : (page + 1) * MOST_OPTIONS]
    if not offers:
        return explanation("There is nothing that you can do now.")
    buttons = [button(label_of(each), seat.control("form", game, each)) for each in offers[:_MOST_BUTTONS]]
    if len(every) > (page + 1) * MOST_OPTIONS:
        buttons.append(button("More…", seat.control("page", game)._replace(details=str(page + 1))))
    detailed = [each for each in offers if len(each.inputs) >= _MOST_FIELDS]
    rows = [
        *button_rows(buttons),
        *offers_menu(seat, game, "form", "Something else…", offers[_MOST_BUTTONS:]),
        *offers_menu(seat, game, "more", "Set more details first…", detailed),
    ]
    return message("What do you do?", private=True, components=rows)


def needs_a_form(offer: Offer) -> bool:
    return any(each.required or each.name == "question" for each in offer.inputs)


def form_for(seat: Seat, offer: Offer, details: Details, typed: Mapping[str, Any] | None = None) -> Reply:
    """`next` lists the most used inputs first. Once the menu has been used, text comes first, since it sets none.

    What was `typed` into a slash command is filled in, so that none of it is lost.
    """
    unset = [each for each in (*offer.inputs, NARRATION) if each.name not in details]
    if len(offer.inputs) >= _MOST_FIELDS:
        unset.sort(key=lambda each: (not each.required, bool(details) and each.type != "text"))
    fields = [field_for(each, (typed or {}).get(each.name, _starting_value(each))) for each in unset]
    return modal(str(seat.control("form", seat.game, offer, details)), offer.label, fields)


def details_menu(seat: Seat, offer: Offer, details: Details, *, replacing: bool) -> Reply:
    fields = [each for each in offer.inputs if not each.required and each.type != "text"]
    told = {each.name: _told(each, details[each.name]) for each in fields if each.name in details}
    options = [option_for(each.label, each.name, told.get(each.name)) for each in fields]
    lines = [offer.label, *(f"{each.label}: {told[each.name]}" for each in fields if each.name in told)]
    rows = [
        *menu_row(seat.control("set", seat.game, offer, details), "Set a detail…", options),
        row(button("Continue", seat.control("do", seat.game, offer, details), PRIMARY)),
    ]
    return message(escaped("\n".join(lines)), private=not replacing, replacing=replacing, components=rows)


def detail_form(seat: Seat, offer: Offer, details: Details, names: Sequence[str]) -> Reply:
    fields = [field_for(each, details.get(each.name, each.default)) for each in offer.inputs if each.name in names]
    others = {name: values for name, values in details.items() if name not in names}
    if not fields:
        return details_menu(seat, offer, details, replacing=True)
    return modal(str(seat.control("set", seat.game, offer, others)), offer.label, fields)


def values_in(offer: Offer, answers: Mapping[str, list[str]]) -> dict[str, list[Any]]:
    """A modal gives only text. What matches no option stays text, for the command to refuse."""
    return {each.name: _read(each, answers[each.name]) for each in offer.inputs if each.name in answers}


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
