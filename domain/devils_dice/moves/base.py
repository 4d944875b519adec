"""What the moves of Devil's Dice have in common, and the order that `next` lists them in."""

from collections.abc import Mapping
from typing import ClassVar, Literal, NamedTuple

from domain.core.access import Caller
from domain.core.moves import Move, Narrated
from domain.core.rolls import Outcome
from domain.devils_dice.pending import FIGHT_MOVES, Pending, open_rolls, pending_in
from domain.devils_dice.state import PoolMove, SessionState

MenuKind = Literal["action", "crisis", "devil"]


class Now(NamedTuple):
    """What each move asks, to know whether it is open."""

    session: SessionState
    pending: Pending | None
    open_rolls: tuple[PoolMove, ...]


def now_in(session: SessionState, _: Caller) -> Now:
    pending = pending_in(session)
    return Now(session, pending, open_rolls(session, pending))


class SessionMove(Narrated, Move[SessionState], needs="player"):
    on_the_menu: ClassVar[MenuKind | None] = None
    guidance: ClassVar[str | None] = None
    """How to tell it from the moves that are like it."""
    meanings: ClassVar[Mapping[Outcome, str]] = {}


def most_pressing_first(now: Now) -> list[str]:
    if now.pending:
        return ["choice", "pay-the-price", *now.open_rolls, "devils-bargain", "end-fight", "ask-the-devil"]
    if not now.open_rolls:
        return ["prologue", "ending", "ask-the-devil"]
    first, *rolls = dict.fromkeys([*_leading(now.session), *now.open_rolls])
    return [first, "opening", *rolls, "end-fight", "devils-bargain", "ask-the-devil", "pay-the-price", "ending"]


def _leading(session: SessionState) -> list[PoolMove]:
    if session.phase == "escape":
        return ["face-danger", "get-bloody", "change-the-scene", "compel"]
    leading: list[PoolMove] = [] if session.contracts else ["sign-a-contract"]
    leading += [session.bonus.only_for] if session.bonus and session.bonus.only_for else []
    return [*leading, *(FIGHT_MOVES if session.foe else ())]
