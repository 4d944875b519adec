"""Defines a game of any kind, and what the shared code needs from its rules.

A game's state is a frozen dataclass. If it has an `engine` field, that is private: it is exported, but is in no view
and no `changes`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, cast, get_type_hints

from domain.core import limits
from domain.core.access import Caller
from domain.core.chance.dice import compute_commitment
from domain.core.errors import Fault
from domain.core.history.erasure import PendingErasure
from domain.core.history.log import Entry, Telling
from domain.core.invariants import find_faults, require_limits
from domain.core.play.house_rules import HouseRules, get_house_rules
from domain.core.play.input_checks import require_sound_inputs
from domain.core.play.inputs import get_input_fields
from domain.core.play.moves import CommandSpec, DeclarationError, Move, Phrases, gather_phrases
from domain.core.play.offers import Offer
from domain.core.play.starting import NewGame, Sequel, StandardStart
from domain.core.play.turns import S


@dataclass(frozen=True, kw_only=True)
class CastMember:
    """Describes, in plain text, someone whom the game's state knows of, for the cast of the story journal."""

    name: str
    remark: str = ""
    """A word or two that go in brackets after the name, such as "dead"."""
    description: str = ""


@dataclass(frozen=True, kw_only=True)
class JournalFrame:
    """Holds the Markdown blocks that a journal opens and closes with. A part of a journal has only some of them."""

    opening: Sequence[str] = ()
    ending: Sequence[str] = ()
    """These say that the story is over. A part has them if it tells the play that ended the story."""
    closing: Sequence[str] = ()
    """These say where things stand now, and so are in no part."""
    cast_heading: str = ""
    cast: Sequence[CastMember] = ()
    credit: Sequence[str] = ()


@dataclass(frozen=True)
class Standing:
    """Describes where a game stands, in lines of plain text."""

    sheet: Sequence[str] = ()
    """The numbers that change from play to play."""
    at_stake: Sequence[str] = ()
    """The open contracts or clocks."""
    pending: Sequence[str] = ()
    """The things that the game is waiting for."""
    background: Sequence[str] = ()
    """The facts that seldom change, and so need not be repeated after every play."""
    portrait: Sequence[str] = ()
    """A full description of who the story is about, for whoever narrates it."""
    previously: str | None = None
    """One line on how the last game ended, if this one is its sequel."""


@dataclass(frozen=True)
class Situation(Generic[S]):
    """A move is handed this to make its offers from, unless its game's `Rules` make something else."""

    state: S
    caller: Caller


def _make_empty_frame(state: object) -> JournalFrame:
    return JournalFrame()


def _require_defaults(state: type) -> None:
    for state_field in fields(cast(Any, state)):
        if state_field.default is MISSING and state_field.default_factory is MISSING:
            raise DeclarationError(f"{state.__name__}.{state_field.name} needs a default, for a new game.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(Generic[S]):
    """Holds all that the shared use cases know about one kind of game. Only the first four fields are required."""

    kind: str
    """The word for one game of this kind. It is stored with each game, and its plural begins the game's routes."""
    name: str
    """The game's title."""
    state: type[S]
    """A frozen dataclass in which every field has a default, and one field is `house_rules`."""
    moves: Mapping[str, type[Move[S]]]
    """The game's moves by id, as `domain.services.moves.settings.index_moves` returns them."""

    start: type[NewGame[S]] = StandardStart
    """The move that begins a game."""
    sequel: type[Sequel[S]] | None = None
    """The move that begins a game which continues an earlier one, if the game has sequels."""
    entry: type[Entry] = Entry
    """The class of the log's entries. A game whose moves report facts of their own has a subclass."""
    invariants: Callable[[S], Iterable[Fault]] = lambda state: ()
    """Returns the faults of a state that no field's `Limit` can express, such as two fields that disagree."""
    is_over: Callable[[S], bool] = lambda state: False
    character_ids: Callable[[S], Collection[int]] = lambda state: ()
    """Returns the ids of the characters that a player's seat can be given."""
    owner: str | None = None
    """What the table calls the owner, if it has a word."""

    make_situation: Callable[[S, Caller], Any] = Situation
    """Makes what the moves' `list_offers` are handed."""
    most_pressing_first: Callable[[Any], Sequence[str]] = lambda situation: ()
    """Returns the order of `next`, by id. A move that it leaves out comes last."""
    order_of_also: Sequence[str] = ("undo", "redo", "reveal")
    """The order of `also` after the notes, rolls and cards, by id. A move that it leaves out comes last."""

    standing: Callable[[S], Standing] = lambda state: Standing()
    """Describes a state for the recap and the short way."""
    frame: Callable[[S], JournalFrame] = _make_empty_frame
    """Returns what the full journal opens and closes with."""
    story_frame: Callable[[S], JournalFrame] = _make_empty_frame
    """Does the same for the story journal, with no bookkeeping and nothing in the opening that gives the story away."""
    aftermaths: Collection[str] = ()
    """The kinds of play that the journal joins to the failure before them."""
    story_telling: Callable[[Any], Telling | None] = lambda entry: entry.telling
    """Returns an entry's telling in the voice of whoever tells the story."""
    turning_beats: Collection[str] = ()
    """The beats that take back what has just been told, and so are told before their own play's narration."""
    story_ending: Callable[[Any], str | None] = lambda entry: None
    """If an entry ends the story, returns the sentence that says how. It is told even after a player's own words."""

    players_share_undo: bool = False
    """Whether a player may undo another player's play."""
    undo_passes_over: Callable[[Entry], bool] = lambda entry: False
    """Says whether an entry changed nothing that is part of play, though its kind of move can be undone."""
    reconcile: Callable[[S, S], S] = lambda present, restored: restored
    """Takes the present state and the one that an undo or a redo restores, and settles any clash between the restored
    one and what undo has passed over."""

    def __post_init__(self) -> None:
        """Refuses an incomplete game when it is imported, with a message that says what to add."""
        require_limits(self.state)
        _require_defaults(self.state)
        if "house_rules" not in get_type_hints(self.state):
            raise DeclarationError(f"{self.state.__name__} needs a field `house_rules`, of the type `HouseRules`.")
        if "house_rules" not in get_input_fields(self.start):
            raise DeclarationError(f"{self.start.__name__} needs the input `house_rules`, as `StandardStart` has.")
        if "settings" not in self.moves:
            raise DeclarationError(f"{self.name} cannot change its settings. Make its `moves` with `index_moves`.")
        for move in (self.start, *self.moves.values()):
            require_sound_inputs(move)
        if self.sequel:
            require_sound_inputs(self.sequel)
        # Gathering the phrases also checks them, so it is done now and not for the first journal.
        _ = self.phrases

    @cached_property
    def phrases(self) -> Phrases:
        """Returns the ways of saying each beat of a `Telling`, from all the moves' classes."""
        return gather_phrases(self.moves.values())

    @cached_property
    def plays(self) -> dict[str, type[Move[S]]]:
        """Returns the moves that `next` may list, by id."""
        return {slug: move for slug, move in self.moves.items() if move.spec.listed == "next"}

    def find_faults(self, state: S) -> Iterable[Fault]:
        """Returns everything that is wrong with a state. An import with any fault is refused."""
        return find_faults(state, self.invariants(state))


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    """Holds one game as it stands after its latest entry: its state, and what the shared code keeps beside that."""

    id: str
    rules: Rules[S]
    state: S
    seed: str = field(repr=False)
    """The secret from which the dice are drawn."""
    version: int = 0
    """The seq of the latest entry."""
    title: str | None = None
    key_name: str | None = None
    """The name of the API key that owns the game, if one does."""
    external_id: str | None = None
    draws: int = 0
    """The number of dice that have been drawn from the current seed."""
    last_play: int | None = None
    """The seq that undo would withdraw."""
    size: int = 0
    """The bytes that the log, the tables and the cards take up in an export."""
    state_size: int = 0
    """The bytes that the state took up when it was loaded."""
    redo_seq: int | None = None
    """The seq that redo would put back."""
    last_card: int = 0
    """The highest id that a card has had."""
    updated_at: datetime | None = None
    erasure: PendingErasure | None = None
    """The erasure that is under way. While there is one, the game takes no other command."""

    @property
    def house_rules(self) -> HouseRules:
        return get_house_rules(self.state)

    @property
    def commitment(self) -> str:
        """Returns the digest of the seed, which is published so that the dice can be checked once it is revealed."""
        return compute_commitment(self.seed)

    def has_room_for(self, extra_bytes: int = 0) -> bool:
        """Says whether the game could grow by this many bytes and still take another move."""
        return self.size + self.state_size + extra_bytes + limits.HEADROOM <= limits.GAME_BYTES

    def lets(self, caller: Caller, spec: CommandSpec) -> bool:
        """Says whether the caller's role and the house rules allow them to send a move."""
        if caller.role not in ("owner", spec.needs):
            return False
        if not spec.governed_by:
            return True
        return all(self.house_rules.allows(caller, house_rule) for house_rule in spec.governed_by)

    def list_offers(self, caller: Caller) -> list[Offer]:
        """Lists the plays that are open to the caller, most pressing first. Clients are sent them as `next`."""
        if caller.role not in ("owner", "player") or not self.has_room_for():
            return []
        situation = self.rules.make_situation(self.state, caller)
        offers: list[Offer] = []
        for move in self._order_plays(situation):
            if self.lets(caller, move.spec):
                offers.extend(move.list_offers(situation))
        return offers

    def _order_plays(self, situation: object) -> Iterable[type[Move[S]]]:
        """Returns the moves that `next` may list: the most pressing first, and then the others as they are declared."""
        plays = self.rules.plays
        pressing_ids = self.rules.most_pressing_first(situation)
        ordered_plays = {move_id: plays[move_id] for move_id in pressing_ids if move_id in plays}
        # A key that is already in a dict keeps its position.
        ordered_plays.update(plays)
        return ordered_plays.values()


AnyRules = Rules[Any]
"""The rules of any kind of game."""

AnyGame = Game[Any]
"""A game of any kind. Shared code passes its state along without looking inside."""
