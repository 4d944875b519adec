"""Checks a game's state against the limits that its fields declare, and against the game's own invariants.

`find_faults` checks a whole state. The small checks at the end are what a game's invariants are written with. Each
yields a `Fault` if its value is wrong, and nothing otherwise.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from domain.core import limits
from domain.core.errors import Fault
from domain.core.limits import Limit, split_annotation

_NO_LIMIT = Limit()


def find_faults(state: object, broken_invariants: Iterable[Fault] = ()) -> Iterator[Fault]:
    """Yields each declared limit that a state breaks, and then the game's own faults, with no fault twice.

    It walks the whole state, which may be any dataclass.
    """
    reported: set[Fault] = set()
    held_back: list[Fault] = []
    for fault, limit in _check_fields("", state, None):
        if not limit.follows_from_rule:
            reported.add(fault)
            yield fault
        elif not held_back:
            held_back.append(fault)
    for fault in broken_invariants:
        if fault not in reported:
            reported.add(fault)
            yield fault
    if not reported:
        yield from held_back


def require_limits(state_class: type, fallback: Limit | None = None) -> None:
    """Raises `TypeError`, naming the field, if any text, list or mapping in this dataclass could be of any size.

    `Rules` calls it when a game is imported, so a forgotten limit is found before a server starts.
    """
    for field, limit in _list_fields(state_class, fallback):
        where = f"{state_class.__name__}.{field.name}"
        value_type, _ = split_annotation(field.type)
        _require_bounded(where, value_type, limit, fallback)
        if field.default is not MISSING:
            for fault, _ in _check_field("", field.default, limit, fallback):
                raise TypeError(f"The default of {where} breaks its own limit: it {fault.detail}.")


@cache
def _list_fields(state_class: type, fallback: Limit | None) -> list[tuple[Field[Any], Limit]]:
    """Returns each field of a dataclass with its limit. A field that declares none gets the fallback."""
    pairs = []
    for field in fields(state_class):
        _, limit = split_annotation(field.type)
        if limit is None:
            limit = fallback
        if limit is None:
            limit = _NO_LIMIT
        pairs.append((field, limit))
    return pairs


def _require_bounded(where: str, value_type: Any, limit: Limit, fallback: Limit | None) -> None:
    """Raises `TypeError` unless the limit bounds every part of this type."""
    container = get_origin(value_type)
    parts = get_args(value_type)
    if container is Literal or value_type in (int, float, bool, type(None), Ellipsis):
        return
    if container is Annotated:
        raise TypeError(f"{where} has an `Annotated` inside its type. Put one `Annotated` round the whole type.")
    if value_type is str:
        if limit.length is None:
            raise TypeError(f"{where} holds text of any length: add `Limit(length=...)` to its annotation.")
        return
    if isinstance(value_type, type) and is_dataclass(value_type):
        require_limits(value_type, _choose_fallback(limit, fallback))
        return
    if not parts:
        raise TypeError(f"{where} cannot be checked. Use numbers, text, literals, tuples, dicts and dataclasses.")
    if container is dict and limit.keys is not None:
        parts = parts[1:]
    elif isinstance(container, type) and issubclass(container, Iterable):
        _require_count(where, parts[0], limit)
    for part in parts:
        _require_bounded(where, part, limit, fallback)


def _require_count(where: str, item_type: Any, limit: Limit) -> None:
    """Raises `TypeError` unless a list or a mapping has a `count`, or has only a few values and holds each once."""
    has_few_values = limit.span is not None or get_origin(item_type) is Literal
    if limit.count is None and not (limit.distinct and has_few_values):
        raise TypeError(f"{where} holds any number of items: add `Limit(count=...)` to its annotation.")


def _choose_fallback(limit: Limit, fallback: Limit | None) -> Limit | None:
    """Returns the limit for those fields inside a field that declare none."""
    if limit.inside is not None:
        return limit.inside
    return fallback


def _check_fields(pointer: str, value: object, fallback: Limit | None) -> Iterator[tuple[Fault, Limit]]:
    """Yields each fault in a dataclass, with the limit that it breaks."""
    state_class: type = type(value)
    for field, limit in _list_fields(state_class, fallback):
        yield from _check_field(f"{pointer}/{field.name}", getattr(value, field.name), limit, fallback)


def _check_field(pointer: str, value: object, limit: Limit, fallback: Limit | None) -> Iterator[tuple[Fault, Limit]]:
    """Yields each fault in one field, or only the limit's own message if it has one."""
    for fault, broken_limit in _check_value(pointer, value, limit, _choose_fallback(limit, fallback)):
        if limit.message is not None:
            yield Fault(pointer, limit.message), limit
            return
        yield fault, broken_limit


def _check_value(pointer: str, value: object, limit: Limit, fallback: Limit | None) -> Iterator[tuple[Fault, Limit]]:
    """Yields each fault in a value, and then each fault in the values that it holds."""
    for fault in _check_own_limit(pointer, value, limit):
        yield fault, limit
    if isinstance(value, tuple | list):
        for index, item in enumerate(value):
            yield from _check_value(f"{pointer}/{index}", item, limit, fallback)
    elif isinstance(value, Mapping):
        # The pointer stops at the mapping, because a key may itself be far too long to show.
        for key, item in value.items():
            yield from _check_value(pointer, item, limit, fallback)
            if isinstance(key, str):
                yield from _check_value(pointer, key, limit, fallback)
    elif is_dataclass(value):
        yield from _check_fields(pointer, value, fallback)


def _check_own_limit(pointer: str, value: object, limit: Limit) -> Iterator[Fault]:
    """Yields each fault in a value itself, without looking inside its items."""
    if isinstance(value, int) and limit.span is not None:
        yield from check_range(pointer, value, limit.span)
    if isinstance(value, str):
        if not limit.blank and not value.strip():
            yield Fault(pointer, "must not be blank")
        if limit.length is not None:
            yield from check_length(pointer, value, limit.length)
    if isinstance(value, tuple | list | Mapping):
        if limit.count is not None:
            yield from _check_count(pointer, len(value), limit.count)
        if limit.distinct and len(set(value)) < len(value):
            yield Fault(pointer, "repeats one")
    if isinstance(value, Mapping) and limit.keys is not None:
        yield from check_that(pointer, set(value) <= set(limit.keys), "has a key that is not known")


def _check_count(pointer: str, count: int, allowed: range) -> Iterator[Fault]:
    if count < allowed[0]:
        yield Fault(pointer, f"must hold at least {allowed[0]}")
    if count > allowed[-1]:
        yield Fault(pointer, f"must hold at most {allowed[-1]}")


def check_that(pointer: str, condition: bool, detail: str) -> Iterator[Fault]:
    """Checks that a condition is true."""
    if not condition:
        yield Fault(pointer, detail)


def check_range(pointer: str, value: int, span: range) -> Iterator[Fault]:
    """Checks that a number is in a range."""
    if value not in span:
        yield Fault(pointer, f"must be from {span[0]} to {span[-1]}, not {value}")


def check_length(pointer: str, text: str | None, length: int) -> Iterator[Fault]:
    """Checks that a text, if there is one, has at most this many characters."""
    if text is not None and len(text) > length:
        yield Fault(pointer, f"must be at most {length:,} characters")


def check_written(pointer: str, text: str, length: int = limits.NAME) -> Iterator[Fault]:
    """Checks that a text is neither blank nor too long."""
    yield from check_that(pointer, bool(text.strip()), "must not be blank")
    yield from check_length(pointer, text, length)


def check_ids(
    pointer: str, ids: Sequence[int], last_id: int, most: int | None = None, counter: str = "engine/last_ids"
) -> Iterator[Fault]:
    """Checks that ids rise along a list, and that none is past the last one that the counter gave out.

    Give `most` only for a list that is not a field of the state, and so declares no limit of its own.
    """
    if most is not None:
        yield from _check_count(pointer, len(ids), limits.up_to(most))
    yield from check_that(pointer, list(ids) == sorted(set(ids)), "must be in order of id, with no id twice")
    is_counter_sound = 0 <= last_id <= limits.LARGEST_ID // 2
    were_given_out = all(1 <= number <= last_id for number in ids)
    yield from check_that(pointer, is_counter_sound and were_given_out, f"must have ids from 1 to the one in {counter}")
