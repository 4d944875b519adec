"""Reads a pool of dice by the rules and by counting, with none of the code that is under test."""

from collections import Counter
from itertools import product

OUTCOMES = ("failure", "mixed", "success", "critical")


def read_outcome(pool, faces):
    if pool and faces.count(6) >= 2:
        return "critical"
    kept = max(faces) if pool else min(faces)
    return {4: "mixed", 5: "mixed", 6: "success"}.get(kept, "failure")


def list_throws(dice):
    return list(product(range(1, 7), repeat=dice))


def count_outcomes(pool):
    """Returns the chance of each outcome. An empty pool throws two dice."""
    counts = Counter(read_outcome(pool, faces) for faces in list_throws(pool or 2))
    return {outcome: counts[outcome] / counts.total() for outcome in OUTCOMES}
