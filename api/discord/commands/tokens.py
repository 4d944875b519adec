"""The `token` subcommand, which lets a user open their game in another client."""

import hmac
from base64 import urlsafe_b64encode
from typing import Any

from api.discord.chat import ChatContext, Subcommand
from api.discord.commands.starting import build_archived_external_id
from api.discord.wire.options import define_option
from api.discord.wire.replies import Reply, build_message
from domain.core.access import BOT_KEY
from domain.core.errors import NotFound
from domain.core.game import Game
from domain.core.play.offers import Input
from domain.services.queries import games
from domain.services.seating.seats import set_secret

_MAX_GAME_ID_LENGTH = 64


def build_token_subcommand(*, description: str, game_description: str) -> Subcommand:
    """Builds the subcommand in a game's own words. `game_description` is for the option that names an earlier game."""
    game_input = Input(name="game", label=game_description, type="text", max_length=_MAX_GAME_ID_LENGTH)
    return Subcommand(
        name="token", description=description, run=_send_token, options=[define_option(game_input)], is_private=True
    )


async def _send_token(context: ChatContext) -> Reply:
    game = await _find_requested_game(context)
    secret = _derive_secret(context, game)
    await set_secret(context.services, game.id, secret, context.interaction.author.label, context.seat_external_id)
    lines = [
        "Keep this to yourself: it opens the game in any other client.",
        f"Game: `{context.chat.game_type.base}/{game.id}`",
        f"Token: `{secret}`",
    ]
    return build_message("\n".join(lines), private=True)


def _derive_secret(context: ChatContext, game: Game[Any]) -> str:
    """Derives a token's secret from the interaction, so that a second delivery makes no other token."""
    interaction = context.interaction
    # The game's seed can be revealed, but only Discord knows an interaction's token.
    unguessable = interaction.token
    if not unguessable:
        unguessable = context.services.system.make_secret()
    message = f"{interaction.id}:{interaction.author.id}:{unguessable}"
    digest = hmac.digest(game.seed.encode(), message.encode(), "sha256")
    return "dd_" + urlsafe_b64encode(digest).decode().rstrip("=")


async def _find_requested_game(context: ChatContext) -> Game[Any]:
    """Returns the present game, or the earlier one that the user named by its id or its path."""
    options = context.interaction.read_options()
    id_or_path = str(options.get("game", "")).strip()
    game_id = id_or_path.rpartition("/")[2]
    if not game_id:
        return context.game
    if context.has_game and context.game.id == game_id:
        return context.game

    earlier_game = await games.find(context.services, BOT_KEY, build_archived_external_id(context, game_id))
    if earlier_game is not None:
        return earlier_game
    noun = context.chat.noun
    if context.chat.is_solo:
        raise NotFound("not-found", f"You have no earlier {noun} with that id in this channel.")
    raise NotFound("not-found", f"There is no earlier {noun} with that id in this channel.")
