"""Keeps some room free on SQLite's disk, and flushes files to it.

Erasing a game is a write too, so a disk that had filled up completely could never be cleared.
"""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from domain.core.limits import MIB

RESERVED_BYTES = 8 * MIB
"""The room that only erasing may use. It is twice the size that the WAL grows to."""
_SPARE_FILE_BYTES = MIB


class Disk:
    """The disk that a database's file is on."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._spare_file = database.with_name(f"{database.name}-spare")

    def has_room_for(self, database_bytes: int) -> bool:
        return database_bytes <= self.find_largest_size()

    def find_largest_size(self) -> int:
        """Returns the size in bytes to which the database can grow and still leave the reserve.

        The reserve is kept both on the disk and under the process's limit on the size of a file.
        """
        usage = shutil.disk_usage(self._database.parent)
        largest_on_disk = self._database.stat().st_size + usage.free - _choose_reserve(usage.total)
        file_size_limit = _get_file_size_limit()
        return min(largest_on_disk, file_size_limit - _choose_reserve(file_size_limit))

    def keep_spare_file(self) -> None:
        """Holds some room in a file that can be removed later, in case another program fills the disk."""
        if not self._spare_file.exists():
            with suppress(OSError):
                self._spare_file.write_bytes(os.urandom(_SPARE_FILE_BYTES))

    def remove_spare_file(self) -> None:
        self._spare_file.unlink(missing_ok=True)


def sync_file(path: Path) -> None:
    """Waits until the file's contents are on the disk."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def sync_folder(path: Path) -> None:
    """Waits until the folder's latest renames and removals are on the disk. Windows has no call for this."""
    if sys.platform == "win32":
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _choose_reserve(capacity: int) -> int:
    """Returns how many bytes to keep free, which is never more than a quarter of the capacity."""
    return min(RESERVED_BYTES, capacity // 4)


def _get_file_size_limit() -> int:
    """Returns the size of the largest file that this process may write."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft_limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
    if soft_limit == resource.RLIM_INFINITY:
        return sys.maxsize
    return soft_limit
