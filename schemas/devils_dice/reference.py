"""Builds the answers that describe the game: the moves menu, the prologue, the attributes and the odds."""

from dataclasses import dataclass

from domain.core.chance.odds import Odds, compute_odds
from domain.core.chance.rolls import Outcome, Source, sum_pool
from domain.core.text.wording import capitalise
from domain.devils_dice.all_moves import MOVES
from domain.devils_dice.character import CONDITIONS, MEANINGS, Attribute, ContactRole
from domain.devils_dice.ids import ACTION_MOVES, BOOK_ORDER, PoolMove, sort_ids
from domain.devils_dice.moves.actions.base import NO_EFFECT, RolledAction
from domain.devils_dice.moves.base import MenuKind, SessionMove
from domain.devils_dice.moves.rolling import PoolRoll
from domain.devils_dice.pending import list_due_crises
from domain.devils_dice.pools import MovePool
from domain.devils_dice.questions import Question
from domain.devils_dice.state import HARM_BY_RANK, Rank, SessionState


@dataclass
class MoveOutcome:
    """Gives the meaning of one outcome of a move."""

    outcome: Outcome
    text: str
    bonus: bool
    """If true, it gives an extra die on the next roll."""
    owes: str | None
    """If this is set, that move must follow."""


@dataclass
class RankOfFoe:
    """Describes one rank of foe, and the harm that it deals."""

    rank: Rank
    harm: int
    text: str


@dataclass
class MenuMove:
    """Describes one move on the menu."""

    id: str
    name: str
    kind: MenuKind
    trigger: str
    """Says when to make the move."""
    operation: str
    pool: MovePool | None
    outcomes: list[MoveOutcome]
    guidance: str | None = None
    """Says how to tell the move from those that are like it."""
    ranks: tuple[RankOfFoe, ...] = ()
    """A foe can have these ranks. Only Get Bloody lists any."""


@dataclass
class Menu:
    """Lists the moves in the order of the rulebook."""

    items: list[MenuMove]
    next_cursor: str | None = None


@dataclass
class QuestionList:
    """Lists the prologue's eight questions in order."""

    items: tuple[Question, ...]
    next_cursor: str | None = None


@dataclass
class AttributeScale:
    """Describes one of Kassandra's attributes, which is rated from 0 to `max`."""

    id: Attribute
    description: str
    max: int
    conditions: tuple[str | None, ...]
    """Gives the word for each rating, starting from 0."""


@dataclass
class AttributeList:
    """Lists the five attributes."""

    items: list[AttributeScale]
    next_cursor: str | None = None


@dataclass
class MoveOdds:
    """Gives a move's pool as the session stands, and the chance of each outcome."""

    move: PoolMove
    pool: int
    sources: list[Source]
    odds: Odds


@dataclass
class OddsList:
    """Lists the odds of each action move, and of any crisis that is due. The list is empty during the prologue."""

    items: list[MoveOdds]
    next_cursor: str | None = None


def build_menu() -> dict[str, MenuMove]:
    """Builds the moves menu, by id."""
    entries = {}
    for move_id in sort_ids(MOVES, BOOK_ORDER):
        move = MOVES[move_id]
        if move.menu_kind:
            entries[move_id] = _build_menu_entry(move, move.menu_kind)
    return entries


def describe_attributes() -> AttributeList:
    """Describes each attribute and its scale."""
    scales = [
        AttributeScale(id=attribute, description=MEANINGS[attribute], max=len(conditions) - 1, conditions=conditions)
        for attribute, conditions in CONDITIONS.items()
    ]
    return AttributeList(items=scales)


def list_odds(session: SessionState, contact: ContactRole | None = None) -> OddsList:
    """Works out the odds of each roll. A contact who is not lost counts in the moves that take one."""
    if session.character is None:
        return OddsList(items=[])
    if contact and session.character.contacts[contact].lost:
        contact = None
    move_ids = list(ACTION_MOVES.ids)
    move_ids += [crisis.move for crisis in list_due_crises(session)]
    return OddsList(items=[_build_odds(session, move_id, contact) for move_id in move_ids])


def _build_odds(session: SessionState, move_id: str, contact: ContactRole | None) -> MoveOdds:
    move = MOVES[move_id]
    assert issubclass(move, PoolRoll)
    if not move.pool.contact:
        contact = None
    sources = move.list_sources(session, contact)
    pool = sum_pool(sources)
    return MoveOdds(move=move_id, pool=pool, sources=list(sources), odds=compute_odds(pool))


def _build_menu_entry(move: type[SessionMove], kind: MenuKind) -> MenuMove:
    ranks = [RankOfFoe(rank=rank, harm=HARM_BY_RANK[rank], text=text) for rank, text in move.foe_descriptions.items()]
    pool = None
    if issubclass(move, PoolRoll):
        pool = move.pool
    return MenuMove(
        id=move.spec.id,
        name=move.spec.title,
        kind=kind,
        trigger=move.get_description(),
        operation=move.spec.operation,
        pool=pool,
        outcomes=[_build_outcome(move, outcome) for outcome in move.meanings],
        guidance=move.guidance,
        ranks=tuple(ranks),
    )


def _build_outcome(move: type[SessionMove], outcome: Outcome) -> MoveOutcome:
    effect = NO_EFFECT
    if issubclass(move, RolledAction):
        effect = move.effects[outcome]
    return MoveOutcome(outcome=outcome, text=capitalise(move.meanings[outcome]), bonus=effect.bonus, owes=effect.owes)
