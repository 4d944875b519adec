"""Limits on the uploads that are in flight: their total size, and the number of imports from one caller."""

from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from fastapi import Request

from api.http.bodies import MAX_BODY_BYTES
from domain.core.errors import Unavailable
from domain.core.limits import MIB

_MAX_BYTES_IN_FLIGHT = 100 * MIB
_MAX_IMPORTS_PER_CALLER = 8


class UploadBudget:
    """Limits how much memory all the large request bodies may take together."""

    def __init__(self) -> None:
        self.free_bytes = _MAX_BYTES_IN_FLIGHT

    @contextmanager
    def reserve(self) -> Iterator["UploadReservation"]:
        """Opens an empty reservation for one upload, and gives its bytes back when the block ends."""
        reservation = UploadReservation(self)
        try:
            yield reservation
        finally:
            self.free_bytes += reservation.reserved_bytes


class UploadReservation:
    """Tracks the share of the budget that one upload has taken.

    Bytes count as they arrive, so an upload that sends nothing keeps nobody out. As many as an ordinary request may
    send are free, so a small upload is never refused.
    """

    def __init__(self, budget: UploadBudget) -> None:
        self.reserved_bytes = 0
        self._received_bytes = 0
        self._budget = budget

    def add(self, size: int) -> None:
        """Counts a part of the body that has just arrived, or refuses it with a 503 if the budget is spent."""
        self._received_bytes += size
        chargeable_bytes = max(0, self._received_bytes - MAX_BODY_BYTES)
        extra_bytes = chargeable_bytes - self.reserved_bytes
        if extra_bytes > self._budget.free_bytes:
            raise Unavailable("unavailable", "The server is reading as many files as it can. Try again shortly.")
        self.reserved_bytes += extra_bytes
        self._budget.free_bytes -= extra_bytes


def reserve_upload(request: Request) -> AbstractContextManager[UploadReservation]:
    """Opens a reservation in the application's budget. Pass its `add` to `read_body`, as `on_part`."""
    budget: UploadBudget = request.app.state.upload_budget
    return budget.reserve()


class ImportLimiter:
    """Limits how many imports one caller may have in flight."""

    def __init__(self) -> None:
        self._imports_by_caller: Counter[str] = Counter()

    @contextmanager
    def admit(self, caller_key: str) -> Iterator[None]:
        """Counts an import until the block ends, or refuses it with a 503."""
        if self._imports_by_caller[caller_key] >= _MAX_IMPORTS_PER_CALLER:
            raise Unavailable("unavailable", "The server is reading as many imports as it can. Try again shortly.")
        self._imports_by_caller[caller_key] += 1
        try:
            yield
        finally:
            self._imports_by_caller[caller_key] -= 1
            if self._imports_by_caller[caller_key] == 0:
                del self._imports_by_caller[caller_key]
