"""One user at a channel's campaign. Their seat is the token whose external id is their Discord id."""

from dataclasses import dataclass
from typing import Any

from api.discord.access import NO_SEAT
from api.discord.campaign.table import buttons_for
from api.discord.interaction import Interaction
from api.discord.replies import Reply, escaped, in_secret, message
from domain.band_of_blades.state import CampaignState
from domain.core.access import BOT_KEY, Caller, Token, holder_of, key_holder
from domain.core.errors import Forbidden, NotFound
from domain.core.game import Game
from domain.core.log import Entry
from domain.ports import Services, UnitOfWork
from domain.services.play import Command, Preconditions, made_before, play


@dataclass(frozen=True)
class Seat:
    services: Services
    interaction: Interaction
    place: str
    """The external id of the campaign that is being played here."""
    current: Game[CampaignState] | None
    token: Token | None
    already: Entry | None
    """What this interaction did, if it has been delivered before."""

    @property
    def game(self) -> Game[CampaignState]:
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
        played = await play(self.services, self.game.id, caller, command, Preconditions(self.interaction.id or None))
        return self.post(played.game, played.entry)

    def post(self, game: Game[CampaignState], entry: Entry) -> Reply:
        if entry.face_down:
            return in_secret(entry)
        narration = entry.note if entry.note and entry.kind != "note" else None
        embeds = [{"description": escaped(narration, 4096)}] if narration else []
        return message(escaped(entry.summary), embeds=embeds, components=buttons_for(game))


async def seat_of(services: Services, interaction: Interaction) -> Seat:
    user, place = interaction.author.id, f"blades:{interaction.where}"

    def read(uow: UnitOfWork) -> Seat:
        game = uow.games.find(BOT_KEY, place)
        if game is None:
            return Seat(services, interaction, place, None, None, None)
        token = uow.tokens.seat(game.id, user)
        callers = [key_holder(BOT_KEY), *([holder_of(token)] if token else [])]
        stored = (made_before(uow, game, each, interaction.id) for each in callers)
        return Seat(services, interaction, place, game, token, next(filter(None, stored), None))

    return await services.repository.read(read)
