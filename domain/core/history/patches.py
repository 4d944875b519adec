"""Finds how two states of a game differ.

The differences are used twice: as the `changes` that a log entry shows, and as the reverse patch that undo applies.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from domain.core.history.log import Change

ValuePath = tuple[str | int, ...]
"""The field names, keys and list positions that lead to one part of a nested value."""

Step = tuple[Literal["set", "insert", "remove"], Sequence[str | int], Any]
"""One step of a patch: an action, a path and a value. It is a plain tuple, since it is stored as a JSON array."""

PRIVATE_FIELD = "engine"
"""The field of a state that the rules keep to themselves. It is in no view and in no `changes`."""

# Undo leaves the id counters alone, so that no id is ever used twice.
_ID_COUNTERS = (PRIVATE_FIELD, "last_ids")


class Difference(NamedTuple):
    """Records one value that was changed, or one item that was added to a list or removed from it."""

    kind: Literal["changed", "added", "removed"]
    path: ValuePath
    before: object
    after: object
    item_id: int | None = None
    """The id of the list item that the difference is in, if that item has one."""


def convert_to_plain_data(value: object) -> Any:
    """Converts dataclasses to dicts and tuples to lists, at every depth, as JSON would hold them."""
    if isinstance(value, tuple):
        return [convert_to_plain_data(item) for item in value]
    fields = _get_fields(value)
    if fields is None:
        return value
    return {name: convert_to_plain_data(part) for name, part in fields.items()}


def find_differences(before: object, after: object, path: ValuePath = ()) -> Iterator[Difference]:
    """Yields each difference between two states, or between the parts of them that are at `path`."""
    if before is after:
        return
    if isinstance(before, tuple) and isinstance(after, tuple):
        yield from _compare_lists(before, after, path)
        return

    old_fields = _get_fields(before)
    new_fields = _get_fields(after)
    # Nobody reads the changes to the private state, so each of its parts is replaced whole.
    is_private_part = len(path) == 2 and path[0] == PRIVATE_FIELD
    if old_fields is None or new_fields is None or is_private_part or old_fields.keys() != new_fields.keys():
        if before != after:
            yield Difference(kind="changed", path=path, before=before, after=after)
        return

    for name, old_value in old_fields.items():
        new_value = new_fields[name]
        if old_value is not new_value:
            yield from find_differences(old_value, new_value, (*path, name))


def list_changes(state_differences: Sequence[Difference]) -> tuple[Change, ...]:
    """Converts differences to the `changes` of a log entry, leaving out those in the private state."""
    changes = []
    for difference in state_differences:
        if difference.path[0] == PRIVATE_FIELD:
            continue
        pointer = _format_pointer(difference.path)
        changes.append(Change(field=pointer, before=difference.before, after=difference.after, item=difference.item_id))
    return tuple(changes)


def reverse_patch(state_differences: Sequence[Difference]) -> list[Step]:
    """Builds the patch that takes these differences back, starting with the last."""
    patch = []
    for difference in reversed(state_differences):
        if difference.path[:2] != _ID_COUNTERS:
            patch.append(_build_reverse_step(difference))
    return patch


def apply_patch(state: object, patch: Sequence[Step]) -> Any:
    """Applies a patch to a state. The patch has been through JSON, so the result is plain data too."""
    document = convert_to_plain_data(state)
    for action, path, value in patch:
        container = document
        for key in path[:-1]:
            container = container[key]

        last_key = path[-1]
        if action == "set":
            container[last_key] = value
        elif action == "insert":
            container.insert(last_key, value)
        else:
            del container[last_key]
    return document


def _get_fields(value: object) -> dict[str, object] | None:
    """Returns the items of a dict or the fields of a dataclass, and None for anything else.

    The other things in a state (texts, numbers and tuples) have no `__dict__`. Every move comes through here, and
    this is much quicker than `dataclasses.fields`.
    """
    if isinstance(value, dict):
        return value
    return getattr(value, "__dict__", None)


def _get_id(item: object) -> int | None:
    """Returns the id of a list's item, or None if it has none. The item may be of any class that a game defines."""
    return getattr(item, "id", None)


def _index_items(items: Sequence[object]) -> dict[int, object]:
    """Keys a list's items by id where they have one, and by position otherwise."""
    items_by_key = {}
    for position, item in enumerate(items):
        key = _get_id(item)
        if key is None:
            key = position
        items_by_key[key] = item
    return items_by_key


def _compare_lists(before: Sequence[object], after: Sequence[object], path: ValuePath) -> Iterator[Difference]:
    """Yields the items that were removed, and then those that were added or changed.

    Ids only ever rise along a list, so items never swap places.
    """
    old_items = _index_items(before)
    new_items = _index_items(after)

    # Removals come last first, so that none of them shifts the position of the next.
    old_keys = list(old_items)
    for position in reversed(range(len(old_keys))):
        key = old_keys[position]
        if key not in new_items:
            item = old_items[key]
            yield Difference(kind="removed", path=(*path, position), before=item, after=None, item_id=_get_id(item))

    for position, (key, item) in enumerate(new_items.items()):
        if key not in old_items:
            yield Difference(kind="added", path=(*path, position), before=None, after=item, item_id=_get_id(item))
        elif old_items[key] is not item:
            for difference in find_differences(old_items[key], item, (*path, position)):
                yield difference._replace(item_id=_get_id(item))


def _format_pointer(path: ValuePath) -> str:
    """Writes a path as a JSON Pointer (RFC 6901)."""
    escaped_keys = [str(key).replace("~", "~0").replace("/", "~1") for key in path]
    return "/" + "/".join(escaped_keys)


def _build_reverse_step(difference: Difference) -> Step:
    if difference.kind == "added":
        return ("remove", difference.path, None)
    if difference.kind == "removed":
        return ("insert", difference.path, difference.before)
    return ("set", difference.path, difference.before)
