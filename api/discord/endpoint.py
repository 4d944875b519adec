"""Checks that a request comes from Discord, and answers it."""

import re
import time
from collections.abc import Sequence

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from api.discord.chat import ChatGame
from api.discord.deferring import FollowUp, answer_in_time
from api.discord.wire.interaction import Interaction, InteractionType
from api.discord.wire.replies import Reply
from api.runtime.settings import Settings
from domain.core.errors import Unauthenticated
from domain.ports import Services
from schemas.requests.json_parsing import parse_as

_MAX_CLOCK_DIFFERENCE_SECONDS = 300


async def answer_discord(
    services: Services, chats: Sequence[ChatGame], settings: Settings, content: bytes, signature: str, timestamp: str
) -> tuple[Reply, FollowUp | None]:
    """Returns the answer to a signed request, and the work, if any, that must be done once it has been sent."""
    if not _is_signed(settings.discord_public_key, signature, timestamp, content):
        raise Unauthenticated("unauthorized", "X-Signature-Ed25519 is missing, or is not Discord's for this request.")
    interaction = parse_as(Interaction, content)
    if interaction.type != InteractionType.PING and not _is_recent(timestamp):
        raise Unauthenticated(
            "unauthorized", "X-Signature-Timestamp is more than five minutes from this server's clock."
        )
    return await answer_in_time(services, chats, interaction, settings.discord_api_url)


def _is_signed(public_key: str | None, signature: str, timestamp: str, content: bytes) -> bool:
    """Says whether the signature is Discord's for this timestamp and body."""
    if not public_key or not timestamp:
        return False
    try:
        key = VerifyKey(bytes.fromhex(public_key))
        key.verify(timestamp.encode("latin-1") + content, bytes.fromhex(signature))
    except (CryptoError, ValueError):
        return False
    return True


def _is_recent(timestamp: str) -> bool:
    if not re.fullmatch(r"[0-9]{1,12}", timestamp):
        return False
    return abs(time.time() - int(timestamp)) <= _MAX_CLOCK_DIFFERENCE_SECONDS
