"""A Band of Blades campaign in a channel, played by clicking."""

from api.discord.campaign.clicks import click
from api.discord.campaign.seats import seat_of
from api.discord.campaign.slash import SUBCOMMANDS
from api.discord.campaign.slips import OLD, PREFIX, Slip
from api.discord.interaction import Asked, Interaction
from api.discord.replies import Reply
from domain.ports import Services

__all__ = ["OLD", "is_a_play", "is_for", "reply_to"]


def is_for(interaction: Interaction) -> bool:
    return interaction.data.name == "blades" or interaction.data.custom_id.startswith(PREFIX)


def is_a_play(interaction: Interaction) -> bool:
    """Whether a click or a form is one that the channel will hear of."""
    verb = Slip.read(interaction.data.custom_id).verb
    return verb == "again" or (verb == "do" and interaction.type == Asked.FORM)


async def reply_to(services: Services, interaction: Interaction) -> Reply | None:
    """None for a command that it does not know."""
    seat = await seat_of(services, interaction)
    if seat.already:
        return seat.post(seat.game, seat.already)
    if interaction.type in (Asked.CLICK, Asked.FORM):
        return await click(seat)
    subcommand = SUBCOMMANDS.get(interaction.subcommand) if interaction.type == Asked.COMMAND else None
    return await subcommand(seat) if subcommand else None
