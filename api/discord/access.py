"""Handing out a game's token. The secret is derived from the interaction, so a redelivery makes no other."""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Callable
from typing import Any

from api.discord.interaction import Interaction
from api.discord.replies import Reply, message
from domain.access import Token, digest_of
from domain.errors import Forbidden
from domain.game import Game
from domain.play import load
from domain.ports import House, Records
from domain.tokens import require_room_for_token
from schemas.presenting import kind_of

NO_SEAT = "You have no seat in this campaign. Take one with /blades join."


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


async def _hand_out(
    house: House, interaction: Interaction, game: Game[Any], token: Callable[[Records], Token]
) -> Reply:
    # A seed can be revealed, but only Discord knows an interaction's token.
    source = f"{interaction.id}:{interaction.author.id}:{interaction.token or house.world.new_secret()}"
    secret = "dd_" + urlsafe_b64encode(hmac.digest(game.seed.encode(), source.encode(), "sha256")).decode().rstrip("=")
    digest = digest_of(secret)

    def work(records: Records) -> None:
        load(records, game.id, lock=True)
        if records.tokens.was_revoked(game.id, digest=digest):
            raise Forbidden("forbidden", "That token has since been replaced or revoked. Ask for another.")
        if records.tokens.find(digest) is None:
            records.tokens.add(game.id, token(records), digest)

    await house.change(game.id, work)
    where = f"{kind_of(game).base}/{game.id}"
    text = f"Keep this to yourself: it opens the game in any other client.\nGame: `{where}`\nToken: `{secret}`"
    return message(text, private=True)
