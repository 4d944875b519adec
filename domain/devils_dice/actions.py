"""The eight action moves, and the Devil's Bargain that improves them."""

from dataclasses import dataclass, replace

from domain.core.copies import changed
from domain.core.errors import Refused, game_full
from domain.core.game import Result, Turn, require_meant
from domain.core.log import Telling
from domain.core.rolls import OUTCOME_NAMES, OUTCOMES, Outcome
from domain.core.wording import clip, sentences, stopped
from domain.devils_dice.character import ContactRole, ratings_told
from domain.devils_dice.ending import escape
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.envisioning import question_after
from domain.devils_dice.menu import MOVES
from domain.devils_dice.pending import prompt_after, refusal, require_open
from domain.devils_dice.pools import promised_contact
from domain.devils_dice.rolling import beats_of, report_roll, retold, roll_move, twist_of
from domain.devils_dice.state import (
    HARM,
    MOST_CONTRACTS,
    ActionMove,
    Bonus,
    ChoiceKind,
    Contract,
    Debt,
    Foe,
    OpenBargain,
    OpenChoice,
    OwedMove,
    Rank,
    SessionIds,
    SessionState,
)

USUAL_RANK: Rank = "dangerous"
_AWAY = "The fight is over."


@dataclass(frozen=True)
class Effect:
    bonus: bool = False
    only_for: ActionMove | None = None
    choice: ChoiceKind | None = None
    owes: OwedMove | None = None
    ends_fight: bool = False


def _effects(success: Effect, mixed: Effect, failure: Effect) -> dict[Outcome, Effect]:
    return {"critical": success, "success": success, "mixed": mixed, "failure": failure}


_NOTHING, _BONUS, _PRICE = Effect(), Effect(bonus=True), Effect(owes="pay-the-price")
_LOOSENED_TONGUE = Effect(bonus=True, only_for="gather-information")
_NARROW_WINDOW = Effect(bonus=True, only_for="change-the-scene", owes="change-the-scene")
EFFECTS: dict[ActionMove, dict[Outcome, Effect]] = {
    "face-danger": _effects(_NOTHING, Effect(choice="danger"), _PRICE),
    "stake-out": _effects(_BONUS, _NARROW_WINDOW, _PRICE),
    "change-the-scene": _effects(_NOTHING, Effect(choice="scene"), _PRICE),
    "gather-information": _effects(_BONUS, _NOTHING, _PRICE),
    "compel": _effects(_LOOSENED_TONGUE, _LOOSENED_TONGUE, _PRICE),
    "get-bloody": _effects(Effect(ends_fight=True), Effect(choice="blows"), _PRICE),
    "reflect": _effects(_BONUS, _BONUS, _PRICE),
    "sign-a-contract": _effects(_BONUS, _NOTHING, _NOTHING),
}


def take_action(
    session: SessionState, turn: Turn, move: ActionMove, contact: ContactRole | None = None, to_end_fight: bool = False
) -> Result[SessionState]:
    require_open(session, move)
    _require_contact(session, contact)
    subject = f" with {session.kassandra.contacts[contact].name}" if contact else ""
    result = _resolve(session, turn, move, subject, contact, to_end_fight and bool(session.foe))
    if session.foe and session.phase == "play" and move in ("stake-out", "reflect"):
        advice = f"{MOVES[move].name} takes time and a quiet corner, so the fight is taken as over."
        return replace(result, report=replace(result.report, advice=advice))
    return result


def get_bloody(session: SessionState, turn: Turn, rank: Rank | None, name: str | None) -> Result[SessionState]:
    require_open(session, "get-bloody")
    if session.foe and rank is None:
        foe = replace(session.foe, name=name or session.foe.name)
    else:
        foe = Foe(name, rank or USUAL_RANK, HARM[rank or USUAL_RANK])
    result = _resolve(replace(session, foe=foe), turn, "get-bloody", f" with {foe.name}" if foe.name else "")
    return replace(result, understood={"rank": foe.rank})


def sign_contract(session: SessionState, turn: Turn, task: str, contact: ContactRole | None) -> Result[SessionState]:
    require_open(session, "sign-a-contract")
    if len(session.contracts) >= MOST_CONTRACTS:
        raise game_full(f"she has signed {MOST_CONTRACTS} contracts")
    promised = promised_contact(session.engine.debt, "sign-a-contract")
    if promised is None:
        _require_contact(session, contact)
    elif contact not in (None, promised):
        raise Refused("pending", f"This contract is owed to her {promised}. Name that contact, or none.")
    contract = Contract(session.engine.last_ids.contract + 1, task, promised or contact, "open")
    session = replace(session, contracts=(*session.contracts, contract)).noting(last_ids=SessionIds(contract.id))
    subject = f" with {session.kassandra.contacts[contract.contact].name}" if contract.contact else ""
    result = _resolve(session, turn, "sign-a-contract", subject, contract.contact)
    report = replace(
        result.report,
        summary=f"{result.report.summary} The job: {stopped(clip(task, 250))}",
        brief=f"{result.report.brief} The job: {stopped(task)}",
        created_id=contract.id,
    )
    report = retold(report, said=f"The job: {stopped(task)}")
    return Result(result.state, report, {"contact": contract.contact} if contract.contact else {})


def strike_bargain(session: SessionState, turn: Turn, for_seq: int | None) -> Result[SessionState]:
    bargain = session.engine.bargain
    require_meant(for_seq, bargain.seq if bargain else None)
    if session.phase != "play":
        raise refusal(session)
    if bargain is None:
        raise Refused("no-bargain", "The Devil bargains once, straight after an action roll short of a critical.")
    roll = replace(bargain.roll, outcome=raised(bargain.roll.outcome))
    after = _apply(session.resonating(1).noting(bargain=None), turn, bargain.move, roll.outcome, bargain.to_end_fight)
    move, ratings = MOVES[bargain.move], ratings_told(session.kassandra, after.kassandra)
    told = f"Devil's Bargain: he smiles, and {move.name} becomes a {OUTCOME_NAMES[roll.outcome]}"
    told = sentences(f"{told}: {move.meanings[roll.outcome]}", ratings)
    away = bargain.to_end_fight and session.foe and not after.foe
    summary = sentences(told, _AWAY if away else None, _bonus_told(after), twist_of(roll), prompt_after(after))
    telling = Telling(
        heading="Devil's Bargain",
        beats=("bargain", *beats_of(bargain.move, roll), *(["end-fight"] if away else [])),
        who=session.foe.name if session.foe and bargain.move == "get-bloody" else None,
        toll=ratings or None,
        thread=turn.seq,
    )
    envision = question_after(bargain.move, roll)
    return Result(after, SessionReport(summary=summary, brief=told, roll=roll, envision=envision, telling=telling))


def raised(outcome: Outcome) -> Outcome:
    return OUTCOMES[OUTCOMES.index(outcome) + 1]


def _require_contact(session: SessionState, role: ContactRole | None) -> None:
    if role and session.kassandra.contacts[role].lost:
        raise Refused("contact-lost", f"Her {role} is done with her. Name another contact, or none.")


def _resolve(
    session: SessionState,
    turn: Turn,
    move: ActionMove,
    subject: str,
    contact: ContactRole | None = None,
    to_end_fight: bool = False,
) -> Result[SessionState]:
    session, roll = roll_move(session, move, turn.dice, contact)
    if session.phase == "escape":
        return escape(session, move, roll, subject)
    bargain = None if roll.outcome == "critical" else OpenBargain(move, turn.seq, roll, to_end_fight)
    session = _apply(session, turn, move, roll.outcome, to_end_fight).noting(bargain=bargain)
    away = to_end_fight and not session.foe
    meaning = sentences(MOVES[move].meanings[roll.outcome], _AWAY if away else None)
    report = report_roll(session, move, roll, meaning, subject=subject, effects=_bonus_told(session), thread=turn.seq)
    if away and report.telling:
        report = retold(report, beats=(*report.telling.beats, "end-fight"))
    return Result(session, report)


def _apply(session: SessionState, turn: Turn, move: ActionMove, outcome: Outcome, to_end_fight: bool) -> SessionState:
    """Sets every effect, so that a better result's replace those of the first."""
    effect = EFFECTS[move][outcome]
    return changed(
        session,
        bonus=Bonus(move, effect.only_for) if effect.bonus else None,
        foe=None if effect.ends_fight or (to_end_fight and outcome != "failure") else session.foe,
    ).noting(
        choice=OpenChoice(effect.choice, turn.seq, None) if effect.choice else None,
        debt=Debt(effect.owes, None) if effect.owes else None,
    )


def _bonus_told(session: SessionState) -> str | None:
    if session.bonus is None:
        return None
    only_for = session.bonus.only_for
    return f"+1 die if your next roll is {MOVES[only_for].name}." if only_for else "+1 die on your next roll."
