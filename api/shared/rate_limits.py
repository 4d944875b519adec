"""How often a caller may ask, and how much an address may send. Each process counts for itself."""

import math
import time

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from api.runtime.errors import RateLimited
from domain.core.limits import MIB

_BYTES = RateLimitItemPerHour(256 * MIB)


class RateLimits:
    def __init__(self, requests_a_minute: int) -> None:
        """0 turns both limits off."""
        self._requests = RateLimitItemPerMinute(requests_a_minute) if requests_a_minute else None
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count_request(self, who: str) -> None:
        if self._requests and not self._limiter.hit(self._requests, who):
            raise self._refusal(self._requests, who, f"{self._requests.amount} requests a minute")

    def count_bytes(self, address: str, size: int) -> None:
        """What is refused is not counted, so a smaller body may still fit."""
        if not self._requests:
            return
        if not self._limiter.test(_BYTES, address, cost=size):
            raise self._refusal(_BYTES, address, f"{_BYTES.amount // MIB} MiB an hour from one address")
        self._limiter.hit(_BYTES, address, cost=size)

    def _refusal(self, limit: RateLimitItem, who: str, told: str) -> RateLimited:
        seconds = max(1, math.ceil(self._limiter.get_window_stats(limit, who).reset_time - time.time()))
        refusal = RateLimited("rate-limited", f"That is over {told}. Wait {seconds} s.")
        refusal.seconds = seconds
        return refusal
