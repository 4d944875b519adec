"""Handles a press of a button, a pick from a menu, and a submitted modal."""

from dataclasses import replace
from typing import Any

from api.discord.chat import ChatContext
from api.discord.commands.erasing import confirm_erasure, preview_erasure
from api.discord.commands.starting import mention_last_game, restart_game
from api.discord.forms import (
    NARRATION_INPUT,
    build_detail_form,
    build_details_menu,
    build_offer_form,
    build_offers_page,
    needs_a_form,
)
from api.discord.wire.control_ids import ControlId, Details, Verb, decode_details, make_stale_control_error
from api.discord.wire.fields import parse_field
from api.discord.wire.interaction import InteractionType
from api.discord.wire.replies import Reply, build_explanation, build_update
from domain.core.errors import RuleConflict
from domain.core.game import Game
from domain.core.play.moves import Move
from domain.core.play.offers import Offer
from domain.ports import Retry
from domain.services import actions
from domain.services.preconditions import Preconditions, make_retry_key
from schemas.requests.json_parsing import validate_as
from schemas.short.actions import build_offered_move
from schemas.short.requests import Act


async def handle_control(context: ChatContext, control: ControlId) -> Reply:
    """Checks that a control is the user's and belongs to the present game, and does what its verb says."""
    chat = context.chat
    picked_values = context.interaction.data.values
    if picked_values and not control.action:
        # A menu's id names no action, since each of its options has its own.
        moment, _, action = picked_values[0].partition(":")
        control = replace(control, moment=moment, action=action)

    if chat.is_solo and control.owner_id != context.interaction.author.id:
        return build_explanation(f"That is someone else's game. Begin your own with /{chat.command} start.")
    if control.verb == Verb.RESTART:
        # After the first delivery, the control names the game that it replaced, and would be refused as stale.
        earlier_reply = context.repeat_earlier_reply()
        if earlier_reply is not None:
            mention_last_game(context, earlier_reply, control)
            return earlier_reply
    if not context.has_game or not context.game.id.endswith(control.game_suffix):
        raise make_stale_control_error()
    return await _follow_verb(context, control)


async def _follow_verb(context: ChatContext, control: ControlId) -> Reply:
    match control.verb:
        case Verb.CANCEL:
            return build_update(f"The {context.chat.noun} goes on.", components=[])
        case Verb.RESTART:
            return await restart_game(context, control)
        case Verb.PREVIEW_ERASURE:
            return await preview_erasure(context, control)
        case Verb.CONFIRM_ERASURE:
            return await confirm_erasure(context, control)
        case Verb.TURN_PAGE:
            page = 0
            if control.details.isdecimal():
                page = int(control.details)
            return build_offers_page(context, page)

    # Every other verb is about one offer.
    if context.interaction.type == InteractionType.MODAL_SUBMIT:
        return await _handle_submitted_form(context, control)
    return await _handle_offer_click(context, control)


async def _handle_offer_click(context: ChatContext, control: ControlId) -> Reply:
    offer = _require_offer(context, control)
    details = decode_details(offer, control.details)
    if control.verb == Verb.OPEN_DETAILS:
        return build_details_menu(context, offer, details, as_update=False)
    if control.verb == Verb.SET_DETAIL:
        return build_detail_form(context, offer, details, context.interaction.data.values)
    if control.verb == Verb.FORM or needs_a_form(offer):
        return build_offer_form(context, offer, details)
    return await _play_offer(context, control, Act())


async def _handle_submitted_form(context: ChatContext, control: ControlId) -> Reply:
    answers = context.interaction.data.collect_answers()
    offer = _require_offer(context, control)
    details = decode_details(offer, control.details)
    for field in offer.inputs:
        if field.name in answers:
            details[field.name] = parse_field(field, answers[field.name])
    if control.verb == Verb.SET_DETAIL:
        return build_details_menu(context, offer, details, as_update=True)

    narration = None
    if NARRATION_INPUT.name in answers:
        narration = answers[NARRATION_INPUT.name][0]
    request = validate_as(Act, {"inputs": _convert_to_inputs(offer, details), "note": narration})
    return await _play_offer(context, control, request)


def _convert_to_inputs(offer: Offer, details: Details) -> dict[str, object]:
    """Converts details, which are all lists, to a request's inputs, most of which take a single value."""
    inputs: dict[str, object] = {}
    for field in offer.inputs:
        values = details.get(field.name)
        if not values:
            continue
        if field.multiple:
            inputs[field.name] = values
        else:
            inputs[field.name] = values[0]
    return inputs


def _require_offer(context: ChatContext, control: ControlId) -> Offer:
    """Returns the offer that a control was made for, or refuses if it is not open to this user."""
    chat = context.chat
    offer = context.find_offer(control.action)
    if offer is None:
        if chat.is_solo:
            raise make_stale_control_error()
        raise RuleConflict(
            "not-offered",
            "You are not allowed to do that, or it is no longer available. "
            f"{chat.overview_command} shows what you can do now.",
        )
    if context.identify_moment(context.game, offer) != control.moment:
        raise make_stale_control_error()
    return offer


async def _play_offer(context: ChatContext, control: ControlId, request: Act) -> Reply:
    def fill_in(game: Game[Any], move_class: type[Move[Any]], offer: Offer) -> Move[Any]:
        # The game may have moved on before it was locked, so the moment is checked again.
        if context.identify_moment(game, offer) != control.moment:
            raise make_stale_control_error()
        return build_offered_move(move_class, offer, request)

    caller = context.caller
    retry = None
    idempotency_key = context.interaction.idempotency_key
    if idempotency_key is not None:
        retry = Retry(key=make_retry_key(caller, idempotency_key), fingerprint=control.action)
    played = await actions.play_action(
        context.services, context.game.id, caller, control.action, fill_in, Preconditions(), retry
    )
    return context.show_entry(played.game, played.entry)
