"""The checks that both games' invariants are made of."""

from collections.abc import Iterator, Sequence

from domain.core import limits
from domain.core.errors import Fault


def holds(pointer: str, condition: bool, detail: str) -> Iterator[Fault]:
    if not condition:
        yield Fault(pointer, detail)


def within(pointer: str, value: int, span: range) -> Iterator[Fault]:
    return holds(pointer, value in span, f"must be from {span[0]} to {span[-1]}, not {value}")


def no_longer(pointer: str, text: str | None, length: int) -> Iterator[Fault]:
    return holds(pointer, len(text or "") <= length, f"must be at most {length:,} characters")


def numbered(
    pointer: str, ids: Sequence[int], last_id: int, most: int, counter: str = "engine/last_ids"
) -> Iterator[Fault]:
    yield from holds(pointer, len(ids) <= most, f"must hold at most {most}")
    yield from holds(pointer, list(ids) == sorted(set(ids)), "must be in order of id, with no id twice")
    yield from holds(
        pointer,
        0 <= last_id <= limits.LARGEST_ID // 2 and all(1 <= each <= last_id for each in ids),
        f"must have ids from 1 to the one in {counter}",
    )


def is_written(pointer: str, text: str, length: int = limits.NAME) -> Iterator[Fault]:
    yield from holds(pointer, bool(text.strip()), "must not be blank")
    yield from no_longer(pointer, text, length)
