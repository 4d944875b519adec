"""From an interaction to its reply. Whatever is refused is explained to that user alone."""

from collections.abc import Sequence

from api.discord import any_dice
from api.discord.clicks import click, replaces_its_message
from api.discord.control_ids import ControlId
from api.discord.interaction import Asked, Interaction
from api.discord.replies import PONG, Reply, deferred_message, deferred_update, explanation, suggestions
from api.discord.seat import ChatGame, Seat, seat_at
from domain.core.errors import Refusal
from domain.ports import Services
from domain.services.games import Visit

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


def deferral_for(chats: Sequence[ChatGame], interaction: Interaction) -> Reply:
    """Discord must be told where a reply will go before the reply is known, so this assumes that nothing is refused."""
    if interaction.type == Asked.AUTOCOMPLETE:
        return suggestions([])
    control = ControlId.read(interaction.data.custom_id)
    if control and replaces_its_message(control):
        return deferred_update()
    return deferred_message(private=_expects_privacy(chats, interaction))


def _expects_privacy(chats: Sequence[ChatGame], interaction: Interaction) -> bool:
    chat = _find_chat(chats, interaction)
    control = ControlId.read(interaction.data.custom_id)
    if control:
        return control.verb not in (("form",) if interaction.type == Asked.FORM else ("do", "again"))
    subcommand = chat.subcommand(interaction.subcommand) if chat else None
    is_secret = any(interaction.options.get(name) for name in ("secret", "to"))
    return is_secret or (subcommand.is_private if subcommand else interaction.data.name != any_dice.COMMAND)


async def reply_to(services: Services, chats: Sequence[ChatGame], interaction: Interaction) -> Reply:
    if interaction.type == Asked.PING:
        return PONG
    if interaction.data.name == any_dice.COMMAND:
        return await _roll_any_dice(services, chats, interaction)
    chat = _find_chat(chats, interaction)
    if chat is None:
        return explanation(_FROM_BEFORE if interaction.data.custom_id else _UNKNOWN)
    try:
        reply = await _handle(chat, services, interaction)
    except Refusal as refusal:
        return _explain_refusal(chat, interaction, refusal)
    if interaction.is_shown_only_to_its_author and _starts_a_shared_game(chat, interaction):
        reply["data"]["content"] += f"\n{_ONLY_YOU_SEE_THIS}"
    return reply


async def _roll_any_dice(services: Services, chats: Sequence[ChatGame], interaction: Interaction) -> Reply:
    """Rolls in a game that the whole channel shares, if the user has a seat at one, and otherwise in their own."""
    if not chats:
        return explanation(_UNKNOWN)
    shared_first = sorted(chats, key=lambda chat: chat.is_solo)
    try:
        seats = [await seat_at(chat, services, interaction) for chat in shared_first]
        return await any_dice.roll(seats)
    except Refusal as refusal:
        return _explain_refusal(shared_first[0], interaction, refusal)


def _explain_refusal(chat: ChatGame, interaction: Interaction, refusal: Refusal) -> Reply:
    """Says why something was refused, and gives back what the user typed, so that it is not lost."""
    if interaction.type == Asked.AUTOCOMPLETE:
        return suggestions([])
    lines = [_in_a_chat(chat, refusal)]
    for text in interaction.data.typed():
        lines.append(f"You wrote: {text}")
    return explanation("\n".join(lines))


def _starts_a_shared_game(chat: ChatGame, interaction: Interaction) -> bool:
    if chat.is_solo or interaction.type == Asked.AUTOCOMPLETE:
        return False
    control = ControlId.read(interaction.data.custom_id)
    if control:
        return control.verb == "again"
    return interaction.subcommand == "start"


def _find_chat(chats: Sequence[ChatGame], interaction: Interaction) -> ChatGame | None:
    """Returns the game whose command was typed, or whose control was used."""
    control = ControlId.read(interaction.data.custom_id)
    for chat in chats:
        if chat.command == interaction.data.name:
            return chat
        if control and control.command == chat.command[0]:
            return chat
    return None


async def _handle(chat: ChatGame, services: Services, interaction: Interaction) -> Reply:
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
