"""Every play that the rules accept now, most pressing first."""

from dataclasses import replace
from functools import cache, lru_cache

from domain.core import limits
from domain.core.access import Caller
from domain.core.offers import Input, Offer, choice_input, text_input
from domain.core.rolls import OUTCOME_NAMES
from domain.devils_dice.actions import USUAL_RANK, raised
from domain.devils_dice.character import CONTACT_ROLES, MENDED_BY, Contacts
from domain.devils_dice.menu import MOVES
from domain.devils_dice.options import PRICE_CHOICES, PRICE_SPAN, USUAL_PRICE, options_of
from domain.devils_dice.pending import (
    FIGHT_MOVES,
    Pending,
    crisis_warning,
    emptied,
    may_ask,
    may_end,
    may_end_fight,
    may_open,
    may_pay,
    open_rolls,
    pending_in,
)
from domain.devils_dice.pools import pools_in, promised_contact
from domain.devils_dice.prologue import open_question, reply_told
from domain.devils_dice.questions import Question
from domain.devils_dice.state import HARM, MOST_CONTRACTS, OpenBargain, OpenChoice, PoolMove, SessionState
from domain.oracles.catalogue import YES_FROM, likelihood_told


def _words(name: str, label: str, *, required: bool = True) -> Input:
    return text_input(name, label, limits.SENTENCE, required=required)


def _by_method(move: str, method: str, label: str, *inputs: Input) -> Offer:
    rolls = method not in ("obvious", "conclusion")
    return Offer(f"{move}:{method}", f"{MOVES[move].name}: {label}", {"method": method}, inputs, rolls=rolls)


_QUESTION = _words("question", "Your question", required=False)
_TWO = (_words("likely", "The likely one"), _words("otherwise", "The other one"))
_ODDS = {odds: likelihood_told(odds).capitalize() for odds in YES_FROM}
_ASKING = (
    _by_method(
        "ask-the-devil",
        "yes-no",
        "yes or no",
        _QUESTION,
        choice_input("odds", "The odds of a yes", _ODDS, default="50-50"),
    ),
    _by_method("ask-the-devil", "pick-two", "one of two", _QUESTION, *_TWO),
    _by_method("ask-the-devil", "spark", "spark an idea", _QUESTION),
    _by_method("ask-the-devil", "conclusion", "decide for yourself", _QUESTION, _words("answer", "The answer")),
)
_PAYING = (
    _by_method("pay-the-price", "table", "roll for it"),
    _by_method("pay-the-price", "obvious", "name it", _words("outcome", "What goes wrong")),
    _by_method("pay-the-price", "pick-two", "one of two", *_TWO),
)
_END_FIGHT = Offer("end-fight", "End the fight: get away, or talk them down")
_ENDING = Offer("ending", "End the story: say why you made the deal", {}, (_words("reason", "Why you made the deal"),))
_OPENING = Offer("opening", "Roll the opening: where you meet your handler, and the job")
_TO_END_FIGHT = Input("to_end_fight", "To get out of the fight", "boolean", default=False)
_TASK = _words("task", "The task")
_RANKS = {rank: f"{rank.title()} ({harm} harm)" for rank, harm in HARM.items()}
_FOE = text_input("foe", "Who you are fighting", limits.NAME)
_NEW_FIGHT = (choice_input("rank", "How tough they are", _RANKS, default=USUAL_RANK), _FOE)
_SAME_FIGHT = (choice_input("rank", "If this is a new foe, how tough", _RANKS), _FOE)


def offers_in(session: SessionState, _: Caller) -> list[Offer]:
    if question := open_question(session):
        return [_prologue(question)]
    pending, engine, pools = pending_in(session), session.engine, pools_in(session)
    rolls = [_roll(session, move, pools[move]) for move in _rolls_in_order(session, pending)]
    paying = _PAYING if may_pay(session, pending) else ()
    bargain = [_bargain(session, engine.bargain)] if engine.bargain else []
    asking = _ASKING if may_ask(session) else ()
    leaving = [_END_FIGHT] if may_end_fight(session) else []
    ending = [_ENDING] if may_end(session, pending) else []
    if pending:
        choosing = _choosing(session, engine.choice) if engine.choice else ()
        return [*choosing, *paying, *rolls, *bargain, *leaving, *asking]
    if session.phase == "reckoning":
        return [*ending, *asking]
    if may_open(session, pending):
        rolls.insert(1, _OPENING)
    return [*rolls, *leaving, *bargain, *asking, *paying, *ending]


def _prologue(question: Question) -> Offer:
    replies = {reply.min: reply_told(question, reply) for reply in question.options}
    return Offer("prologue", "Roll to remember", {}, (choice_input("die", "Or pick the answer", replies),))


def _rolls_in_order(session: SessionState, pending: Pending | None) -> list[PoolMove]:
    moves = open_rolls(session, pending)
    leading: list[PoolMove] = []
    if pending is None and session.phase == "play":
        leading += [] if session.contracts else ["sign-a-contract"]
        leading += [session.bonus.only_for] if session.bonus and session.bonus.only_for else []
        leading += FIGHT_MOVES if session.foe else []
    if session.phase == "escape":
        leading += ["face-danger", "get-bloody", "change-the-scene", "compel"]
    full = len(session.contracts) >= MOST_CONTRACTS
    return [move for move in dict.fromkeys([*leading, *moves]) if not (full and move == "sign-a-contract")]


def _roll(session: SessionState, move: PoolMove, pool: int) -> Offer:
    if promised := promised_contact(session.engine.debt, move):
        return Offer(move, MOVES[move].name, {"contact": promised}, (_TASK,), pool)
    inputs = _inputs(session, move)
    return Offer(move, MOVES[move].name, {}, inputs, pool) if inputs else _bare_roll(move, pool)


@cache
def _bare_roll(move: PoolMove, pool: int) -> Offer:
    return Offer(move, MOVES[move].name, pool=pool)


def _inputs(session: SessionState, move: PoolMove) -> tuple[Input, ...]:
    match move:
        case "sign-a-contract":
            return _contract_inputs(session)
        case "compel" | "face-danger" if session.foe and session.phase == "play":
            return (_TO_END_FIGHT,)
        case "gather-information":
            return _contact_input(session.kassandra.contacts)
        case "get-bloody":
            return _SAME_FIGHT if session.foe else _NEW_FIGHT
        case "heart-to-heart":
            contacts = session.kassandra.contacts
            empty = {each: f"{each.title()}: {contacts[MENDED_BY[each]].name}" for each in emptied(session)}
            return (choice_input("attribute", "What needs mending", empty, default=next(iter(empty))),)
    return ()


def _contract_inputs(session: SessionState) -> tuple[Input, ...]:
    contacts = _contact_input(session.kassandra.contacts)
    if session.opening is None or session.contracts:
        return _TASK, *contacts
    handler = None if session.kassandra.contacts.handler.lost else "handler"
    return replace(_TASK, default=session.opening.job), *(replace(each, default=handler) for each in contacts)


@lru_cache(maxsize=256)
def _contact_input(contacts: Contacts) -> tuple[Input, ...]:
    loyal = {role: f"{contacts[role].name} ({role})" for role in CONTACT_ROLES if not contacts[role].lost}
    return (choice_input("contact", "With a contact, for +1 die", loyal),) if loyal else ()


def _choosing(session: SessionState, choice: OpenChoice) -> list[Offer]:
    return [
        Offer(
            f"choice:{option.id}",
            option.label,
            {"option": option.id, "for_seq": choice.seq},
            (_amount(session, choice, option.id),) if choice.kind in PRICE_CHOICES and option.shifts else (),
            warning=crisis_warning(session, option.shifts),
        )
        for option in options_of(session, choice)
    ]


def _amount(session: SessionState, choice: OpenChoice, option: str) -> Input:
    def warning(amount: int) -> str | None:
        return crisis_warning(
            session, next(each.shifts for each in options_of(session, choice, amount) if each.id == option)
        )

    amounts = {amount: str(amount) for amount in PRICE_SPAN}
    return choice_input("amount", "By how much", amounts, default=USUAL_PRICE, warning=warning)


def _bargain(session: SessionState, bargain: OpenBargain) -> Offer:
    better = raised(bargain.roll.outcome)
    gain = "a critical, for the story only" if better == "critical" else f"a {OUTCOME_NAMES[better]}"
    label, warning = f"Devil's Bargain: make it {gain} (+1 Resonance)", crisis_warning(session, {"resonance": 1})
    return Offer("devils-bargain", label, {"for_seq": bargain.seq}, warning=warning)
