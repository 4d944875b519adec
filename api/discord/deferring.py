"""Answers within the three seconds that Discord waits.

If the reply is not ready by then, Discord is sent a deferral, the work carries on, and the reply is delivered later.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence

from api.discord.bot import find_chat, handle_interaction
from api.discord.chat import ChatGame
from api.discord.commands import any_dice
from api.discord.wire.control_ids import ControlId, Verb
from api.discord.wire.interaction import Interaction, InteractionType
from api.discord.wire.replies import (
    FILE_KEY,
    Reply,
    build_deferred_message,
    build_deferred_update,
    build_explanation,
    build_suggestions,
    is_modal,
)
from api.discord.wire.webhook import deliver_reply
from domain.ports import Services

FollowUp = Callable[[], Awaitable[None]]
"""Delivers the real reply. It must be called once the deferral has been sent."""

_TIMEOUT_SECONDS = 1.75
"""The rest of the three seconds is for the network."""
_VERBS_THAT_UPDATE = (Verb.CANCEL, Verb.PREVIEW_ERASURE, Verb.CONFIRM_ERASURE, Verb.SET_DETAIL)
"""The reply to these takes the place of the message that the control is on."""
_TOO_LATE_FOR_A_FORM = "The server was too slow to open that form, and nothing was played. Try again."
_SERVER_ERROR = "Something went wrong on the server. Look at the game before you try again."

_logger = logging.getLogger(__name__)


async def answer_in_time(
    services: Services, chats: Sequence[ChatGame], interaction: Interaction, api_url: str
) -> tuple[Reply, FollowUp | None]:
    """Returns the reply and None if the reply is ready in time, and otherwise a deferral and its follow-up."""
    task = asyncio.create_task(handle_interaction(services, chats, interaction))
    if not interaction.application_id:
        # There is no webhook to finish through, so the reply cannot be deferred or have a file.
        reply = await task
        reply.pop(FILE_KEY, None)
        return reply, None

    await asyncio.wait([task], timeout=_TIMEOUT_SECONDS)
    # A reply with a file is always deferred, since Discord does not reliably take a file in the answer itself.
    if task.done() and FILE_KEY not in task.result():
        return task.result(), None
    deferral = choose_deferral(chats, interaction)

    async def follow_up() -> None:
        late_reply = await _wait_for_late_reply(task)
        if interaction.type != InteractionType.AUTOCOMPLETE:
            await deliver_reply(api_url, interaction, deferral, late_reply)

    return deferral, follow_up


async def _wait_for_late_reply(task: Awaitable[Reply]) -> Reply:
    """Waits for the reply, and puts an explanation in its place if it failed or cannot follow a deferral."""
    try:
        reply = await task
    except Exception:
        _logger.exception("A deferred interaction failed.")
        return build_explanation(_SERVER_ERROR)
    if is_modal(reply):
        return build_explanation(_TOO_LATE_FOR_A_FORM)
    return reply


def choose_deferral(chats: Sequence[ChatGame], interaction: Interaction) -> Reply:
    """Returns the deferral that tells Discord where the reply will go.

    The reply is not known yet, so this assumes that nothing will be refused.
    """
    if interaction.type == InteractionType.AUTOCOMPLETE:
        return build_suggestions([])
    control = ControlId.parse(interaction.data.custom_id)
    if control is None:
        return build_deferred_message(private=_is_command_private(chats, interaction))
    if control.verb in _VERBS_THAT_UPDATE:
        return build_deferred_update()
    return build_deferred_message(private=not _is_control_public(control, interaction))


def _is_control_public(control: ControlId, interaction: Interaction) -> bool:
    """Says whether using a control plays something, which the whole channel is then shown."""
    if interaction.type == InteractionType.MODAL_SUBMIT:
        return control.verb == Verb.FORM
    return control.verb in (Verb.PLAY, Verb.RESTART)


def _is_command_private(chats: Sequence[ChatGame], interaction: Interaction) -> bool:
    options = interaction.read_options()
    if options.get("secret") or options.get("to"):
        return True
    chat = find_chat(chats, interaction)
    if chat is not None:
        subcommand = chat.find_subcommand(interaction.subcommand_name)
        if subcommand is not None:
            return subcommand.is_private
    # Any other command is unknown, and that is explained privately.
    return interaction.data.name != any_dice.COMMAND
