"""Works out what the game is waiting for, and so which rolls are open.

Both `next` and the moves' refusals ask here, so that they always agree.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from domain.core.errors import RuleConflict
from domain.devils_dice.catalogue import CHOICE_OPENERS, CHOICES, CRISIS_TRIGGERS, DEBTS, TITLES
from domain.devils_dice.character import RESONANCE_SPAN, Attribute
from domain.devils_dice.choices import USUAL_PRICE
from domain.devils_dice.ids import ACTION_MOVES, CRISIS_MOVES, FIGHT_MOVES, POOL_MOVES
from domain.devils_dice.state import Debt, OpenChoice, Phase, SessionState

SEQUEL_ADVICE = "She can take another case in a sequel, which keeps her sheet, the cards and the tables."
_WRONG_PHASE_DETAILS: dict[Phase, str] = {
    "prologue": "The prologue is not over. Answer its question first.",
    "play": "You cannot do that in the middle of the story. See `next` for what you can do.",
    "reckoning": "The memories have run out. Begin the ending, and say why she made the deal.",
    "escape": "Only Kassandra's escape is left to play. Roll one action move to decide it.",
    "ended": f"The game has ended. You can still add notes. {SEQUEL_ADVICE}",
}


@dataclass(frozen=True)
class PendingOption:
    """An option is one answer to an open choice."""

    id: str
    """Send this as `option` to `POST /sessions/{id}/choice` to pick it."""
    label: str
    """Show this text for the option. It includes any change to her attributes."""


@dataclass(frozen=True)
class Pending:
    """This choice or move must come before any other pool is rolled, but Heart to Heart can wait out a fight."""

    kind: Literal["choice", "move"]
    """A `choice` is settled by picking one of `options`, and a `move` by playing the one in `move`."""
    move: str
    """This is the id of the move that must be played, or of the move that opened the choice."""
    prompt: str
    """This sentence tells the player what they must do."""
    options: tuple[PendingOption, ...] = ()
    """A choice may be answered in these ways. The list is empty when a move is due."""


def find_pending(session: SessionState) -> Pending | None:
    """Returns what must happen next, if anything must. A choice comes first, then a debt, and then a crisis."""
    if session.phase != "play":
        return None
    if session.engine.choice:
        return _ask_for_choice(session, session.engine.choice)
    debt = session.engine.debt
    if debt and not DEBTS[debt.move].waits_for_crisis:
        return _ask_for_debt(session, debt)
    crises = list_due_crises(session)
    if crises:
        return crises[0]
    if debt:
        return _ask_for_debt(session, debt)
    return None


def find_prompt(session: SessionState) -> str | None:
    """Returns the sentence that tells the player what must happen next, if anything must."""
    pending = find_pending(session)
    if pending is None:
        return None
    return pending.prompt


def list_due_crises(session: SessionState) -> list[Pending]:
    """Returns the crises that are due, in the order in which she must face them."""
    if session.phase != "play":
        return []
    crises = []
    for move_id in CRISIS_MOVES.ids:
        prompt = CRISIS_TRIGGERS[move_id].explain_why_due(session)
        if prompt is not None:
            crises.append(Pending(kind="move", move=move_id, prompt=prompt))
    return crises


def list_open_rolls(session: SessionState, pending: Pending | None) -> tuple[str, ...]:
    """Returns the ids of the moves whose pools may be rolled."""
    if session.phase not in ("play", "escape"):
        return ()
    if pending is None:
        return ACTION_MOVES.ids
    if pending.kind == "choice" or pending.move not in POOL_MOVES.ids:
        return ()
    trigger = CRISIS_TRIGGERS.get(pending.move)
    if session.foe and trigger and trigger.waits_for_fight:
        return (pending.move, *FIGHT_MOVES.ids)
    return (pending.move,)


def require_open_roll(session: SessionState, move_id: str) -> None:
    """Refuses to roll a move that is not open."""
    pending = find_pending(session)
    if move_id in list_open_rolls(session, pending):
        return
    if session.phase == "play" and pending is None:
        raise RuleConflict(
            "not-due", f"{TITLES[move_id]} is a crisis move, and Kassandra is not in a crisis. Pick a move from `next`."
        )
    raise build_refusal(session)


def build_refusal(session: SessionState) -> RuleConflict:
    """Builds the refusal for a move that is not open, because something is pending or else because of the phase."""
    pending = find_pending(session)
    if pending:
        return RuleConflict(
            "pending",
            f"Something else comes first. {pending.prompt}",
            api_advice="Take one of the actions in the session's `next`.",
        )
    return build_phase_refusal(session)


def build_phase_refusal(session: SessionState) -> RuleConflict:
    """Builds the refusal for a move that has no place in this phase."""
    return RuleConflict("wrong-phase", _WRONG_PHASE_DETAILS[session.phase])


def warn_of_crisis(session: SessionState, shifts: Mapping[Attribute, int]) -> str | None:
    """Returns a warning if these changes to her attributes would bring on a crisis."""
    for attribute, shift in shifts.items():
        rating = session.kassandra[attribute]
        if attribute == "resonance":
            if rating + shift not in RESONANCE_SPAN and not session.engine.overflow:
                return "Your resonance would overflow, and bring you Face to Face with yourself."
        elif rating > 0 and rating + shift <= 0:
            if attribute != "vices" and session.has_help_with(attribute):
                return f"Your {attribute} would hit 0, and call for a Heart to Heart."
            return f"Your {attribute} would hit 0, and bring you Face to Face with yourself."
    return None


def _ask_for_choice(session: SessionState, open_choice: OpenChoice) -> Pending:
    choice = CHOICES[open_choice.kind]
    options = choice.list_options(session, open_choice, USUAL_PRICE)
    return Pending(
        kind="choice",
        move=CHOICE_OPENERS[choice.kind],
        prompt=choice.prompt,
        options=tuple(PendingOption(id=option.id, label=option.label) for option in options),
    )


def _ask_for_debt(session: SessionState, debt: Debt) -> Pending:
    prompt = DEBTS[debt.move].prompt
    if debt.contact:
        prompt = prompt.format(contact=session.kassandra.contacts[debt.contact].name)
    return Pending(kind="move", move=debt.move, prompt=prompt)
