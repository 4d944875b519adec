"""A campaign's buttons, menus and modals."""

from typing import Any

from api.discord.campaign.forms import detail_form, details_menu, form_for, values_in
from api.discord.campaign.seats import Seat
from api.discord.campaign.slash import act, start_again
from api.discord.campaign.slips import OLD, Details, Slip, details_in, moment_of, slip_for
from api.discord.interaction import Asked
from api.discord.replies import Reply, explanation, message
from domain.core.access import Caller
from domain.core.errors import Refused
from domain.core.game import Game
from domain.ports import Retry, UnitOfWork
from domain.services.play import Command, Preconditions, play_chosen, retry_key
from schemas import short
from schemas.answers import Action
from schemas.band_of_blades.campaign import CAMPAIGNS

_NOT_YOURS = "That is not yours to do, or its moment has passed. /blades act shows what you can do now."


async def click(seat: Seat) -> Reply:
    data = seat.interaction.data
    slip = Slip.read(data.custom_id)
    if data.values and not slip.action:
        moment, _, action = data.values[0].partition(":")
        slip = slip._replace(moment=moment, action=action)
    if seat.current is None or slip.game != slip_for(slip.verb, seat.game).game:
        return explanation(OLD)
    match slip.verb:
        case "stay":
            return message("The campaign goes on.", replacing=True, components=[])
        case "again":
            return await start_again(seat)
        case "act":
            return await act(seat, int(slip.details) if slip.details.isdecimal() else 0)
    seat.require_taken()
    return await _submit(seat, slip) if seat.interaction.type == Asked.FORM else _open(seat, slip)


def _action(game: Game[Any], caller: Caller, slip: Slip) -> Action:
    action = next((each for each in CAMPAIGNS.actions(game, caller) if each.id == slip.action), None)
    if action is None or moment_of(action) != slip.moment:
        raise Refused("not-offered", OLD if action else _NOT_YOURS)
    return action


def _open(seat: Seat, slip: Slip) -> Reply:
    action = _action(seat.game, seat.caller, slip)
    details = details_in(slip, action)
    match slip.verb:
        case "more":
            return details_menu(seat.game, action, details, replacing=False)
        case "set":
            return detail_form(seat.game, action, details, seat.interaction.data.values)
    return form_for(seat.game, action, details)


async def _submit(seat: Seat, slip: Slip) -> Reply:
    answers = seat.interaction.data.answers()
    try:
        action = _action(seat.game, seat.caller, slip)
    except Refused as refusal:
        typed = [f"You wrote: {answers[name][0]}" for name in ("goal", "text", "note") if name in answers]
        return explanation("\n".join([refusal.detail, *typed]))
    details = details_in(slip, action) | values_in(action, answers)
    if slip.verb == "set":
        return details_menu(seat.game, action, details, replacing=True)
    return await _play(seat, slip, _request(action, details, answers.get("note")))


def _request(action: Action, details: Details, narration: list[str] | None) -> short.Act:
    given = [each for each in action.inputs if details.get(each.name)]
    inputs = {each.name: details[each.name] if each.multiple else details[each.name][0] for each in given}
    return short.Act.model_validate({"inputs": inputs} | ({"note": narration[0]} if narration else {}))


async def _play(seat: Seat, slip: Slip, request: short.Act) -> Reply:
    def choose(uow: UnitOfWork, game: Game[Any]) -> Command[Any]:
        return short.command_for(uow, game, seat.caller, _action(game, seat.caller, slip).id, request)

    key = seat.interaction.id
    retry = Retry(retry_key(seat.caller, key), slip.action) if key else None
    played = await play_chosen(seat.services, seat.game.id, seat.caller, choose, Preconditions(), retry)
    return seat.post(played.game, played.entry)
