"""Limits how many bytes one transaction reads or deletes, so that a large game does not hold up the others."""

from collections.abc import Iterable

from api.storage.sql import ResultRow


def take_slice(rows: Iterable[ResultRow], max_bytes: int) -> list[ResultRow]:
    """Returns the first rows, up to and including the one at which their weights reach `max_bytes`.

    Each row needs a `weight` column, with the bytes that it stands for. A null weight counts as nothing. The first row
    is always taken, however heavy it is.
    """
    taken = []
    total_bytes = 0
    for row in rows:
        if total_bytes >= max_bytes:
            break
        taken.append(row)
        if row.weight is not None:
            total_bytes += row.weight
    return taken
