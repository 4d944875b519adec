"""Prepares for `next`: works out once what every move needs to know, and puts the moves in order."""

from dataclasses import dataclass

from domain.core.access import Caller
from domain.devils_dice.ids import FIGHT_MOVES
from domain.devils_dice.pending import Pending, find_pending, list_open_rolls
from domain.devils_dice.state import SessionState

_LIKELY_ESCAPES = ("face-danger", "get-bloody", "change-the-scene", "compel")


@dataclass(frozen=True)
class SessionSituation:
    """The facts from which each move's `list_offers` method decides whether the move is open."""

    session: SessionState
    pending: Pending | None
    open_rolls: tuple[str, ...]
    """The ids of the moves whose pools may be rolled."""


def assess_situation(session: SessionState, caller: Caller) -> SessionSituation:
    """Works out the situation. It is the same for every caller, since all the players share one character."""
    pending = find_pending(session)
    return SessionSituation(session=session, pending=pending, open_rolls=list_open_rolls(session, pending))


def list_most_pressing_first(situation: SessionSituation) -> list[str]:
    """Returns the order of `next`, by id. It may name moves that are not open, and any that it omits come last."""
    if situation.pending:
        return ["choice", "pay-the-price", *situation.open_rolls, "devils-bargain", "end-fight", "ask-the-devil"]
    if not situation.open_rolls:
        return ["prologue", "ending", "ask-the-devil"]
    rolls = _list_likely_rolls(situation.session)
    rolls.extend(situation.open_rolls)
    first_roll, *other_rolls = dict.fromkeys(rolls)
    asides = ["end-fight", "devils-bargain", "ask-the-devil", "pay-the-price", "ending"]
    return [first_roll, "opening", *other_rolls, *asides]


def _list_likely_rolls(session: SessionState) -> list[str]:
    """Returns the actions that the player is most likely to want next."""
    if session.phase == "escape":
        return list(_LIKELY_ESCAPES)
    rolls = []
    if not session.contracts:
        rolls.append("sign-a-contract")
    if session.bonus and session.bonus.only_for:
        rolls.append(session.bonus.only_for)
    if session.foe:
        rolls.extend(FIGHT_MOVES.ids)
    return rolls
