"""The Prometheus metrics. They hold no secrets and no ids."""

import os
from contextlib import suppress
from functools import cache

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

from api.runtime import metric_files

OPEN_STREAMS = Gauge("devils_dice_open_streams", "Event streams now open.", multiprocess_mode="livesum")
_REQUESTS = Counter("devils_dice_requests", "Requests answered.", ["operation", "status"])
_REQUEST_SECONDS = Histogram(
    "devils_dice_request_seconds",
    "Time until an answer begins.",
    ["operation"],
    buckets=(0.002, 0.01, 0.05, 0.25, 1, 5),
)


def record_request(operation: str, status: int, seconds: float) -> None:
    """Counts a request, and records how long its response took to begin."""
    counter, histogram = _get_series(operation, status)
    counter.inc()
    histogram.observe(seconds)


def render_metrics() -> bytes:
    """Returns the metrics as Prometheus text. If the server has several processes, it adds theirs up."""
    if metric_files.FOLDER_VARIABLE not in os.environ:
        return generate_latest(REGISTRY)
    for pid in metric_files.find_dead_workers():
        drop_gauges(pid)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def drop_gauges(pid: int) -> None:
    """Stops counting the gauges of a process that has ended."""
    # Another process may be dropping them too.
    with suppress(OSError):
        multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


@cache
def _get_series(operation: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(operation, status), _REQUEST_SECONDS.labels(operation)
