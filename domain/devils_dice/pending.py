"""What the game is waiting for, and so which moves are open. Refusals and `next` both ask here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from domain.core.errors import Refused
from domain.devils_dice.character import MENDED_BY, RESONANCE_SPAN, Attribute, Mendable
from domain.devils_dice.menu import name_of
from domain.devils_dice.options import CHOICE_MOVES, CHOICE_PROMPTS, options_of
from domain.devils_dice.state import ActionMove, Crisis, Debt, Phase, PoolMove, SessionState

ACTION_MOVES: tuple[ActionMove, ...] = get_args(ActionMove)
POOL_MOVES: tuple[PoolMove, ...] = get_args(PoolMove)
FIGHT_MOVES: tuple[ActionMove, ...] = ("get-bloody", "face-danger", "compel")

_PHASE_NEEDS: dict[Phase, str] = {
    "prologue": "The prologue is not over. Answer its question first.",
    "play": "That has no place in the middle of the story. See `next` for what does.",
    "reckoning": "The memories have run out. Begin the ending, and say why she made the deal.",
    "escape": "All that is left is the escape: roll one action move.",
    "ended": "The game has ended. It still takes notes, and undo goes back into it.",
}


@dataclass(frozen=True)
class PendingOption:
    """One answer to an open choice."""

    id: str
    label: str


@dataclass(frozen=True)
class Pending:
    """What must happen before any other pool is rolled."""

    kind: Literal["choice", "move"]
    move: str
    prompt: str
    options: tuple[PendingOption, ...] = ()


def pending_in(session: SessionState) -> Pending | None:
    choice, debt = session.engine.choice, session.engine.debt
    if session.phase != "play":
        return None
    if choice:
        options = tuple(PendingOption(option.id, option.label) for option in options_of(session, choice))
        return Pending("choice", CHOICE_MOVES[choice.kind], CHOICE_PROMPTS[choice.kind], options)
    crises = crises_due(session)
    if debt and not (crises and debt.move == "change-the-scene"):
        return Pending("move", debt.move, _debt_prompt(session, debt))
    return Pending("move", crises[0], _crisis_prompt(session, crises[0])) if crises else None


def crises_due(session: SessionState) -> list[Crisis]:
    if session.phase != "play":
        return []
    kassandra = session.kassandra
    if kassandra.health and kassandra.soul and kassandra.gear and kassandra.vices and not session.engine.overflow:
        return []
    alone = [is_alone_with(session, each) for each in emptied(session)]
    due: list[Crisis] = ["face-to-face"] if session.engine.overflow or not kassandra.vices or any(alone) else []
    return due if all(alone) else [*due, "heart-to-heart"]


def is_alone_with(session: SessionState, attribute: Mendable) -> bool:
    """Whether nobody will help her mend it."""
    roles = MENDED_BY.values() if session.house_rules.last_straw == "every-contact" else [MENDED_BY[attribute]]
    return any(session.kassandra.contacts[role].lost for role in roles)


def crisis_warning(session: SessionState, shifts: Mapping[Attribute, int]) -> str | None:
    for attribute, shift in shifts.items():
        rating = session.kassandra[attribute]
        if attribute == "resonance":
            if rating + shift not in RESONANCE_SPAN and not session.engine.overflow:
                return "Your resonance would overflow, and bring you Face to Face with yourself."
        elif rating + shift <= 0 < rating:
            alone = attribute == "vices" or is_alone_with(session, attribute)
            then = "bring you Face to Face with yourself" if alone else "call for a Heart to Heart"
            return f"Your {attribute} would hit 0, and {then}."
    return None


def may_open(session: SessionState, pending: Pending | None) -> bool:
    return session.phase == "play" and pending is None and not session.contracts


def emptied(session: SessionState) -> list[Mendable]:
    return [attribute for attribute in MENDED_BY if not session.kassandra[attribute]]


def open_rolls(session: SessionState, pending: Pending | None) -> tuple[PoolMove, ...]:
    if pending is None:
        return ACTION_MOVES if session.phase in ("play", "escape") else ()
    if pending.kind == "choice":
        return ()
    owed = tuple(move for move in POOL_MOVES if move == pending.move)
    return (*owed, *FIGHT_MOVES) if pending.move == "heart-to-heart" and session.foe else owed


def may_pay(session: SessionState, pending: Pending | None) -> bool:
    if session.engine.choice:
        return session.engine.choice.kind == "rolled-price"
    return pending.move == "pay-the-price" if pending else session.phase == "play"


def may_end_fight(session: SessionState) -> bool:
    return session.phase == "play" and bool(session.foe) and not (session.engine.choice or session.engine.debt)


def may_end(session: SessionState, pending: Pending | None) -> bool:
    return session.phase in ("play", "reckoning") and pending is None


def may_waive(pending: Pending | None) -> bool:
    return pending is not None and not (pending.kind == "move" and pending.move in get_args(Crisis))


def may_ask(session: SessionState) -> bool:
    return session.phase not in ("prologue", "ended")


def refusal(session: SessionState) -> Refused:
    """Why a play that is not open is not."""
    if pending := pending_in(session):
        return Refused("pending", f"Something else comes first. {pending.prompt}")
    return out_of_phase(session)


def out_of_phase(session: SessionState) -> Refused:
    return Refused("wrong-phase", _PHASE_NEEDS[session.phase])


def require_open(session: SessionState, move: PoolMove) -> None:
    pending = pending_in(session)
    if move in open_rolls(session, pending):
        return
    if session.phase == "play" and pending is None:
        raise Refused("not-due", f"{name_of(move)} is a crisis, and none is due. Pick a move from `next`.")
    raise refusal(session)


def prompt_after(session: SessionState) -> str | None:
    """The sentence that tells the player what comes now, if anything must."""
    pending = pending_in(session)
    return pending.prompt if pending else None


def _debt_prompt(session: SessionState, debt: Debt) -> str:
    if debt.contact:
        return f"Sign a Contract for the favour that you promised {session.kassandra.contacts[debt.contact].name}."
    return "Now Pay the Price." if debt.move == "pay-the-price" else "Go now: Change the Scene."


def _crisis_prompt(session: SessionState, crisis: Crisis) -> str:
    kassandra = session.kassandra
    if crisis == "heart-to-heart":
        attribute = emptied(session)[0]
        when = "once you are out of this fight" if session.foe else "now"
        contact = kassandra.contacts[MENDED_BY[attribute]].name
        return f"Your {attribute} is at 0: you need a Heart to Heart ({contact}), {when}."
    if session.engine.overflow:
        return "Your resonance has overflowed: come Face to Face with yourself."
    why = "Your vices have run dry" if not kassandra.vices else "You have hit bottom with nobody left to call"
    return f"{why}: come Face to Face with yourself."
