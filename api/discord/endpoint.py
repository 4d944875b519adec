"""What the server does with a request that claims to come from Discord."""

import re
import time
from collections.abc import Sequence

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from api.discord.deadline import Finish, answer_in_time
from api.discord.interaction import Asked, Interaction
from api.discord.replies import Reply
from api.discord.seat import ChatGame
from api.runtime.settings import Settings
from domain.core.errors import Unidentified
from domain.ports import Services
from schemas.jsontext import parse_as


async def answer_discord(
    services: Services, chats: Sequence[ChatGame], settings: Settings, content: bytes, signature: str, timestamp: str
) -> tuple[Reply, Finish | None]:
    if not is_signed(settings.discord_public_key or "", signature, timestamp, content):
        raise Unidentified("unauthorized", "X-Signature-Ed25519 is missing, or is not Discord's for this request.")
    interaction = parse_as(Interaction, content)
    if interaction.type != Asked.PING and not is_fresh(timestamp):
        raise Unidentified("unauthorized", "X-Signature-Timestamp is more than five minutes from this server's clock.")
    return await answer_in_time(services, chats, interaction, settings.discord_api_url)


_FRESH_SECONDS = 300


def is_signed(public_key: str, signature: str, timestamp: str, body: bytes) -> bool:
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(timestamp.encode("latin-1") + body, bytes.fromhex(signature))
    except (CryptoError, ValueError):
        return False
    return bool(timestamp)


def is_fresh(timestamp: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,12}", timestamp)) and abs(time.time() - int(timestamp)) <= _FRESH_SECONDS
