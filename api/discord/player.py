"""One user in one channel, and the game that they have there."""

from dataclasses import dataclass
from typing import Any

from api.discord.controls import rows_for
from api.discord.interaction import Interaction
from api.discord.replies import Reply, escaped, in_secret, message
from api.discord.sheet import sheet_of
from domain.core.access import BOT_KEY, Caller, key_holder
from domain.core.errors import NotFound
from domain.core.game import Game
from domain.core.log import Entry
from domain.devils_dice.state import SessionState
from domain.ports import Services, UnitOfWork
from domain.services.play import Command, Preconditions, made_before, play
from schemas.answers import Action
from schemas.devils_dice.session import SESSIONS
from schemas.presenting import view_of


@dataclass(frozen=True)
class Player:
    services: Services
    interaction: Interaction
    caller: Caller
    place: str
    """The external id of the game that is being played here."""
    current: Game[SessionState] | None
    already: Entry | None
    """What this interaction did, if it has been delivered before."""

    @property
    def game(self) -> Game[SessionState]:
        if self.current is None:
            raise NotFound("not-found", "You have no game in this channel yet. Begin one with /devils-dice start.")
        return self.current

    @property
    def actions(self) -> dict[str, Action]:
        return {action.id: action for action in SESSIONS.actions(self.game, self.caller)}

    async def play(self, command: Command[Any], last_play: int | None = None) -> Reply:
        preconditions = Preconditions(self.interaction.id or None, last_play=last_play)
        played = await play(self.services, self.game.id, self.caller, command, preconditions)
        return self.post(played.game, played.entry)

    def post(self, game: Game[SessionState], entry: Entry) -> Reply:
        return in_secret(entry) if entry.face_down else self.show(game, entry.summary, entry.advice)

    def show(self, game: Game[SessionState], summary: str, advice: str | None = None) -> Reply:
        session = view_of(game, self.caller)
        rows = rows_for(session.next, self.interaction.author.id, game.id, game.last_play)
        return message(escaped(summary), embeds=[sheet_of(session, advice)], components=rows)


async def player_of(services: Services, interaction: Interaction) -> Player:
    author = interaction.author
    caller = key_holder(BOT_KEY, author.label)
    place = f"{interaction.where}:{author.id}"

    def read(uow: UnitOfWork) -> Player:
        game = uow.games.find(BOT_KEY, place)
        already = made_before(uow, game, caller, interaction.id) if game else None
        return Player(services, interaction, caller, place, game, already)

    return await services.repository.read(read)
