"""Finds, replaces and removes the items of lists whose items have ids, such as characters and clocks."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import Protocol, TypeVar

from domain.core.errors import NotFound, RuleConflict


class Numbered(Protocol):
    """Anything that has an id."""

    @property
    def id(self) -> int: ...


Item = TypeVar("Item", bound=Numbered)
_get_id = attrgetter("id")


def find_by_id(items: Sequence[Item], item_id: int | None) -> Item | None:
    """Returns the item with this id, if there is one.

    Ids rise along every list, so this is a binary search, and a long roster of the fallen slows nothing.
    """
    if item_id is None:
        return None
    index = bisect_left(items, item_id, key=_get_id)
    if index < len(items) and items[index].id == item_id:
        return items[index]
    return None


def get_named_in_body(items: Sequence[Item], item_id: int, noun: str) -> Item:
    """Returns the item that a request's body names. A missing one is a conflict with the rules."""
    item = find_by_id(items, item_id)
    if item is None:
        raise RuleConflict(
            f"unknown-{noun}", f"There is no {noun} {item_id}.", api_advice=f"Use an id from the campaign's `{noun}s`."
        )
    return item


def get_item_in_path(items: Sequence[Item], item_id: int, noun: str) -> Item:
    """Returns the item that a request's path names. A missing one is not found."""
    item = find_by_id(items, item_id)
    if item is None:
        raise NotFound(
            "not-found", f"There is no {noun} {item_id}.", api_advice=f"Use an id from the campaign's `{noun}s`."
        )
    return item


def replace_by_id(items: Sequence[Item], new_item: Item) -> tuple[Item, ...]:
    """Returns the items, with this one in place of the one that has its id."""
    return tuple(new_item if item.id == new_item.id else item for item in items)


def remove_by_id(items: Sequence[Item], item_id: int | None) -> tuple[Item, ...]:
    """Returns the items without the one that has this id, if any does."""
    return tuple(item for item in items if item.id != item_id)
