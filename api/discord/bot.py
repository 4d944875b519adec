"""From an interaction to its reply. Whatever is refused is explained to that user alone."""

from pydantic import ValidationError

from api.discord.blades import quick_roll
from api.discord.clicks import OLD, click
from api.discord.interaction import Asked, Interaction
from api.discord.player import player_of
from api.discord.replies import PONG, Reply, explanation, suggestions
from api.discord.slash import SUBCOMMANDS, oracle_names
from domain.errors import Refusal
from domain.ports import House
from schemas.jsontext import faults_of, invalid

_UNKNOWN = (
    "This server does not know that command. Whoever runs it can update them with `devils-dice discord register`."
)
# The API's own advice speaks of fields and headers, which mean nothing in a chat.
_IN_A_CHAT = {
    "stale-action": OLD,
    "external-id-taken": "Your game has just begun. /devils-dice sheet shows it.",
    "unavailable": "The Devil has stepped out for a smoke. Your game is safe: try again in a moment.",
}


async def reply_to(house: House, interaction: Interaction) -> Reply:
    try:
        return PONG if interaction.type == Asked.PING else await _handle(house, interaction)
    except ValidationError as error:
        why = invalid(faults_of(error.errors())).detail
    except Refusal as refusal:
        why = _IN_A_CHAT.get(refusal.code, refusal.detail.replace("`next`", "/devils-dice sheet"))
    return suggestions([]) if interaction.type == Asked.AUTOCOMPLETE else explanation(why)


async def _handle(house: House, interaction: Interaction) -> Reply:
    if interaction.type == Asked.COMMAND and interaction.data.name == "blades":
        return quick_roll(interaction)
    player = await player_of(house, interaction)
    if player.already:
        return player.show(player.game, player.already.summary, player.already.advice)
    if interaction.type in (Asked.CLICK, Asked.FORM):
        return await click(player)
    if interaction.type == Asked.AUTOCOMPLETE:
        return await oracle_names(player)
    if interaction.data.name == "devils-dice" and interaction.subcommand in SUBCOMMANDS:
        return await SUBCOMMANDS[interaction.subcommand](player)
    return explanation(_UNKNOWN)
