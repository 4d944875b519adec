"""Starting a game in a channel, and taking it elsewhere with a token."""

import hmac
from base64 import urlsafe_b64encode
from typing import Any

from api.discord.control_ids import ControlId
from api.discord.controls import DANGER, button, row
from api.discord.replies import Reply, message
from api.discord.seat import Seat
from domain.core.access import BOT_KEY
from domain.core.errors import Forbidden, NotFound
from domain.core.game import Game
from domain.services import games, lifecycle
from domain.services.commands import command_of
from domain.services.lifecycle import Creator
from domain.services.play import Preconditions, play
from domain.services.seats import hand_out
from schemas.bodies import read


async def start(seat: Seat, variant: str = "") -> Reply:
    if seat.found.game is None:
        return await _begin(seat, variant)
    _require_authority(seat)
    again = seat.control("again", seat.game)._replace(details=seat.game.id, action=variant)
    noun = seat.chat.noun
    has = f"This channel already has a {noun}"
    if seat.chat.is_solo:
        has = f"You already have a {noun} in this channel"
    buttons = row(
        button(f"Yes, start a new {noun}", again, DANGER), button("No, keep playing", seat.control("stay", seat.game))
    )
    return message(f"{has}. Start a new one? The old one is kept.", private=True, components=[buttons])


async def start_again(seat: Seat, variant: str) -> Reply:
    _require_authority(seat)
    shelve = read(seat.chat.game_type.rules.moves["settings"], {"external_id": f"{seat.place}:{seat.game.id}"})
    await play(
        seat.services, seat.game.id, seat.bot, command_of(shelve), Preconditions(f"shelve:{seat.interaction.id}")
    )
    return await _begin(seat, variant)


def with_last_game(seat: Seat, reply: Reply, control: ControlId) -> Reply:
    whose = "Your" if seat.chat.is_solo else "The"
    reply["data"]["content"] += (
        f"\n{whose} last {seat.chat.noun} is kept: /{seat.chat.command} token game:{control.details}"
    )
    return reply


async def token(seat: Seat) -> Reply:
    """The secret is derived from the interaction, so a redelivery makes no other."""
    game = await _game_named(seat)
    interaction = seat.interaction
    author = seat.interaction.author
    # A seed can be revealed, but only Discord knows an interaction's token.
    source = f"{interaction.id}:{author.id}:{interaction.token or seat.services.system.new_secret()}"
    secret = "dd_" + urlsafe_b64encode(hmac.digest(game.seed.encode(), source.encode(), "sha256")).decode().rstrip("=")
    await hand_out(seat.services, game.id, secret, author.label, None if seat.chat.is_solo else author.id)
    where = f"{seat.chat.game_type.base}/{game.id}"
    text = f"Keep this to yourself: it opens the game in any other client.\nGame: `{where}`\nToken: `{secret}`"
    return message(text, private=True)


async def _game_named(seat: Seat) -> Game[Any]:
    wanted = str(seat.interaction.options.get("game", "")).strip().rpartition("/")[2]
    if not wanted or (seat.found.game and seat.game.id == wanted):
        return seat.game
    if earlier := await games.find(seat.services, BOT_KEY, f"{seat.place}:{wanted}"):
        return earlier
    whose = "You have" if seat.chat.is_solo else "There is"
    raise NotFound("not-found", f"{whose} no earlier {seat.chat.noun} with that id in this channel.")


def _require_authority(seat: Seat) -> None:
    if seat.caller.role != "owner" and not seat.interaction.manages_channel:
        who = "Only its game master, or someone with Manage Channels, may replace it."
        raise Forbidden("forbidden", f"This channel already has a {seat.chat.noun}. {who}")


async def _begin(seat: Seat, variant: str) -> Reply:
    chat = seat.chat
    author = seat.interaction.author
    creator = Creator(
        key=seat.bot,
        external_id=seat.place,
        idempotency_key=seat.interaction.id or None,
        person=None if chat.is_solo else author.id,
    )
    played = (await lifecycle.start(seat.services, chat.game_type.rules, chat.new_game(variant), creator)).played
    return seat.post(played.game, played.entry)
