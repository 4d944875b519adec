"""From an interaction to its reply. Whatever is refused is explained to that user alone."""

from pydantic import ValidationError

from api.discord import campaign
from api.discord.blades import QUICK_ROLLS, quick_roll
from api.discord.clicks import OLD, click
from api.discord.interaction import Asked, Interaction
from api.discord.player import player_of
from api.discord.replies import PONG, Reply, explanation, suggestions
from api.discord.slash import SUBCOMMANDS, oracle_names
from domain.core.errors import Refusal
from domain.ports import Services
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
_AT_A_TABLE = _IN_A_CHAT | {
    "stale-action": campaign.OLD,
    "external-id-taken": "A campaign has just begun here. /blades table shows it.",
}
_PRIVATE = ("token", "journal", "recap", "act")


def expects_privacy(interaction: Interaction) -> bool:
    """Whether the reply will be private if nothing is refused. A deferral must say so before the reply is known."""
    if interaction.type == Asked.COMMAND:
        return interaction.subcommand in _PRIVATE or bool(interaction.options.get("secret"))
    if campaign.is_for(interaction):
        return not campaign.is_a_play(interaction)
    return interaction.data.custom_id.startswith(("stay:", "form:"))


async def reply_to(services: Services, interaction: Interaction) -> Reply:
    try:
        return PONG if interaction.type == Asked.PING else await _handle(services, interaction)
    except ValidationError as error:
        why = invalid(faults_of(error.errors())).detail
    except Refusal as refusal:
        words, listing = (
            (_AT_A_TABLE, "/blades act") if campaign.is_for(interaction) else (_IN_A_CHAT, "/devils-dice sheet")
        )
        why = words.get(refusal.code, refusal.detail.replace("`next`", listing))
    return suggestions([]) if interaction.type == Asked.AUTOCOMPLETE else explanation(why)


async def _handle(services: Services, interaction: Interaction) -> Reply:
    if campaign.is_for(interaction):
        if interaction.subcommand in QUICK_ROLLS:
            return quick_roll(interaction)
        return await campaign.reply_to(services, interaction) or explanation(_UNKNOWN)
    player = await player_of(services, interaction)
    if player.already:
        return player.post(player.game, player.already)
    if interaction.type in (Asked.CLICK, Asked.FORM):
        return await click(player)
    if interaction.type == Asked.AUTOCOMPLETE:
        return await oracle_names(player)
    if interaction.data.name == "devils-dice" and interaction.subcommand in SUBCOMMANDS:
        return await SUBCOMMANDS[interaction.subcommand](player)
    return explanation(_UNKNOWN)
