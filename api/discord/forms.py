"""Shows offers as buttons and menus, and asks for an offer's inputs.

A modal holds only five fields. An offer with more also has a menu of "details", from which the user can set its
optional inputs one by one before they open the modal.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from api.discord.chat import ChatContext
from api.discord.wire.components import (
    ButtonStyle,
    build_button,
    build_button_rows,
    build_menu_rows,
    format_offer_label,
)
from api.discord.wire.control_ids import Details, Verb
from api.discord.wire.fields import MAX_MENU_OPTIONS, build_field, build_menu_option, list_choices
from api.discord.wire.replies import (
    MAX_MODAL_FIELDS,
    JsonObject,
    Reply,
    build_explanation,
    build_message,
    build_modal,
    build_update,
)
from api.discord.wire.text import escape
from domain.core import limits
from domain.core.game import Game
from domain.core.play.offers import Input, Offer

NARRATION_INPUT = Input(name="note", label="Narration for the journal", type="text", max_length=limits.NARRATION)

_OFFERS_PER_PAGE = MAX_MENU_OPTIONS
_MAX_OFFER_BUTTONS = 14
"""With the button for the next page, these fill three of a message's five rows. The other two are for menus."""


def build_offers_menu(
    context: ChatContext, game: Game[Any], verb: Verb, placeholder: str, offers: Sequence[Offer]
) -> list[JsonObject]:
    """Returns one row that holds a menu of offers, or no rows if there are no offers."""
    options = []
    for offer in offers:
        # The options of a menu share one control id, so each carries its own moment and action in its value.
        value = f"{context.identify_moment(game, offer)}:{offer.id}"
        options.append(build_menu_option(format_offer_label(offer), value, offer.warning))
    return build_menu_rows(context.build_control(verb, game), placeholder, options)


def build_offers_page(context: ChatContext, page: int = 0) -> Reply:
    """Builds a private message with as many of the user's offers as one message has room for."""
    game = context.game
    all_offers = context.list_offers()
    start = page * _OFFERS_PER_PAGE
    end = start + _OFFERS_PER_PAGE
    offers = all_offers[start:end]
    if not offers:
        return build_explanation("There is nothing that you can do now.")

    buttons = []
    for offer in offers[:_MAX_OFFER_BUTTONS]:
        control = context.build_offer_control(Verb.FORM, game, offer)
        buttons.append(build_button(format_offer_label(offer), control))
    if len(all_offers) > end:
        next_page = replace(context.build_control(Verb.TURN_PAGE, game), details=str(page + 1))
        buttons.append(build_button("More…", next_page))

    offers_with_details = [offer for offer in offers if _overflows_a_modal(offer)]
    rows = build_button_rows(buttons)
    rows += build_offers_menu(context, game, Verb.FORM, "Something else…", offers[_MAX_OFFER_BUTTONS:])
    rows += build_offers_menu(context, game, Verb.OPEN_DETAILS, "Set more details first…", offers_with_details)
    return build_message("What do you do?", private=True, components=rows)


def needs_a_form(offer: Offer) -> bool:
    """Says whether the user must be asked something before an offer is played."""
    return any(field.required or field.name == "question" for field in offer.inputs)


def build_offer_form(
    context: ChatContext, offer: Offer, details: Details, typed_values: Mapping[str, object] | None = None
) -> Reply:
    """Builds the modal that asks for the inputs that `details` has not set, and for narration.

    `typed_values` are those that were typed into a slash command. They are filled in, so that none of them is lost.
    """
    fields = []
    for field in _list_form_inputs(offer, details):
        if typed_values and field.name in typed_values:
            initial_value = typed_values[field.name]
        else:
            initial_value = _choose_initial_value(field)
        fields.append(build_field(field, initial_value))
    control = context.build_offer_control(Verb.FORM, context.game, offer, details)
    return build_modal(control.encode(), offer.label, fields)


def _list_form_inputs(offer: Offer, details: Details) -> list[Input]:
    """Lists the inputs that are still to be asked for, with those first that most need a place in the modal."""
    # An offer lists its most used inputs first.
    inputs = [field for field in (*offer.inputs, NARRATION_INPUT) if field.name not in details]
    if not _overflows_a_modal(offer):
        return inputs

    required = [field for field in inputs if field.required]
    optional = [field for field in inputs if not field.required]
    if details:
        # The user has been through the menu of details, which cannot set text, so text comes first.
        required.sort(key=_is_not_text)
        optional.sort(key=_is_not_text)
    return required + optional


def _is_not_text(field: Input) -> bool:
    return field.type != "text"


def _overflows_a_modal(offer: Offer) -> bool:
    """Says whether an offer's inputs leave no room in a modal for the narration."""
    return len(offer.inputs) >= MAX_MODAL_FIELDS


def _choose_initial_value(field: Input) -> object:
    choices = list_choices(field)
    if field.required and len(choices) == 1:
        return choices[0].value
    return field.default


def build_details_menu(context: ChatContext, offer: Offer, details: Details, *, as_update: bool) -> Reply:
    """Builds a private message that lists the details set so far, with a menu to set another and a button to go on."""
    lines = [offer.label]
    options = []
    for field in offer.inputs:
        if field.required or field.type == "text":
            continue
        description = None
        if field.name in details:
            description = _describe_values(field, details[field.name])
            lines.append(f"{field.label}: {description}")
        options.append(build_menu_option(field.label, field.name, description))

    menu_control = context.build_offer_control(Verb.SET_DETAIL, context.game, offer, details)
    play_control = context.build_offer_control(Verb.PLAY, context.game, offer, details)
    rows = build_menu_rows(menu_control, "Set a detail…", options)
    rows += build_button_rows([build_button("Continue", play_control, ButtonStyle.PRIMARY)])

    content = escape("\n".join(lines))
    if as_update:
        return build_update(content, components=rows)
    return build_message(content, private=True, components=rows)


def _describe_values(field: Input, values: list[object]) -> str:
    labels = [choice.label for choice in list_choices(field) if choice.value in values]
    return ", ".join(labels)


def build_detail_form(context: ChatContext, offer: Offer, details: Details, picked_names: Sequence[str]) -> Reply:
    """Builds the modal that asks for the inputs that were picked from the menu of details."""
    fields = []
    for field in offer.inputs:
        if field.name in picked_names:
            fields.append(build_field(field, details.get(field.name, field.default)))
    if not fields:
        return build_details_menu(context, offer, details, as_update=True)

    other_details = {name: values for name, values in details.items() if name not in picked_names}
    control = context.build_offer_control(Verb.SET_DETAIL, context.game, offer, other_details)
    return build_modal(control.encode(), offer.label, fields)
