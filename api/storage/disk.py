"""Keeping room on SQLite's disk. Erasing is a write too, so a disk that is quite full would stay so."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from domain.core.limits import MIB

KEPT_FREE = 8 * MIB
"""Twice what the write-ahead log grows to."""
_SPARE_BYTES = MIB


class Disk:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._spare = database.with_name(f"{database.name}-spare")

    def allows(self, size: int) -> bool:
        """Whether the database may grow to this size."""
        total, _, free = shutil.disk_usage(self._database.parent)
        left = free - (size - self._database.stat().st_size)
        largest = _largest_file()
        return left >= min(KEPT_FREE, total // 4) and largest - size >= min(KEPT_FREE, largest // 4)

    def keep_spare(self) -> None:
        """Holds some room in a file, in case it is another program that fills the disk."""
        if not self._spare.exists():
            with suppress(OSError):
                self._spare.write_bytes(os.urandom(_SPARE_BYTES))

    def free_spare(self) -> None:
        self._spare.unlink(missing_ok=True)


def sync_file(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def sync_folder(path: Path) -> None:
    """Puts the folder's latest renames and removals on the disk. Windows has no call for this."""
    if sys.platform == "win32":
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _largest_file() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limit = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit
