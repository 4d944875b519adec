"""Handing out a game's token. The secret is derived from the interaction, so a redelivery makes no other."""

import hmac
from base64 import urlsafe_b64encode
from collections import deque
from collections.abc import Callable
from typing import Any

from api.discord.interaction import Interaction
from api.discord.replies import Reply, message
from domain import limits
from domain.access import Token, digest_of
from domain.errors import Forbidden, game_full
from domain.game import Game
from domain.play import load
from domain.ports import House, Records
from schemas.presenting import kind_of

NO_SEAT = "You have no seat in this campaign. Take one with /blades join."
_handed_out: deque[str] = deque(maxlen=10_000)
"""Digests, so that a late redelivery does not bring back a secret that has since been replaced or revoked."""


async def open_session(house: House, interaction: Interaction, game: Game[Any]) -> Reply:
    def new_token(records: Records) -> Token:
        require_room_for_token(records, game.id)
        return Token(house.world.new_id(), "owner", interaction.author.label, ())

    return await _hand_out(house, interaction, game, new_token)


async def open_seat(house: House, interaction: Interaction, game: Game[Any]) -> Reply:
    def same_token(records: Records) -> Token:
        seat = records.tokens.seat(game.id, interaction.author.id)
        if seat is None:
            raise Forbidden("no-seat", NO_SEAT)
        records.tokens.remove(game.id, seat.id)
        return seat

    return await _hand_out(house, interaction, game, same_token)


def require_room_for_token(records: Records, game_id: str) -> None:
    if len(records.tokens.all(game_id)) >= limits.OF_EACH:
        raise game_full(f"it has {limits.OF_EACH} tokens. Revoke one first")


async def _hand_out(
    house: House, interaction: Interaction, game: Game[Any], token: Callable[[Records], Token]
) -> Reply:
    # A seed can be revealed, but only Discord knows an interaction's token.
    source = f"{interaction.id}:{interaction.author.id}:{interaction.token or house.world.new_secret()}"
    secret = "dd_" + urlsafe_b64encode(hmac.digest(game.seed.encode(), source.encode(), "sha256")).decode().rstrip("=")
    digest = digest_of(secret)

    def work(records: Records) -> None:
        load(records, game.id, lock=True)
        if records.tokens.find(digest) is None:
            records.tokens.add(game.id, token(records), digest)

    if digest not in _handed_out:
        await house.change(game.id, work)
        _handed_out.append(digest)
    where = f"{kind_of(game).base}/{game.id}"
    text = f"Keep this to yourself: it opens the game in any other client.\nGame: `{where}`\nToken: `{secret}`"
    return message(text, private=True)
