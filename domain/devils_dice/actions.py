"""The eight action moves, and the Devil's Bargain that improves them."""

from dataclasses import dataclass, replace

from domain.copies import changed
from domain.devils_dice._envisioning import question_after
from domain.devils_dice.character import ContactRole, ratings_told
from domain.devils_dice.ending import escape
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.menu import MOVES
from domain.devils_dice.pending import prompt_after, refusal, require_open
from domain.devils_dice.pools import promised_contact
from domain.devils_dice.rolling import beats_of, report_roll, retold, roll_move, twist_of
from domain.devils_dice.story import (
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
    Story,
)
from domain.errors import Refused, game_full
from domain.game import Result, Turn, require_meant
from domain.log import Telling
from domain.rolls import OUTCOME_NAMES, OUTCOMES, Outcome
from domain.wording import clip, sentences, stopped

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
    story: Story, turn: Turn, move: ActionMove, contact: ContactRole | None = None, to_end_fight: bool = False
) -> Result[Story]:
    require_open(story, move)
    _require_contact(story, contact)
    subject = f" with {story.kassandra.contacts[contact].name}" if contact else ""
    result = _resolve(story, turn, move, subject, contact, to_end_fight and bool(story.foe))
    if story.foe and story.phase == "play" and move in ("stake-out", "reflect"):
        advice = f"{MOVES[move].name} takes time and a quiet corner, so the fight is taken as over."
        return replace(result, report=replace(result.report, advice=advice))
    return result


def get_bloody(story: Story, turn: Turn, rank: Rank | None, name: str | None) -> Result[Story]:
    require_open(story, "get-bloody")
    if story.foe and rank is None:
        foe = replace(story.foe, name=name or story.foe.name)
    else:
        foe = Foe(name, rank or USUAL_RANK, HARM[rank or USUAL_RANK])
    result = _resolve(replace(story, foe=foe), turn, "get-bloody", f" with {foe.name}" if foe.name else "")
    return replace(result, understood={"rank": foe.rank})


def sign_contract(story: Story, turn: Turn, task: str, contact: ContactRole | None) -> Result[Story]:
    require_open(story, "sign-a-contract")
    if len(story.contracts) >= MOST_CONTRACTS:
        raise game_full(f"she has signed {MOST_CONTRACTS} contracts")
    promised = promised_contact(story.engine.debt, "sign-a-contract")
    if promised is None:
        _require_contact(story, contact)
    elif contact not in (None, promised):
        raise Refused("pending", f"This contract is owed to her {promised}. Name that contact, or none.")
    contract = Contract(story.engine.last_ids.contract + 1, task, promised or contact, "open")
    story = replace(story, contracts=(*story.contracts, contract)).noting(last_ids=SessionIds(contract.id))
    subject = f" with {story.kassandra.contacts[contract.contact].name}" if contract.contact else ""
    result = _resolve(story, turn, "sign-a-contract", subject, contract.contact)
    report = replace(
        result.report,
        summary=f"{result.report.summary} The job: {stopped(clip(task, 250))}",
        brief=f"{result.report.brief} The job: {stopped(task)}",
        created_id=contract.id,
    )
    report = retold(report, said=f"The job: {stopped(task)}")
    return Result(result.state, report, {"contact": contract.contact} if contract.contact else {})


def strike_bargain(story: Story, turn: Turn, for_seq: int | None) -> Result[Story]:
    bargain = story.engine.bargain
    require_meant(for_seq, bargain.seq if bargain else None)
    if story.phase != "play":
        raise refusal(story)
    if bargain is None:
        raise Refused("no-bargain", "The Devil bargains once, straight after an action roll short of a critical.")
    roll = replace(bargain.roll, outcome=raised(bargain.roll.outcome))
    after = _apply(story.resonating(1).noting(bargain=None), turn, bargain.move, roll.outcome, bargain.to_end_fight)
    move, ratings = MOVES[bargain.move], ratings_told(story.kassandra, after.kassandra)
    told = f"Devil's Bargain: he smiles, and {move.name} becomes a {OUTCOME_NAMES[roll.outcome]}"
    told = sentences(f"{told}: {move.meanings[roll.outcome]}", ratings)
    away = bargain.to_end_fight and story.foe and not after.foe
    summary = sentences(told, _AWAY if away else None, _bonus_told(after), twist_of(roll), prompt_after(after))
    telling = Telling(
        heading="Devil's Bargain",
        beats=("bargain", *beats_of(bargain.move, roll), *(["end-fight"] if away else [])),
        who=story.foe.name if story.foe and bargain.move == "get-bloody" else None,
        toll=ratings or None,
        thread=turn.seq,
    )
    envision = question_after(bargain.move, roll)
    return Result(after, SessionReport(summary=summary, brief=told, roll=roll, envision=envision, telling=telling))


def raised(outcome: Outcome) -> Outcome:
    return OUTCOMES[OUTCOMES.index(outcome) + 1]


def _require_contact(story: Story, role: ContactRole | None) -> None:
    if role and story.kassandra.contacts[role].lost:
        raise Refused("contact-lost", f"Her {role} is done with her. Name another contact, or none.")


def _resolve(
    story: Story,
    turn: Turn,
    move: ActionMove,
    subject: str,
    contact: ContactRole | None = None,
    to_end_fight: bool = False,
) -> Result[Story]:
    story, roll = roll_move(story, move, turn.dice, contact)
    if story.phase == "escape":
        return escape(story, move, roll, subject)
    bargain = None if roll.outcome == "critical" else OpenBargain(move, turn.seq, roll, to_end_fight)
    story = _apply(story, turn, move, roll.outcome, to_end_fight).noting(bargain=bargain)
    away = to_end_fight and not story.foe
    meaning = sentences(MOVES[move].meanings[roll.outcome], _AWAY if away else None)
    report = report_roll(story, move, roll, meaning, subject=subject, effects=_bonus_told(story), thread=turn.seq)
    if away and report.telling:
        report = retold(report, beats=(*report.telling.beats, "end-fight"))
    return Result(story, report)


def _apply(story: Story, turn: Turn, move: ActionMove, outcome: Outcome, to_end_fight: bool) -> Story:
    """Sets every effect, so that a better result's replace those of the first."""
    effect = EFFECTS[move][outcome]
    return changed(
        story,
        bonus=Bonus(move, effect.only_for) if effect.bonus else None,
        foe=None if effect.ends_fight or (to_end_fight and outcome != "failure") else story.foe,
    ).noting(
        choice=OpenChoice(effect.choice, turn.seq, None) if effect.choice else None,
        debt=Debt(effect.owes, None) if effect.owes else None,
    )


def _bonus_told(story: Story) -> str | None:
    if story.bonus is None:
        return None
    only_for = story.bonus.only_for
    return f"+1 die if your next roll is {MOVES[only_for].name}." if only_for else "+1 die on your next roll."
