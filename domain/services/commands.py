"""Turns moves into commands, which are what `play` takes.

Everything that adds an entry to a game's log is declared as a subclass of `Move`. There are three sorts:

- A game's own move overrides `play`, which is pure and sees only the state.
- A `SharedCommand` is a move that every game has, such as a note or an undo.
- An `InternalMove` is built by the server itself, such as the record of an import.

The last two are `ServiceMove`s, which override `decide` and may use storage. `build_command` hides the difference.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic

from domain.core.access import Caller, Role
from domain.core.game import AnyGame, Game
from domain.core.history.log import Report
from domain.core.history.logged import LoggedEntry
from domain.core.play.forms import Narrowing
from domain.core.play.inputs import Faces
from domain.core.play.moves import MaybeSecret, Move, Narrated, WhenFull
from domain.core.play.turns import S, TurnContext
from domain.ports import System, UnitOfWork


@dataclass(frozen=True)
class CommandContext(Generic[S]):
    """Holds a locked game, and everything else that a command may use to decide what happens."""

    game: Game[S]
    turn: TurnContext
    uow: UnitOfWork
    system: System
    secret_seats: tuple[str, ...] = ()
    """The ids of the seats that the command's `to` names, which may have named them by their external ids."""

    @property
    def caller(self) -> Caller:
        return self.turn.caller


@dataclass(frozen=True)
class Decision(Generic[S]):
    """Holds the game as a command leaves it, and what the log should say about the command."""

    game: Game[S]
    report: Report
    understood: Mapping[str, object] = field(default_factory=dict)
    """The values that the command worked out for itself. They are added to the entry's `request`."""
    kind: str | None = None
    """The entry's kind, if that is not the command's."""
    seats: tuple[str, ...] | None = None
    """If this is set, the entry is a secret that these seats see, whichever seats the command names."""
    parent: LoggedEntry | None = None
    """The earlier entry that the new one follows or amends."""
    affects: tuple[int, ...] | None = ()
    """The seqs of the earlier passages that the command changes, or None if there are too many to list."""
    note: str | None = None
    """The entry's narration, if that is not what was sent."""


@dataclass(frozen=True, kw_only=True)
class Command(Generic[S]):
    """Holds all that `play` needs to know about one move, in the same form for every sort of move.

    Declare a move and call `build_command`, rather than building one of these. To add a step to a command, replace its
    `decide` with a function that calls the original.
    """

    kind: str
    """The kind of the log entry that it makes."""
    decide: Callable[[CommandContext[S]], Decision[S]]
    """Works out what happens, or raises a `Refusal`."""
    needs: Role
    """The least role that may send it."""
    governed_by: Sequence[str] = ()
    """The house rules that say who may send it."""
    when_full: WhenFull = "refused"
    undoable: bool = True
    request: Mapping[str, object] = field(default_factory=dict)
    """The request as the log shows it."""
    make_fingerprint: Callable[[], str] = lambda: ""
    """Returns the whole request as text. It is called only for a request that has an idempotency key."""
    note: str | None = None
    """The player's narration."""
    dice: Faces | None = None
    """The dice that the player rolled by hand."""
    about: Sequence[int] = ()
    """The ids of the cards that it is about."""
    secret_seats: tuple[str, ...] | None = None
    """The ids of the seats that it is shared with, if it is sent in secret. Otherwise it is None."""
    receiving_seat: str | None = None
    """The id or the external id of the seat that is given the character which it adds."""


class ServiceMove(Move[Any]):
    """A move of this sort works on more than the game's state, so it overrides `decide` in place of `play`."""

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        """Works out what happens, or raises a `Refusal`. It may read and write storage through the context."""
        raise NotImplementedError

    def get_card_ids(self) -> Sequence[int]:
        """Returns the ids of the cards that the move is about. A `Narrated` move has no need to override this."""
        return ()


class SharedCommand(ServiceMove, needs="player", listed="also", undoable=False):
    """This is the base class of the moves that clients can send to every game. An operation id may hold `{Noun}`."""

    @classmethod
    def is_open(cls, game: AnyGame) -> bool:
        """Says whether the game has anything for the move to work on."""
        return True

    @classmethod
    def load_narrowings(cls, uow: UnitOfWork, game: AnyGame, caller: Caller) -> Mapping[str, Narrowing]:
        """Returns the ways in which the move's form is narrowed for this caller, by the name of the input."""
        return {}


class InternalMove(ServiceMove, needs="owner", listed=None, undoable=False):
    """This is the base class of the moves that the server builds itself. No route or form is made from them.

    Their fields are ordinary dataclass fields, with no `Ask`, so the log shows none unless the move says so.
    """


def build_command(move: Move[S]) -> Command[S]:
    """Builds the command that makes this move."""
    spec = move.spec
    return Command(
        kind=spec.logged_as or spec.id,
        decide=partial(_decide, move),
        needs=spec.needs,
        governed_by=move.list_house_rules_needed(),
        when_full=move.get_rule_when_full(),
        undoable=spec.undoable,
        request=move.to_logged_request(),
        make_fingerprint=move.make_fingerprint,
        note=move.get_narration(),
        dice=move.get_entered_dice(),
        about=_get_card_ids(move),
        secret_seats=_get_secret_seats(move),
        receiving_seat=move.get_receiving_seat(),
    )


def _decide(move: Move[S], context: CommandContext[S]) -> Decision[S]:
    """Lets a service move decide for itself, and plays a game's own move on the state."""
    if isinstance(move, ServiceMove):
        return move.decide(context)
    result = move.play(context.game.state, context.turn)
    game = replace(context.game, state=result.state)
    return Decision(game=game, report=result.report, understood=result.understood, kind=result.kind)


def _get_card_ids(move: object) -> Sequence[int]:
    if isinstance(move, Narrated) and move.about:
        return move.about
    if isinstance(move, ServiceMove):
        return move.get_card_ids()
    return ()


def _get_secret_seats(move: object) -> tuple[str, ...] | None:
    if isinstance(move, MaybeSecret):
        return move.get_secret_seats()
    return None
