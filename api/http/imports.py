"""Imports in flight, of which each caller may have only a few."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from domain.core.errors import Unavailable
from domain.core.limits import MIB

IMPORT_BYTES = 96 * MIB
_FROM_ONE_CALLER = 8


class Imports:
    def __init__(self) -> None:
        self._callers: Counter[str] = Counter()

    @contextmanager
    def admit(self, caller: str) -> Iterator[None]:
        if self._callers[caller] >= _FROM_ONE_CALLER:
            raise Unavailable("unavailable", "The server is reading as many imports as it can. Try again shortly.")
        self._callers[caller] += 1
        try:
            yield
        finally:
            self._callers -= Counter([caller])
