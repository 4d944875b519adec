"""Buttons, menus and modals."""

from api.discord.booth import Booth
from api.discord.controls import Ticket, form_for, moment_of, needs_a_form, values_from
from api.discord.interaction import Asked
from api.discord.replies import Reply, explanation, message
from api.discord.slash import begin
from domain.play import Guard, play
from schemas.devils_dice.session import SESSIONS
from schemas.housekeeping import GameEdit

OLD = "That button is from an earlier moment, and the game has moved on. /devils-dice sheet shows where it stands."
_NOT_YOURS = "That is someone else's game. Begin your own with /devils-dice start."


async def click(booth: Booth) -> Reply:
    data = booth.interaction.data
    ticket = Ticket.read(":".join([data.custom_id, *data.values[:1]]))
    if ticket.user != booth.interaction.author.id:
        return explanation(_NOT_YOURS)
    if booth.current is None or booth.game.id != ticket.game:
        return explanation(OLD)
    if ticket.verb == "stay":
        return message("The game goes on.", replacing=True, components=[])
    return await (_start_again(booth, ticket) if ticket.verb == "again" else _act(booth, ticket))


async def _start_again(booth: Booth, ticket: Ticket) -> Reply:
    shelve = GameEdit(external_id=f"{booth.place}:{ticket.game}").command()
    await play(booth.house, ticket.game, booth.caller, shelve, Guard())
    return await begin(booth, ticket.action, f"\nYour last game is kept: /devils-dice token game:{ticket.game}")


async def _act(booth: Booth, ticket: Ticket) -> Reply:
    action, last_play = booth.actions.get(ticket.action), booth.game.last_play
    submitted = booth.interaction.type == Asked.FORM
    typed = booth.interaction.data.filled_in() if submitted else {}
    if action is None or moment_of(action, last_play) != ticket.moment:
        return explanation("\n".join([OLD, *(f"You wrote: {text}" for text in typed.values())]))
    if not submitted and (ticket.verb == "form" or needs_a_form(action)):
        return form_for(action, ticket._replace(verb="do"))
    values = values_from(action, typed)
    body = SESSIONS.play_of[action.id.partition(":")[0]].model_validate(action.body | values)
    return await booth.play(body.command(), None if "for_seq" in action.body else last_play or 0)
