"""The moves menu, the prologue and a session's odds, as data."""

from dataclasses import dataclass
from typing import Literal

from domain.core.odds import Odds, odds_of
from domain.core.rolls import Outcome, Source, pool_of
from domain.core.wording import capitalised
from domain.devils_dice.actions import EFFECTS, Effect
from domain.devils_dice.character import CONDITIONS, MEANINGS, Attribute, ContactRole
from domain.devils_dice.menu import FOES, GUIDANCE, MOVES
from domain.devils_dice.pending import ACTION_MOVES, crises_due
from domain.devils_dice.pools import POOL_LINES, STARTING_DICE, TAKES_A_CONTACT, PoolLine, sources_for
from domain.devils_dice.questions import Question
from domain.devils_dice.state import HARM, PoolMove, Rank, SessionState
from schemas.devils_dice.session import SESSIONS


@dataclass
class MovePool:
    """How a move's pool is built."""

    starts_at: int
    lines: tuple[PoolLine, ...]
    contact: bool
    """Whether naming a contact adds a die."""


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
    pools: dict[str, MovePool] = {
        move: MovePool(STARTING_DICE.get(move, 0), lines, move in TAKES_A_CONTACT) for move, lines in POOL_LINES.items()
    }
    ranks = tuple(RankOfFoe(rank, harm, FOES[rank]) for rank, harm in HARM.items())
    return {
        slug: MenuMove(
            slug,
            move.name,
            move.kind,
            move.trigger,
            SESSIONS.play_of[slug].operation,
            pools.get(slug),
            _outcomes(slug),
            GUIDANCE.get(slug),
            ranks if slug == "get-bloody" else (),
        )
        for slug, move in MOVES.items()
    }


def attributes() -> AttributeList:
    return AttributeList(
        [AttributeScale(name, MEANINGS[name], len(each) - 1, each) for name, each in CONDITIONS.items()]
    )


def odds_in(session: SessionState, contact: ContactRole | None = None) -> OddsList:
    moves: list[PoolMove] = [*ACTION_MOVES, *crises_due(session)] if session.character else []
    helps = contact and session.character and not session.character.contacts[contact].lost
    pools = {move: sources_for(session, move, contact if helps and move in TAKES_A_CONTACT else None) for move in moves}
    return OddsList([MoveOdds(move, pool_of(each), each, odds_of(pool_of(each))) for move, each in pools.items()])


def _outcomes(slug: str) -> list[MoveOutcome]:
    effects = next((effects for move, effects in EFFECTS.items() if move == slug), {})
    told = [(outcome, text, effects.get(outcome, Effect())) for outcome, text in MOVES[slug].meanings.items()]
    return [MoveOutcome(outcome, capitalised(text), effect.bonus, effect.owes) for outcome, text, effect in told]
