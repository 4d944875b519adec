"""Limits how often a caller may ask, and how much an address may send. Each process counts for itself."""

import math
import time

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from api.runtime.errors import RateLimited
from domain.core.limits import MIB
from domain.core.text.wording import format_count

_BYTE_LIMIT = RateLimitItemPerHour(256 * MIB)


class RateLimits:
    """Counts requests by the minute and bytes by the hour. A `requests_a_minute` of 0 turns both limits off."""

    def __init__(self, requests_a_minute: int) -> None:
        self._request_limit: RateLimitItem | None = None
        if requests_a_minute:
            self._request_limit = RateLimitItemPerMinute(requests_a_minute)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count_request(self, client: str) -> None:
        """Counts one request, and refuses it if it is over the limit. `client` is a token's digest or an address."""
        limit = self._request_limit
        if limit is None:
            return
        if not self._limiter.hit(limit, client):
            raise self._make_refusal(limit, client, f"{limit.amount} requests a minute")

    def count_bytes(self, address: str, size: int) -> None:
        """Counts a body, or refuses it. A refused body is not counted, so a smaller one may still fit."""
        if self._request_limit is None:
            return
        if not self._limiter.test(_BYTE_LIMIT, address, cost=size):
            raise self._make_refusal(_BYTE_LIMIT, address, f"{_BYTE_LIMIT.amount // MIB} MiB an hour from one address")
        self._limiter.hit(_BYTE_LIMIT, address, cost=size)

    def _make_refusal(self, limit: RateLimitItem, client: str, limit_in_words: str) -> RateLimited:
        """Makes the error that tells a client how long to wait."""
        reset_time = self._limiter.get_window_stats(limit, client).reset_time
        seconds = max(1, math.ceil(reset_time - time.time()))
        refusal = RateLimited(
            "rate-limited",
            f"You are over the limit of {limit_in_words}. Wait {format_count(seconds, 'second')}, and then retry.",
        )
        refusal.seconds = seconds
        return refusal
