"""One user at a channel's campaign. Their seat is the token whose external id is their Discord id."""

from dataclasses import dataclass
from typing import Any

from api.discord.access import NO_SEAT
from api.discord.campaign._table import buttons_for
from api.discord.interaction import Interaction
from api.discord.replies import Reply, escaped, in_secret, message
from domain.access import BOT_KEY, Caller, Token, holder_of, key_holder
from domain.band_of_blades.legion import Legion
from domain.errors import Forbidden, NotFound
from domain.game import Game
from domain.log import Entry
from domain.play import Command, Guard, made_before, play
from domain.ports import House, Records


@dataclass(frozen=True)
class Seat:
    house: House
    interaction: Interaction
    place: str
    """The external id of the campaign that is being played here."""
    current: Game[Legion] | None
    token: Token | None
    already: Entry | None
    """What this interaction did, if it has been delivered before."""

    @property
    def game(self) -> Game[Legion]:
        if self.current is None:
            raise NotFound("not-found", "This channel has no campaign yet. Begin one with /blades start.")
        return self.current

    @property
    def caller(self) -> Caller:
        return holder_of(self.token) if self.token else Caller(self.interaction.author.id, "spectator")

    @property
    def bot(self) -> Caller:
        """For what no seat may do for itself: starting, and joining."""
        return key_holder(BOT_KEY, self.interaction.author.label)

    def require_taken(self) -> None:
        if self.game and self.token is None:
            raise Forbidden("no-seat", NO_SEAT)

    async def play(self, command: Command[Any]) -> Reply:
        self.require_taken()
        return await self.play_as(self.caller, command)

    async def play_as(self, caller: Caller, command: Command[Any]) -> Reply:
        played = await play(self.house, self.game.id, caller, command, Guard(self.interaction.id or None))
        return self.post(played.game, played.entry)

    def post(self, game: Game[Legion], entry: Entry) -> Reply:
        if entry.face_down:
            return in_secret(entry)
        narration = entry.note if entry.note and entry.kind != "note" else None
        embeds = [{"description": escaped(narration, 4096)}] if narration else []
        return message(escaped(entry.summary), embeds=embeds, components=buttons_for(game))


async def seat_of(house: House, interaction: Interaction) -> Seat:
    user, place = interaction.author.id, f"blades:{interaction.where}"

    def read(records: Records) -> Seat:
        game = records.games.find(BOT_KEY, place)
        if game is None:
            return Seat(house, interaction, place, None, None, None)
        token = records.tokens.seat(game.id, user)
        callers = [key_holder(BOT_KEY), *([holder_of(token)] if token else [])]
        stored = (made_before(records, game, each, interaction.id) for each in callers)
        return Seat(house, interaction, place, game, token, next(filter(None, stored), None))

    return await house.repository.read(read)
