"""Buttons, menus and modals."""

from api.discord.controls import Ticket, form_for, moment_of, needs_a_form, values_from
from api.discord.interaction import Asked
from api.discord.player import Player
from api.discord.replies import Reply, explanation, message
from api.discord.slash import begin
from domain.services.play import Preconditions, play
from schemas.catalogue import COMMANDS
from schemas.housekeeping import GameEdit

OLD = "That button is from an earlier moment, and the game has moved on. /devils-dice sheet shows where it stands."
_NOT_YOURS = "That is someone else's game. Begin your own with /devils-dice start."


async def click(player: Player) -> Reply:
    data = player.interaction.data
    ticket = Ticket.read(":".join([data.custom_id, *data.values[:1]]))
    if ticket.user != player.interaction.author.id:
        return explanation(_NOT_YOURS)
    if player.current is None or player.game.id != ticket.game:
        return explanation(OLD)
    if ticket.verb == "stay":
        return message("The game goes on.", replacing=True, components=[])
    return await (_start_again(player, ticket) if ticket.verb == "again" else _act(player, ticket))


async def _start_again(player: Player, ticket: Ticket) -> Reply:
    shelve = GameEdit(external_id=f"{player.place}:{ticket.game}").command()
    await play(player.services, ticket.game, player.caller, shelve, Preconditions())
    return await begin(player, ticket.action, f"\nYour last game is kept: /devils-dice token game:{ticket.game}")


async def _act(player: Player, ticket: Ticket) -> Reply:
    action, last_play = player.actions.get(ticket.action), player.game.last_play
    submitted = player.interaction.type == Asked.FORM
    typed = player.interaction.data.filled_in() if submitted else {}
    if action is None or moment_of(action, last_play) != ticket.moment:
        return explanation("\n".join([OLD, *(f"You wrote: {text}" for text in typed.values())]))
    if not submitted and (ticket.verb == "form" or needs_a_form(action)):
        return form_for(action, ticket._replace(verb="do"))
    values = values_from(action, typed)
    listing = COMMANDS[player.game.rules.kind][action.id.partition(":")[0]]
    return await player.play(listing.read(action.body | values), None if "for_seq" in action.body else last_play or 0)
