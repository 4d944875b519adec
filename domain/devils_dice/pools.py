"""How many dice a move gets, and why. The same table feeds the rolls, the odds, `next` and the menu."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from domain.core.rolls import Source, pool_of
from domain.devils_dice.character import CONDITIONS, STATS, Attribute, ContactRole
from domain.devils_dice.menu import MOVES
from domain.devils_dice.state import ActionMove, Bonus, Debt, PoolMove, SessionState


@dataclass(frozen=True)
class PoolLine:
    """Dice gained or lost while an attribute is from `min` to `max`."""

    attribute: Attribute
    min: int
    max: int
    dice: int = 1


def _lines(dice: int = 1, /, **spans: tuple[int, int]) -> tuple[PoolLine, ...]:
    attributes: Sequence[Attribute] = (*STATS, "resonance")
    return tuple(PoolLine(each, *spans[each], dice) for each in attributes if each in spans)


POOL_LINES: dict[PoolMove, tuple[PoolLine, ...]] = {
    "face-danger": _lines(health=(2, 3), soul=(3, 3), gear=(2, 3), vices=(2, 2)),
    "stake-out": _lines(soul=(3, 3), gear=(2, 3), vices=(2, 3), resonance=(1, 5)),
    "change-the-scene": _lines(health=(3, 3), soul=(2, 3), gear=(2, 3), resonance=(1, 3)),
    "gather-information": _lines(health=(2, 3), soul=(3, 3), gear=(2, 3), vices=(2, 2)),
    "compel": _lines(health=(3, 3), soul=(3, 3), vices=(1, 2), resonance=(1, 3)),
    "get-bloody": _lines(health=(2, 3), soul=(2, 3), gear=(2, 3), vices=(2, 3)),
    "reflect": _lines(health=(3, 3), soul=(3, 3), gear=(3, 3), vices=(2, 3)),
    "sign-a-contract": _lines(soul=(3, 3), gear=(2, 3), vices=(2, 2), resonance=(1, 5)),
    "heart-to-heart": _lines(-1, health=(0, 1), soul=(0, 2), gear=(3, 3), vices=(3, 3)),
    "face-to-face": _lines(-1, health=(0, 0), soul=(0, 0), gear=(0, 0), vices=(0, 0)),
}
STARTING_DICE: dict[PoolMove, int] = {"heart-to-heart": 4, "face-to-face": 4}
TAKES_A_CONTACT: tuple[ActionMove, ...] = ("gather-information", "sign-a-contract")


def sources_for(session: SessionState, move: PoolMove, contact: ContactRole | None = None) -> list[Source]:
    return _sources(move, _ratings(session), session.bonus, contact or promised_contact(session.engine.debt, move))


def pools_in(session: SessionState) -> Mapping[PoolMove, int]:
    """Every move's pool, before any contact that the player may name."""
    return _pools(_ratings(session), session.bonus, session.engine.debt)


def promised_contact(debt: Debt | None, move: PoolMove) -> ContactRole | None:
    """The contact that she owes a contract to, if this move would sign it."""
    return debt.contact if debt and debt.move == move else None


def _ratings(session: SessionState) -> tuple[int, ...]:
    her = session.kassandra
    return her.health, her.soul, her.gear, her.vices, her.resonance


@lru_cache(maxsize=8192)
def _pools(ratings: tuple[int, ...], bonus: Bonus | None, debt: Debt | None) -> Mapping[PoolMove, int]:
    """Cached, since `next` needs them all after every command, and there are few different sheets."""
    return {move: pool_of(_sources(move, ratings, bonus, promised_contact(debt, move))) for move in POOL_LINES}


def _sources(
    move: PoolMove, ratings: tuple[int, ...], bonus: Bonus | None, contact: ContactRole | None
) -> list[Source]:
    rated = dict(zip(CONDITIONS, ratings, strict=True))
    sources = [Source("crisis", STARTING_DICE[move])] if move in STARTING_DICE else []
    sources += [
        Source(CONDITIONS[line.attribute][rated[line.attribute]] or f"{line.attribute} at 0", line.dice)
        for line in POOL_LINES[move]
        if line.min <= rated[line.attribute] <= line.max
    ]
    if contact:
        sources.append(Source(f"contact: {contact}", 1))
    if bonus and bonus.only_for in (None, move):
        sources.append(Source(f"bonus from {MOVES[bonus.source].name}", 1))
    return sources
