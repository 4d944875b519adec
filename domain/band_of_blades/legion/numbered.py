"""Lists of things that have ids: characters, clocks, setups and consequences."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Protocol, TypeVar

from domain.core import limits
from domain.core.errors import NotFound, Refused, game_full


class Numbered(Protocol):
    @property
    def id(self) -> int: ...


N = TypeVar("N", bound=Numbered)
_ID = attrgetter("id")


def find(items: Sequence[N], number: int | None) -> N | None:
    """Finds an item by halving, since ids rise along every list. So a long roll of the fallen slows nothing."""
    if number is None:
        return None
    place = bisect_left(items, number, key=_ID)
    if place < len(items) and items[place].id == number:
        return items[place]
    return None


def named_in_body(items: Sequence[N], number: int, noun: str) -> N:
    if (item := find(items, number)) is None:
        raise Refused(f"unknown-{noun}", f"There is no {noun} {number}. The campaign's `{noun}s` lists them.")
    return item


def named_in_path(items: Sequence[N], number: int, noun: str) -> N:
    if (item := find(items, number)) is None:
        raise NotFound("not-found", f"There is no {noun} {number}. The campaign's `{noun}s` lists them.")
    return item


def swapped(items: Sequence[N], changed: N) -> tuple[N, ...]:
    return tuple(changed if item.id == changed.id else item for item in items)


def without(items: Sequence[N], number: int | None) -> tuple[N, ...]:
    return tuple(item for item in items if item.id != number)


def require_room(items: Sequence[Any], nouns: str) -> None:
    if len(items) >= limits.OF_EACH:
        raise game_full(f"it has {limits.OF_EACH} {nouns}. Remove one first")
