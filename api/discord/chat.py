"""Defines what a game declares to be played in Discord, and the context in which its subcommands run."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, runtime_checkable

from api.discord.wire.control_ids import ControlId, Details, Verb, encode_details
from api.discord.wire.interaction import Interaction
from api.discord.wire.replies import JsonObject, Reply, build_explanation
from domain.core.access import BOT_KEY, Caller, make_key_caller, make_token_caller
from domain.core.errors import NotFound
from domain.core.game import Game
from domain.core.history.log import Entry
from domain.core.play.moves import DeclarationError, Move
from domain.core.play.offers import Offer
from domain.core.play.starting import NewGame
from domain.ports import Services
from domain.services.commands import Command, build_command
from domain.services.play import play
from domain.services.preconditions import Preconditions
from domain.services.queries import games
from domain.services.queries.games import Visit
from domain.services.seating.seats import make_no_seat_error
from schemas.game_types import GameType, GameTypes

_GAME_SUFFIX_LENGTH = 8


@dataclass(frozen=True, kw_only=True)
class Subcommand:
    """Describes one subcommand of a game's slash command."""

    name: str
    description: str
    run: Callable[["ChatContext"], Awaitable[Reply]]
    options: Sequence[JsonObject] = ()
    is_private: bool = False
    """Whether `run` always replies privately. A slow reply is deferred accordingly."""
    needs_a_game: bool = True
    """If this is false, the channel's game is not looked up."""

    @property
    def has_autocomplete(self) -> bool:
        """Says whether `run` is also called for suggestions while the user is typing."""
        return any(option.get("autocomplete") for option in self.options)


@dataclass(frozen=True, kw_only=True)
class ChatGame:
    """Declares one game's slash command, and how its games are shown in a channel."""

    command: str
    """The command's name. Its first letter marks the game's buttons, so no two games may share that."""
    description: str
    game_type: GameType[Any]
    noun: str
    """What the bot calls one game of this kind."""
    colour: int
    """The colour of the game's embeds."""
    is_solo: bool
    """Whether each user has a game of their own. If not, a channel has one game, and each user has a seat at it."""
    overview_subcommand: str
    """The name of the subcommand that shows what can be done."""
    subcommands: Sequence[Subcommand]
    build_start: Callable[[str], NewGame[Any]]
    """Builds the move that starts a game, from the variant that `start_game` was given."""
    show_entry: Callable[["ChatContext", Game[Any], Entry], Reply]
    """Builds the message that shows a new entry to the channel."""
    refusal_texts: Mapping[str, str]
    """What to say instead of a refusal's detail, by its code, where that speaks of such things as HTTP headers."""

    @property
    def initial(self) -> str:
        """The letter that marks the game's controls."""
        return self.command[0]

    @property
    def overview_command(self) -> str:
        """Returns what a user types to see what can be done."""
        return f"/{self.command} {self.overview_subcommand}"

    def find_subcommand(self, name: str) -> Subcommand | None:
        for subcommand in self.subcommands:
            if subcommand.name == name:
                return subcommand
        return None

    def build_external_id(self, interaction: Interaction) -> str:
        """Returns the external id of the game that an interaction is about."""
        if self.is_solo:
            return f"{interaction.current_channel_id}:{interaction.author.id}"
        return f"{self.command}:{interaction.current_channel_id}"


@runtime_checkable
class HasChat(Protocol):
    """A `GameType` that can be played in Discord."""

    def load_chat(self) -> ChatGame: ...


def load_chats(game_types: GameTypes) -> list[ChatGame]:
    """Returns the slash command of each game that has one."""
    chats = [game_type.load_chat() for game_type in game_types if isinstance(game_type, HasChat)]
    initials = {chat.initial for chat in chats}
    if len(initials) < len(chats):
        raise DeclarationError("Each game's slash command must begin with a letter that no other game's does.")
    return chats


@dataclass(frozen=True, kw_only=True)
class ChatContext:
    """Holds one interaction, with the game and the seat that its user has in that channel."""

    chat: ChatGame
    services: Services
    interaction: Interaction
    visit: Visit

    @property
    def has_game(self) -> bool:
        return self.visit.game is not None

    @property
    def game(self) -> Game[Any]:
        """The game as it stood when the interaction arrived. Asking for it is refused if there is none."""
        if self.visit.game is None:
            raise _make_no_game_error()
        return self.visit.game

    @property
    def external_id(self) -> str:
        """The external id that the game here has, or would have."""
        return self.chat.build_external_id(self.interaction)

    @property
    def bot_caller(self) -> Caller:
        """The bot itself, acting under the user's name. It does what no seat may do, such as starting and joining."""
        return make_key_caller(BOT_KEY, self.interaction.author.label)

    @property
    def caller(self) -> Caller:
        """The user as the game knows them. In a shared game, a user without a seat is a spectator."""
        if self.chat.is_solo:
            return self.bot_caller
        if self.visit.seat is not None:
            return make_token_caller(self.visit.seat)
        return Caller(id=self.interaction.author.id, role="spectator")

    @property
    def seat_external_id(self) -> str | None:
        """The external id of the user's seat, or None in a solo game, which has no seats."""
        if self.chat.is_solo:
            return None
        return self.interaction.author.id

    @property
    def preconditions(self) -> Preconditions:
        """The preconditions under which a second delivery of the interaction plays nothing."""
        return Preconditions(idempotency_key=self.interaction.idempotency_key)

    def require_seat(self) -> None:
        """Refuses unless there is a game here that the user takes part in."""
        if not self.has_game:
            raise _make_no_game_error()
        if not self.chat.is_solo and self.visit.seat is None:
            raise make_no_seat_error()

    def list_offers(self) -> Sequence[Offer]:
        """Lists what the user may do next."""
        self.require_seat()
        return self.game.list_offers(self.caller)

    def find_offer(self, offer_id: str) -> Offer | None:
        for offer in self.list_offers():
            if offer.id == offer_id:
                return offer
        return None

    def build_control(self, verb: Verb, game: Game[Any]) -> ControlId:
        """Builds the id of a control for a game."""
        owner_id = ""
        if self.chat.is_solo:
            owner_id = self.interaction.author.id
        return ControlId(
            verb=verb, command_initial=self.chat.initial, game_suffix=game.id[-_GAME_SUFFIX_LENGTH:], owner_id=owner_id
        )

    def build_offer_control(
        self, verb: Verb, game: Game[Any], offer: Offer, details: Details | None = None
    ) -> ControlId:
        """Builds the id of a control for one of a game's offers."""
        encoded_details = ""
        if details:
            encoded_details = encode_details(offer, details)
        control = self.build_control(verb, game)
        return replace(control, details=encoded_details, moment=self.identify_moment(game, offer), action=offer.id)

    def identify_moment(self, game: Game[Any], offer: Offer) -> str:
        """Returns a text that changes when an offer's control goes stale.

        In a solo game, any play makes it stale. In a shared game, others play in between, so their plays do not.
        """
        if "for_seq" in offer.body:
            return str(offer.body["for_seq"])
        if not self.chat.is_solo:
            return ""
        if game.last_play is None:
            return "0"
        return str(game.last_play)

    async def play_move(self, move: Move[Any]) -> Reply:
        """Plays a move as the user, and shows what happened."""
        self.require_seat()
        return await self.send_command(self.caller, build_command(move))

    async def send_command(self, caller: Caller, command: Command[Any]) -> Reply:
        """Plays a command as any caller, and shows what happened."""
        played = await play(self.services, self.game.id, caller, command, self.preconditions)
        return self.show_entry(played.game, played.entry)

    def show_entry(self, game: Game[Any], entry: Entry) -> Reply:
        """Builds the message for a new entry. The channel hears nothing of one that is face down."""
        if entry.face_down:
            return build_explanation(f"In secret. {entry.with_secret_restored().summary}")
        return self.chat.show_entry(self, game, entry)

    def repeat_earlier_reply(self) -> Reply | None:
        """If Discord has delivered this interaction before, shows again the entry that it made then."""
        if self.visit.already is None:
            return None
        return self.show_entry(self.game, self.visit.already)


async def load_context(chat: ChatGame, services: Services, interaction: Interaction) -> ChatContext:
    """Looks up the game and the seat that an interaction's user has in its channel."""
    external_id = chat.build_external_id(interaction)
    visit = await games.look_up_visit(
        services, make_key_caller(BOT_KEY), external_id, interaction.author.id, interaction.id
    )
    return ChatContext(chat=chat, services=services, interaction=interaction, visit=visit)


def _make_no_game_error() -> NotFound:
    return NotFound("no-game", "There is no game here yet.")
