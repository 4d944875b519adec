"""A command: what any adapter hands to `play`. Nearly all are made from a move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic

from domain.core.access import Caller, Role
from domain.core.copies import changed
from domain.core.forms import Narrowing
from domain.core.game import Game
from domain.core.log import Report
from domain.core.logged import Logged
from domain.core.moves import MaybeSecret, Move, WhenFull
from domain.core.turns import S, Turn
from domain.ports import System, UnitOfWork


@dataclass(frozen=True)
class CommandContext(Generic[S]):
    """A locked game, and all that a command may use to decide."""

    game: Game[S]
    turn: Turn
    uow: UnitOfWork
    system: System


@dataclass(frozen=True)
class Decision(Generic[S]):
    game: Game[S]
    report: Report
    understood: Mapping[str, Any] = field(default_factory=dict)
    kind: str | None = None
    seats: tuple[str, ...] | None = None
    """Makes it a secret that these seats see, in place of any that the command names."""
    parent: Logged | None = None
    affects: tuple[int, ...] | None = ()
    note: str | None = None
    """The entry's narration, where that is not what was sent."""


Decide = Callable[[CommandContext[S]], Decision[S]]


@dataclass(frozen=True, kw_only=True)
class Command(Generic[S]):
    kind: str
    decide: Decide[S]
    request: Mapping[str, Any] = field(default_factory=dict)
    """What the log shows of the request."""
    sent: Callable[[], str] = field(default_factory=lambda: str)
    """All of the request, in a canonical form, to tell a repeat from a reused key."""
    note: str | None = None
    dice: Mapping[int, Sequence[int]] | None = None
    undoable: bool = True
    when_full: WhenFull = "refused"
    needs: Role
    """The least role that may send it."""
    about: Sequence[int] = ()
    governed_by: Sequence[str] = ()
    """The house rules that say who may send it."""
    to: tuple[str, ...] | None = None
    """Set on what is sent in secret: the seats that see it."""


class SharedCommand(Move[Any], needs="player", listed="also", undoable=False):
    """One that every game has. It works on more than the state, so it decides with the unit of work at hand.

    Its operation id may hold `{Noun}`.
    """

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        raise NotImplementedError

    @classmethod
    def is_open(cls, game: Game[Any]) -> bool:
        """Whether it has anything to work on."""
        return True

    @classmethod
    def form_for(cls, uow: UnitOfWork, game: Game[Any], caller: Caller) -> Mapping[str, Narrowing]:
        return {}


def command_of(move: Move[S]) -> Command[S]:
    spec = move.spec
    return Command(
        kind=spec.logged_as or spec.id,
        decide=move.decide if isinstance(move, SharedCommand) else partial(_by_the_rules, move),
        request=move.request(),
        sent=move.fingerprint,
        note=move.narration(),
        dice=move.entered(),
        undoable=spec.undoable,
        when_full=move.when_full(),
        needs=spec.needs,
        about=getattr(move, "about", None) or (),
        governed_by=move.house_rules_needed(),
        to=move.seats() if isinstance(move, MaybeSecret) else None,
    )


def _by_the_rules(move: Move[S], context: CommandContext[S]) -> Decision[S]:
    result = move.play(context.game.state, context.turn)
    return Decision(changed(context.game, state=result.state), result.report, result.understood, kind=result.kind)
