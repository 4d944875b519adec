"""How many dice a move gets, and why. The same lines feed the rolls, the odds, `next` and the menu."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from domain.core.rolls import Source
from domain.devils_dice.character import CONDITIONS, Attribute, ContactRole
from domain.devils_dice.menu import name_of
from domain.devils_dice.state import Bonus, Debt, PoolMove, SessionState


@dataclass(frozen=True)
class PoolLine:
    """Dice gained or lost while an attribute is from `min` to `max`."""

    attribute: Attribute
    min: int
    max: int
    dice: int = 1


@dataclass(frozen=True, eq=False)
class MovePool:
    """How a move's pool is built."""

    starts_at: int
    lines: tuple[PoolLine, ...]
    contact: bool
    """Whether naming a contact adds a die."""


def action_pool(*, contact: bool = False, **spans: tuple[int, int]) -> MovePool:
    """A die for each attribute that is within its span."""
    return MovePool(0, _lines(1, spans), contact)


def crisis_pool(**spans: tuple[int, int]) -> MovePool:
    """Four dice, less one for each attribute that is within its span."""
    return MovePool(4, _lines(-1, spans), False)


def sources_for(
    session: SessionState, move: PoolMove, pool: MovePool, contact: ContactRole | None = None
) -> tuple[Source, ...]:
    her = session.kassandra
    ratings = her.health, her.soul, her.gear, her.vices, her.resonance
    return _sources(move, pool, ratings, session.bonus, contact or promised_contact(session.engine.debt, move))


def promised_contact(debt: Debt | None, move: PoolMove) -> ContactRole | None:
    """The contact that she owes a contract to, if this move would sign it."""
    return debt.contact if debt and debt.move == move else None


def _lines(dice: int, spans: Mapping[str, tuple[int, int]]) -> tuple[PoolLine, ...]:
    return tuple(PoolLine(each, *spans[each], dice) for each in CONDITIONS if each in spans)


@lru_cache(maxsize=16384)
def _sources(
    move: PoolMove, pool: MovePool, ratings: tuple[int, ...], bonus: Bonus | None, contact: ContactRole | None
) -> tuple[Source, ...]:
    """Cached, since `next` needs every move's after every command, and there are few different sheets."""
    rated = dict(zip(CONDITIONS, ratings, strict=True))
    sources = [Source("crisis", pool.starts_at)] if pool.starts_at else []
    sources += [
        Source(CONDITIONS[line.attribute][rated[line.attribute]] or f"{line.attribute} at 0", line.dice)
        for line in pool.lines
        if line.min <= rated[line.attribute] <= line.max
    ]
    if contact:
        sources.append(Source(f"contact: {contact}", 1))
    if bonus and bonus.only_for in (None, move):
        sources.append(Source(f"bonus from {name_of(bonus.source)}", 1))
    return tuple(sources)
