"""How two states differ: told as `changes`, and kept in reverse for undo."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from domain.core.log import Change

Path = tuple[str | int, ...]
Step = tuple[Literal["set", "insert", "remove"], Sequence[str | int], Any]

_PRIVATE = "engine"
_NEVER_REWOUND = (_PRIVATE, "last_ids")


class Difference(NamedTuple):
    how: Literal["changed", "added", "removed"]
    path: Path
    before: Any
    after: Any
    item: int | None = None


def as_plain(value: Any) -> Any:
    """The value as JSON would hold it."""
    if isinstance(value, tuple):
        return [as_plain(item) for item in value]
    fields = _fields(value)
    return value if fields is None else {name: as_plain(item) for name, item in fields.items()}


def differences(before: Any, after: Any, path: Path = ()) -> Iterator[Difference]:
    if before is after:
        return
    if isinstance(before, tuple) and isinstance(after, tuple):
        yield from _list_differences(before, after, path)
        return
    old, new = _fields(before), _fields(after)
    # Nobody reads the changes to private state, so its parts are swapped whole.
    whole = len(path) == 2 and path[0] == _PRIVATE
    if old is not None and new is not None and not whole and old.keys() == new.keys():
        for name, value in old.items():
            if value is not new[name]:
                yield from differences(value, new[name], (*path, name))
    elif before != after:
        yield Difference("changed", path, before, after)


def changes_in(found: Sequence[Difference]) -> tuple[Change, ...]:
    return tuple(
        Change(
            "/" + "/".join(str(step).replace("~", "~0").replace("/", "~1") for step in each.path),
            each.before,
            each.after,
            each.item,
        )
        for each in found
        if each.path[0] != _PRIVATE
    )


def reverse_patch(found: Sequence[Difference]) -> list[Step]:
    return [_reversed(each) for each in reversed(found) if each.path[:2] != _NEVER_REWOUND]


def patched(state: Any, patch: Sequence[Step]) -> Any:
    """The state, as plain data, with a patch applied that has been through JSON."""
    document = as_plain(state)
    for action, (*parents, last), value in patch:
        holder = document
        for parent in parents:
            holder = holder[parent]
        if action == "set":
            holder[last] = value
        elif action == "insert":
            holder.insert(last, value)
        else:
            del holder[last]
    return document


def _fields(value: Any) -> dict[str, Any] | None:
    """A dict's or a dataclass's. The other things in a state (text, numbers, tuples) have no `__dict__`."""
    return value if isinstance(value, dict) else getattr(value, "__dict__", None)


def _list_differences(before: Sequence[Any], after: Sequence[Any], path: Path) -> Iterator[Difference]:
    """Items are matched by id where they have one, and by place otherwise. Ids only ever rise along a list."""
    old = {getattr(item, "id", place): item for place, item in enumerate(before)}
    new = {getattr(item, "id", place): item for place, item in enumerate(after)}
    for place, (key, item) in reversed(list(enumerate(old.items()))):
        if key not in new:
            yield Difference("removed", (*path, place), item, None, getattr(item, "id", None))
    for place, (key, item) in enumerate(new.items()):
        if key not in old:
            yield Difference("added", (*path, place), None, item, getattr(item, "id", None))
        elif old[key] is not item:
            within = differences(old[key], item, (*path, place))
            yield from (each._replace(item=getattr(item, "id", None)) for each in within)


def _reversed(difference: Difference) -> Step:
    if difference.how == "added":
        return "remove", difference.path, None
    return "set" if difference.how == "changed" else "insert", difference.path, difference.before
