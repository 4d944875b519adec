"""The moves menu, the prologue and a session's odds, as data."""

from dataclasses import dataclass
from typing import Literal

from domain.core.moves import moves_under
from domain.core.odds import Odds, odds_of
from domain.core.rolls import Outcome, Source, pool_of
from domain.core.wording import capitalised
from domain.devils_dice.character import CONDITIONS, MEANINGS, Attribute, ContactRole
from domain.devils_dice.menu import FOES
from domain.devils_dice.moves.actions import GetBloody
from domain.devils_dice.moves.base import SessionMove
from domain.devils_dice.moves.outcomes import ActionRoll, Effect
from domain.devils_dice.moves.rolling import PoolRoll
from domain.devils_dice.pending import ACTION_MOVES, POOL_MOVES, crises_due
from domain.devils_dice.pools import MovePool
from domain.devils_dice.questions import Question
from domain.devils_dice.state import HARM, PoolMove, Rank, SessionState


@dataclass
class MoveOutcome:
    """What one result means."""

    outcome: Outcome
    text: str
    bonus: bool
    """Whether it carries +1 die forward."""
    owes: str | None
    """The move that must follow."""


@dataclass
class RankOfFoe:
    """What a rank of foe looks like, and how hard it hits."""

    rank: Rank
    harm: int
    text: str


@dataclass
class MenuMove:
    """One move on the menu."""

    id: str
    name: str
    kind: Literal["action", "crisis", "devil"]
    trigger: str
    """When to make it."""
    operation: str
    pool: MovePool | None
    outcomes: list[MoveOutcome]
    guidance: str | None = None
    """How to tell it from the moves that are like it."""
    ranks: tuple[RankOfFoe, ...] = ()
    """For Get Bloody."""


@dataclass
class Menu:
    """The thirteen moves."""

    items: list[MenuMove]
    next_cursor: str | None = None


@dataclass
class QuestionList:
    """The prologue's eight questions, in order."""

    items: tuple[Question, ...]
    next_cursor: str | None = None


@dataclass
class AttributeScale:
    """One of Kassandra's attributes, rated from 0 to `max`."""

    id: Attribute
    description: str
    max: int
    conditions: tuple[str | None, ...]
    """The word for each rating, from 0."""


@dataclass
class AttributeList:
    """The five attributes."""

    items: list[AttributeScale]
    next_cursor: str | None = None


@dataclass
class MoveOdds:
    """A move's pool as things stand, and its chances."""

    move: PoolMove
    pool: int
    sources: list[Source]
    odds: Odds


@dataclass
class OddsList:
    """The eight action moves, and any crisis that is due. Empty during the prologue."""

    items: list[MoveOdds]
    next_cursor: str | None = None


def menu() -> dict[str, MenuMove]:
    moves = [each for each in moves_under(SessionMove).values() if each.on_the_menu]
    return {each.spec.id: _on_the_menu(each) for each in sorted(moves, key=_place_in_the_book)}


def attributes() -> AttributeList:
    return AttributeList(
        [AttributeScale(name, MEANINGS[name], len(each) - 1, each) for name, each in CONDITIONS.items()]
    )


def odds_in(session: SessionState, contact: ContactRole | None = None) -> OddsList:
    rolls, helps = moves_under(PoolRoll), contact and session.character and not session.character.contacts[contact].lost
    moves: list[PoolMove] = [*ACTION_MOVES, *crises_due(session)] if session.character else []
    pools = {
        move: rolls[move].sources_in(session, contact if helps and rolls[move].pool.contact else None) for move in moves
    }
    return OddsList([MoveOdds(move, pool_of(each), list(each), odds_of(pool_of(each))) for move, each in pools.items()])


def _place_in_the_book(move: type[SessionMove]) -> int:
    book = [*POOL_MOVES, "devils-bargain", "pay-the-price", "ask-the-devil"]
    return book.index(move.spec.id) if move.spec.id in book else len(book)


def _on_the_menu(move: type[SessionMove]) -> MenuMove:
    effects = move.effects if issubclass(move, ActionRoll) else {}
    told = [(outcome, text, effects.get(outcome, Effect())) for outcome, text in move.meanings.items()]
    return MenuMove(
        move.spec.id,
        move.spec.title,
        move.on_the_menu or "devil",
        move.description(),
        move.spec.operation,
        move.pool if issubclass(move, PoolRoll) else None,
        [MoveOutcome(outcome, capitalised(text), effect.bonus, effect.owes) for outcome, text, effect in told],
        move.guidance,
        tuple(RankOfFoe(rank, harm, FOES[rank]) for rank, harm in HARM.items() if move is GetBloody),
    )
