"""One user in one channel, the game that they have there, and what sets one game's chat apart from another's."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

from api.discord.control_ids import ControlId, Details, Verb, packed
from api.discord.interaction import Interaction
from api.discord.options import Definition
from api.discord.replies import Reply, in_secret
from domain.core.access import BOT_KEY, Caller, holder_of, key_holder
from domain.core.errors import NotFound
from domain.core.game import Game
from domain.core.log import Entry
from domain.core.moves import DeclarationError, Move
from domain.core.offers import Offer
from domain.core.starting import NewGame
from domain.ports import Services
from domain.services.commands import Command, command_of
from domain.services.games import Visit, visit
from domain.services.play import Preconditions, play
from domain.services.seats import no_seat
from schemas.game_types import GameType, GameTypes


class Subcommand(NamedTuple):
    name: str
    description: str
    run: Callable[["Seat"], Awaitable[Reply]]
    options: Sequence[Definition] = ()
    is_private: bool = False
    needs_a_game: bool = True

    @property
    def suggests(self) -> bool:
        return any(each.get("autocomplete") for each in self.options)


@dataclass(frozen=True, kw_only=True)
class ChatGame:
    """One game's slash command, and how its games are shown in a channel."""

    command: str
    """The command's name. Its first letter marks the game's buttons, so no two games may share that."""
    description: str
    game_type: GameType[Any]
    noun: str
    """What the chat calls one game of this kind."""
    is_solo: bool
    """Whether each user has their own. If not, a channel has one, and each user a seat at it."""
    overview: str
    """The subcommand that shows what can be done."""
    subcommands: Sequence[Subcommand]
    new_game: Callable[[str], NewGame[Any]]
    """From the variant that `start` was given, if any."""
    show: Callable[["Seat", Game[Any], Entry], Reply]
    in_a_chat: Mapping[str, str]
    """By code, for refusals whose own advice speaks of fields and headers."""

    def subcommand(self, name: str) -> Subcommand | None:
        return next((each for each in self.subcommands if each.name == name), None)


@runtime_checkable
class HasChat(Protocol):
    """A `GameType` that can be played in Discord."""

    def load_chat(self) -> ChatGame: ...


def load_chats(games: GameTypes) -> list[ChatGame]:
    """Returns the slash command of each game that has one."""
    chats = [game_type.load_chat() for game_type in games if isinstance(game_type, HasChat)]
    initials = {chat.command[0] for chat in chats}
    if len(initials) < len(chats):
        raise DeclarationError("Each game's slash command must begin with a letter that no other game's does.")
    return chats


@dataclass(frozen=True)
class Seat:
    chat: ChatGame
    services: Services
    interaction: Interaction
    found: Visit

    @property
    def place(self) -> str:
        return _place(self.chat, self.interaction)

    @property
    def game(self) -> Game[Any]:
        if self.found.game is None:
            raise NotFound("no-game", "There is no game here yet.")
        return self.found.game

    @property
    def bot(self) -> Caller:
        """For what no seat may do for itself: starting, and joining."""
        return key_holder(BOT_KEY, self.interaction.author.label)

    @property
    def caller(self) -> Caller:
        if self.chat.is_solo:
            return self.bot
        return holder_of(self.found.seat) if self.found.seat else Caller(self.interaction.author.id, "spectator")

    @property
    def offers(self) -> Sequence[Offer]:
        self.require_taken()
        return self.game.offers(self.caller)

    def require_taken(self) -> None:
        if self.game and not self.chat.is_solo and self.found.seat is None:
            raise no_seat()

    def control(
        self, verb: Verb, game: Game[Any], offer: Offer | None = None, details: Details | None = None
    ) -> ControlId:
        owner = self.interaction.author.id if self.chat.is_solo else ""
        control = ControlId(verb, self.chat.command[0], game.id[-8:], owner)
        if offer is None:
            return control
        return control._replace(
            details=packed(offer, details or {}), moment=self.moment_of(game, offer), action=offer.id
        )

    def moment_of(self, game: Game[Any], offer: Offer) -> str:
        """A control is old once this has changed. Where others play in between, their plays do not change it."""
        return str(offer.body.get("for_seq", (game.last_play or 0) if self.chat.is_solo else ""))

    async def play(self, move: Move[Any]) -> Reply:
        self.require_taken()
        return await self.send(self.caller, command_of(move))

    async def send(self, caller: Caller, command: Command[Any]) -> Reply:
        played = await play(self.services, self.game.id, caller, command, Preconditions(self.interaction.id or None))
        return self.post(played.game, played.entry)

    def post(self, game: Game[Any], entry: Entry) -> Reply:
        return in_secret(entry) if entry.face_down else self.chat.show(self, game, entry)


async def seat_at(chat: ChatGame, services: Services, interaction: Interaction) -> Seat:
    found = await visit(services, key_holder(BOT_KEY), _place(chat, interaction), interaction.author.id, interaction.id)
    return Seat(chat, services, interaction, found)


def _place(chat: ChatGame, interaction: Interaction) -> str:
    """The external id of the game that is being played here."""
    return f"{interaction.where}:{interaction.author.id}" if chat.is_solo else f"{chat.command}:{interaction.where}"
