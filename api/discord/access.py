"""Handing out a game's token. The secret is derived from the interaction, so a redelivery makes no other."""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Callable
from typing import Any

from api.discord.interaction import Interaction
from api.discord.replies import Reply, message
from domain.core.access import Token, digest_of
from domain.core.errors import Forbidden
from domain.core.game import Game
from domain.ports import Services, UnitOfWork
from domain.services.play import load
from domain.services.tokens import require_room_for_token
from schemas.presenting import type_of

NO_SEAT = "You have no seat in this campaign. Take one with /blades join."


async def open_session(services: Services, interaction: Interaction, game: Game[Any]) -> Reply:
    def new_token(uow: UnitOfWork) -> Token:
        require_room_for_token(uow, game.id)
        return Token(services.system.new_id(), "owner", interaction.author.label, ())

    return await _hand_out(services, interaction, game, new_token)


async def open_seat(services: Services, interaction: Interaction, game: Game[Any]) -> Reply:
    def same_token(uow: UnitOfWork) -> Token:
        seat = uow.tokens.seat(game.id, interaction.author.id)
        if seat is None:
            raise Forbidden("no-seat", NO_SEAT)
        uow.tokens.remove(game.id, seat.id)
        return seat

    return await _hand_out(services, interaction, game, same_token)


async def _hand_out(
    services: Services, interaction: Interaction, game: Game[Any], token: Callable[[UnitOfWork], Token]
) -> Reply:
    # A seed can be revealed, but only Discord knows an interaction's token.
    source = f"{interaction.id}:{interaction.author.id}:{interaction.token or services.system.new_secret()}"
    secret = "dd_" + urlsafe_b64encode(hmac.digest(game.seed.encode(), source.encode(), "sha256")).decode().rstrip("=")
    digest = digest_of(secret)

    def work(uow: UnitOfWork) -> None:
        load(uow, game.id, lock=True)
        if uow.tokens.was_revoked(game.id, digest=digest):
            raise Forbidden("forbidden", "That token has since been replaced or revoked. Ask for another.")
        if uow.tokens.find(digest) is None:
            uow.tokens.add(game.id, token(uow), digest)

    await services.change(game.id, work)
    where = f"{type_of(game).base}/{game.id}"
    text = f"Keep this to yourself: it opens the game in any other client.\nGame: `{where}`\nToken: `{secret}`"
    return message(text, private=True)
