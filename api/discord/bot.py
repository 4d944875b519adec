"""Works out the reply to an interaction. A refusal is explained to that user alone."""

from collections.abc import Sequence

from api.discord.chat import ChatContext, ChatGame, load_context
from api.discord.clicks import handle_control
from api.discord.commands import any_dice
from api.discord.wire.control_ids import ControlId, Verb
from api.discord.wire.interaction import Interaction, InteractionType
from api.discord.wire.replies import Reply, append_line, build_explanation, build_pong, build_suggestions
from domain.core.errors import Refusal
from domain.ports import Services
from domain.services.queries.games import Visit

_UNKNOWN_COMMAND = (
    "This server does not know that command. Whoever runs it can update them with `devils-dice discord register`."
)
_UNKNOWN_CONTROL = "That was posted before this server was upgraded. Run the command again."
_ONLY_YOU_SEE_THIS = (
    "Only you can see my replies here, since this app is installed only for your account and the channel does not "
    "allow Use External Apps. To play with others, ask an admin to install the app on the server, or to allow that "
    "permission."
)
_VERBS_THAT_HANDLE_REDELIVERY = (Verb.RESTART, Verb.CONFIRM_ERASURE)
"""The reply to these is not the usual message for an entry, so their handlers repeat it themselves."""


async def handle_interaction(services: Services, chats: Sequence[ChatGame], interaction: Interaction) -> Reply:
    """Does what an interaction asks for, however long that takes, and returns the reply."""
    if interaction.type == InteractionType.PING:
        return build_pong()
    if interaction.data.name == any_dice.COMMAND:
        return await _handle_any_dice(services, chats, interaction)

    chat = find_chat(chats, interaction)
    if chat is None:
        if interaction.data.custom_id:
            return build_explanation(_UNKNOWN_CONTROL)
        return build_explanation(_UNKNOWN_COMMAND)
    try:
        reply = await _dispatch(chat, services, interaction)
    except Refusal as refusal:
        return _explain_refusal(chat, interaction, refusal)
    if interaction.is_shown_only_to_its_author and _starts_a_shared_game(chat, interaction):
        append_line(reply, _ONLY_YOU_SEE_THIS)
    return reply


def find_chat(chats: Sequence[ChatGame], interaction: Interaction) -> ChatGame | None:
    """Returns the game whose command was typed, or whose control was used."""
    control = ControlId.parse(interaction.data.custom_id)
    for chat in chats:
        if chat.command == interaction.data.name:
            return chat
        if control is not None and control.command_initial == chat.initial:
            return chat
    return None


async def _handle_any_dice(services: Services, chats: Sequence[ChatGame], interaction: Interaction) -> Reply:
    """Rolls in a game that the whole channel shares, if the user has a seat at one, and otherwise in their own."""
    if not chats:
        return build_explanation(_UNKNOWN_COMMAND)
    shared_first = sorted(chats, key=lambda chat: chat.is_solo)
    try:
        contexts = [await load_context(chat, services, interaction) for chat in shared_first]
        return await any_dice.roll_any_dice(interaction, contexts)
    except Refusal as refusal:
        return _explain_refusal(shared_first[0], interaction, refusal)


async def _dispatch(chat: ChatGame, services: Services, interaction: Interaction) -> Reply:
    """Hands an interaction to the control or the subcommand that it is for."""
    subcommand = chat.find_subcommand(interaction.subcommand_name)
    if subcommand is not None and not subcommand.needs_a_game:
        context = ChatContext(chat=chat, services=services, interaction=interaction, visit=Visit(game=None))
        return await subcommand.run(context)

    context = await load_context(chat, services, interaction)
    control = ControlId.parse(interaction.data.custom_id)
    if control is None or control.verb not in _VERBS_THAT_HANDLE_REDELIVERY:
        earlier_reply = context.repeat_earlier_reply()
        if earlier_reply is not None:
            return earlier_reply
    if control is not None:
        return await handle_control(context, control)

    can_suggest = subcommand is not None and subcommand.has_autocomplete
    if interaction.type == InteractionType.AUTOCOMPLETE and not can_suggest:
        return build_suggestions([])
    if subcommand is None:
        return build_explanation(_UNKNOWN_COMMAND)
    return await subcommand.run(context)


def _starts_a_shared_game(chat: ChatGame, interaction: Interaction) -> bool:
    if chat.is_solo or interaction.type == InteractionType.AUTOCOMPLETE:
        return False
    control = ControlId.parse(interaction.data.custom_id)
    if control is not None:
        return control.verb == Verb.RESTART
    return interaction.subcommand_name == "start"


def _explain_refusal(chat: ChatGame, interaction: Interaction, refusal: Refusal) -> Reply:
    """Says why something was refused, and gives back what the user typed, so that it is not lost."""
    if interaction.type == InteractionType.AUTOCOMPLETE:
        return build_suggestions([])
    lines = [_reword_refusal(chat, refusal)]
    for text in interaction.data.list_typed_texts():
        lines.append(f"You wrote: {text}")
    return build_explanation("\n".join(lines))


def _reword_refusal(chat: ChatGame, refusal: Refusal) -> str:
    """Puts a refusal in words that suit someone in Discord, who cannot see the API."""
    code = refusal.code
    if code == "not-listed":
        # An action that was listed a moment ago has been overtaken.
        code = "stale-action"
    if code in chat.refusal_texts:
        return chat.refusal_texts[code]
    return refusal.detail.replace("`next`", chat.overview_command)
