"""Discord waits three seconds for an answer. Work that takes longer is deferred, and carries on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence

from api.discord.bot import deferral_for, reply_to
from api.discord.interaction import Asked, Interaction
from api.discord.replies import Reply, explanation, is_modal
from api.discord.seat import ChatGame
from api.discord.webhook import deliver
from domain.ports import Services

Finish = Callable[[], Awaitable[None]]

_PATIENCE = 1.75
"""The rest of the three seconds is for the network."""
_TOO_LATE_FOR_A_FORM = "The server was too slow to open that form, and nothing was played. Try again."
_BROKEN = "Something went wrong on the server. Look at the game before you try again."
_log = logging.getLogger(__name__)


async def answer_in_time(
    services: Services, chats: Sequence[ChatGame], interaction: Interaction, api_url: str
) -> tuple[Reply, Finish | None]:
    """The answer, and what must be done once it has been sent."""
    work = asyncio.create_task(reply_to(services, chats, interaction))
    if not interaction.application_id:
        # There is no webhook to finish through.
        return {name: part for name, part in (await work).items() if name != "file"}, None
    await asyncio.wait([work], timeout=_PATIENCE)
    # Discord does not reliably take a file in the answer itself.
    if work.done() and "file" not in work.result():
        return work.result(), None
    deferral = deferral_for(chats, interaction)

    async def finish() -> None:
        reply = await _outcome(work)
        if interaction.type != Asked.AUTOCOMPLETE:
            await deliver(api_url, interaction, deferral, reply)

    return deferral, finish


async def _outcome(work: Awaitable[Reply]) -> Reply:
    try:
        reply = await work
    except Exception:
        _log.exception("A deferred interaction failed.")
        return explanation(_BROKEN)
    return explanation(_TOO_LATE_FOR_A_FORM) if is_modal(reply) else reply
