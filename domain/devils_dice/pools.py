"""Works out how many dice a move gets, and why. The rolls, the odds, `next` and the menu all use these pools."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from domain.core.chance.rolls import Source
from domain.core.play.moves import DeclarationError
from domain.core.text.wording import format_list
from domain.devils_dice.catalogue import TITLES
from domain.devils_dice.character import ATTRIBUTES, CONDITIONS, Attribute, ContactRole
from domain.devils_dice.state import Bonus, SessionState

Span = tuple[int, int]
"""The lowest and the highest rating at which an attribute changes a pool."""


@dataclass(frozen=True)
class PoolLine:
    """A pool gains or loses dice while one of Kassandra's attributes is rated from `min` to `max`."""

    attribute: Attribute
    """The line depends on her rating in this attribute."""
    min: int
    """The line applies only if the rating is at least this."""
    max: int
    """The line applies only if the rating is at most this."""
    dice: int = 1
    """The pool gains this many dice while the line applies. It is 1 for an action, and -1 for a crisis."""


@dataclass(frozen=True, eq=False)
class MovePool:
    """This says how a move's pool of dice is worked out from Kassandra's sheet."""

    starts_at: int
    """The pool has this many dice before any line applies. It is 0 for an action, and 4 for a crisis."""
    lines: tuple[PoolLine, ...]
    """Each line that fits her sheet adds a die or takes one away."""
    contact: bool
    """If true, naming a `contact` with the move adds a die."""


def build_action_pool(*, contact: bool = False, **spans: Span) -> MovePool:
    """Builds a pool that has one die for each attribute that is within its span, such as `health=(2, 3)`."""
    return MovePool(starts_at=0, lines=_build_lines(spans, dice=1), contact=contact)


def build_crisis_pool(**spans: Span) -> MovePool:
    """Builds a pool that has four dice, less one for each attribute that is within its span."""
    return MovePool(starts_at=4, lines=_build_lines(spans, dice=-1), contact=False)


def list_pool_sources(
    session: SessionState, move_id: str, pool: MovePool, contact: ContactRole | None = None
) -> tuple[Source, ...]:
    """Returns each reason for the size of a move's pool. A contact to whom she owes the move need not be named."""
    if contact is None:
        contact = find_promised_contact(session, move_id)
    kassandra = session.kassandra
    ratings = (kassandra.health, kassandra.soul, kassandra.gear, kassandra.vices, kassandra.resonance)
    return _build_sources(move_id, pool, ratings, session.bonus, contact)


def find_promised_contact(session: SessionState, move_id: str) -> ContactRole | None:
    """Returns the contact to whom she owes this move, if she owes it to anyone."""
    debt = session.engine.debt
    if debt and debt.move == move_id:
        return debt.contact
    return None


def _build_lines(spans: Mapping[str, Span], dice: int) -> tuple[PoolLine, ...]:
    for name in spans:
        if name not in ATTRIBUTES:
            raise DeclarationError(f"A pool cannot count `{name}`. Use {format_list(ATTRIBUTES, 'or')}.")
    lines = []
    for attribute in ATTRIBUTES:
        if attribute in spans:
            lowest, highest = spans[attribute]
            if lowest > highest:
                raise DeclarationError(f"A pool can never count `{attribute}`. Give its lowest rating first.")
            lines.append(PoolLine(attribute=attribute, min=lowest, max=highest, dice=dice))
    return tuple(lines)


@lru_cache(maxsize=16384)
def _build_sources(
    move_id: str, pool: MovePool, ratings: tuple[int, ...], bonus: Bonus | None, contact: ContactRole | None
) -> tuple[Source, ...]:
    """Builds a pool's sources from her ratings, which are in the order of `ATTRIBUTES`.

    It is cached, because `next` needs every move's pool after every command, and there are few different sheets.
    """
    rating_by_attribute = dict(zip(ATTRIBUTES, ratings, strict=True))
    sources = []
    if pool.starts_at:
        sources.append(Source(reason="crisis", dice=pool.starts_at))
    for line in pool.lines:
        rating = rating_by_attribute[line.attribute]
        if line.min <= rating <= line.max:
            reason = CONDITIONS[line.attribute][rating]
            if reason is None:
                reason = f"{line.attribute} at 0"
            sources.append(Source(reason=reason, dice=line.dice))
    if contact:
        sources.append(Source(reason=f"contact: {contact}", dice=1))
    if bonus and bonus.only_for in (None, move_id):
        sources.append(Source(reason=f"bonus from {TITLES[bonus.source]}", dice=1))
    return tuple(sources)
