"""From an interaction to its reply. Whatever is refused is explained to that user alone."""

from api.discord import any_dice
from api.discord.band_of_blades.chat import CAMPAIGN_CHAT
from api.discord.clicks import click, replaces_its_message
from api.discord.control_ids import ControlId
from api.discord.devils_dice.chat import SESSION_CHAT
from api.discord.interaction import Asked, Interaction
from api.discord.replies import PONG, Reply, deferred_message, deferred_update, explanation, suggestions
from api.discord.seat import ChatGame, Seat, seat_at
from domain.core.errors import Refusal
from domain.ports import Services
from domain.services.games import Visit

CHATS = (SESSION_CHAT, CAMPAIGN_CHAT)
_UNKNOWN = (
    "This server does not know that command. Whoever runs it can update them with `devils-dice discord register`."
)
_FROM_BEFORE = "That was posted before this server was upgraded. Run the command again."
_ONLY_YOU_SEE_THIS = (
    "Only you can see my replies here, since this app is installed only for your account and the channel does not "
    "allow Use External Apps. To play with others, ask an admin to install the app on the server, or to allow that "
    "permission."
)
_UNAVAILABLE = "The Devil has stepped out for a smoke. Your game is safe: try again in a moment."


def deferral_for(interaction: Interaction) -> Reply:
    """Discord must be told where a reply will go before the reply is known, so this assumes that nothing is refused."""
    if interaction.type == Asked.AUTOCOMPLETE:
        return suggestions([])
    control = ControlId.read(interaction.data.custom_id)
    if control and replaces_its_message(control):
        return deferred_update()
    return deferred_message(private=_expects_privacy(interaction))


def _expects_privacy(interaction: Interaction) -> bool:
    chat = _chat_of(interaction)
    control = ControlId.read(interaction.data.custom_id)
    if control:
        return control.verb not in (("form",) if interaction.type == Asked.FORM else ("do", "again"))
    subcommand = chat.subcommand(interaction.subcommand) if chat else None
    is_secret = any(interaction.options.get(name) for name in ("secret", "to"))
    return is_secret or (subcommand.is_private if subcommand else interaction.data.name != any_dice.COMMAND)


async def reply_to(services: Services, interaction: Interaction) -> Reply:
    if interaction.type == Asked.PING:
        return PONG
    chat = CAMPAIGN_CHAT if interaction.data.name == any_dice.COMMAND else _chat_of(interaction)
    if chat is None:
        return explanation(_FROM_BEFORE if interaction.data.custom_id else _UNKNOWN)
    try:
        reply = await _handle(chat, services, interaction)
    except Refusal as refusal:
        if interaction.type == Asked.AUTOCOMPLETE:
            return suggestions([])
        typed = [f"You wrote: {text}" for text in interaction.data.typed()]
        return explanation("\n".join([_in_a_chat(chat, refusal), *typed]))
    if interaction.is_shown_only_to_its_author and _starts_a_shared_game(chat, interaction):
        reply["data"]["content"] += f"\n{_ONLY_YOU_SEE_THIS}"
    return reply


def _starts_a_shared_game(chat: ChatGame, interaction: Interaction) -> bool:
    if chat.is_solo or interaction.type == Asked.AUTOCOMPLETE:
        return False
    control = ControlId.read(interaction.data.custom_id)
    if control:
        return control.verb == "again"
    return interaction.subcommand == "start"


def _chat_of(interaction: Interaction) -> ChatGame | None:
    control = ControlId.read(interaction.data.custom_id)
    return next(
        (
            each
            for each in CHATS
            if each.command == interaction.data.name or (control and each.command[0] == control.command)
        ),
        None,
    )


async def _handle(chat: ChatGame, services: Services, interaction: Interaction) -> Reply:
    if interaction.data.name == any_dice.COMMAND:
        return await any_dice.roll(
            [await seat_at(each, services, interaction) for each in (CAMPAIGN_CHAT, SESSION_CHAT)]
        )
    control = ControlId.read(interaction.data.custom_id)
    subcommand = chat.subcommand(interaction.subcommand)
    if subcommand and not subcommand.needs_a_game:
        return await subcommand.run(Seat(chat, services, interaction, Visit(None)))
    seat = await seat_at(chat, services, interaction)
    if seat.found.already and not (control and control.verb in ("again", "sure")):
        return seat.post(seat.game, seat.found.already)
    if control:
        return await click(seat, control)
    if interaction.type == Asked.AUTOCOMPLETE and not (subcommand and subcommand.suggests):
        return suggestions([])
    return await subcommand.run(seat) if subcommand else explanation(_UNKNOWN)


def _in_a_chat(chat: ChatGame, refusal: Refusal) -> str:
    # An action that was listed a moment ago has been overtaken.
    code = "stale-action" if refusal.code == "not-listed" else refusal.code
    words = {"unavailable": _UNAVAILABLE, **chat.in_a_chat}
    return words.get(code, refusal.detail.replace("`next`", f"/{chat.command} {chat.overview}"))
