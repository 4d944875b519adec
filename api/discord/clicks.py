"""Buttons, menus and modals."""

from typing import Any

from api.discord.control_ids import ControlId, details_in, too_old
from api.discord.erasing import ask_if_sure, erase_for_good
from api.discord.forms import detail_form, details_menu, form_for, needs_a_form, page_of_offers, values_in
from api.discord.interaction import Asked
from api.discord.replies import Reply, explanation, message
from api.discord.seat import Seat
from api.discord.starting import start_again, with_last_game
from domain.core.errors import Refused
from domain.core.game import Game
from domain.core.moves import Move
from domain.core.offers import Offer
from domain.ports import Retry
from domain.services import legal
from domain.services.play import Preconditions, retry_key
from schemas.jsontext import validated
from schemas.short.actions import move_for
from schemas.short.requests import Act

_NOT_NOW = "That is not yours to do, or its moment has passed."


def replaces_its_message(control: ControlId) -> bool:
    """Says whether the answer to a control takes the place of the message that the control is on."""
    return control.verb in ("stay", "erase", "sure", "set")


async def click(seat: Seat, control: ControlId) -> Reply:
    chat = seat.chat
    data = seat.interaction.data
    if data.values and not control.action:
        moment, _, action = data.values[0].partition(":")
        control = control._replace(moment=moment, action=action)
    if chat.is_solo and control.owner != seat.interaction.author.id:
        return explanation(f"That is someone else's game. Begin your own with /{chat.command} start.")
    if control.verb == "again" and seat.found.already:
        return with_last_game(seat, seat.post(seat.game, seat.found.already), control)
    if seat.found.game is None or not seat.game.id.endswith(control.game):
        raise too_old()
    match control.verb:
        case "stay":
            return message(f"The {chat.noun} goes on.", replacing=True, components=[])
        case "again":
            return with_last_game(seat, await start_again(seat, control.action), control)
        case "erase":
            return await ask_if_sure(seat, control)
        case "sure":
            return await erase_for_good(seat, control)
        case "page":
            return page_of_offers(seat, int(control.details) if control.details.isdecimal() else 0)
    return await (_submit(seat, control) if seat.interaction.type == Asked.FORM else _press(seat, control))


async def _press(seat: Seat, control: ControlId) -> Reply:
    offer = _offer(seat, control)
    details = details_in(control, offer)
    if control.verb == "more":
        return details_menu(seat, offer, details, replacing=False)
    if control.verb == "set":
        return detail_form(seat, offer, details, seat.interaction.data.values)
    if control.verb == "form" or needs_a_form(offer):
        return form_for(seat, offer, details)
    return await _play(seat, control, Act())


async def _submit(seat: Seat, control: ControlId) -> Reply:
    answers = seat.interaction.data.answers()
    offer = _offer(seat, control)
    details = details_in(control, offer) | values_in(offer, answers)
    if control.verb == "set":
        return details_menu(seat, offer, details, replacing=True)
    given = [each for each in offer.inputs if details.get(each.name)]
    inputs = {each.name: details[each.name] if each.multiple else details[each.name][0] for each in given}
    return await _play(seat, control, validated(Act, {"inputs": inputs, "note": answers.get("note", [None])[0]}))


def _offer(seat: Seat, control: ControlId) -> Offer:
    offer = next((each for each in seat.offers if each.id == control.action), None)
    if offer is None and not seat.chat.is_solo:
        raise Refused("not-offered", f"{_NOT_NOW} /{seat.chat.command} {seat.chat.overview} shows what you can do now.")
    if offer is None or seat.moment_of(seat.game, offer) != control.moment:
        raise too_old()
    return offer


async def _play(seat: Seat, control: ControlId, request: Act) -> Reply:
    def fill_in(game: Game[Any], move: type[Move[Any]], offer: Offer) -> Move[Any]:
        if seat.moment_of(game, offer) != control.moment:
            raise too_old()
        return move_for(move, offer, request)

    key = seat.interaction.id
    retry = Retry(retry_key(seat.caller, key), control.action) if key else None
    played = await legal.act(seat.services, seat.game.id, seat.caller, control.action, fill_in, Preconditions(), retry)
    return seat.post(played.game, played.entry)
