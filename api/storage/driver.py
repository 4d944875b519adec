"""Chooses the driver for SQLite. Import `sqlite3` from here, and never from the standard library.

The SQLite that comes with Python often has the WAL-reset bug, which can corrupt a file that two processes write.
"""

import platform
import sys
from typing import TYPE_CHECKING

from api.runtime.errors import SetupError

if TYPE_CHECKING:
    # Both drivers have the standard module's interface, and no types of their own.
    import sqlite3
elif sys.platform == "linux" and platform.machine() == "aarch64":
    # pysqlite3 has no wheel here, so pyproject.toml installs its fork. Without a key, the fork is plain SQLite.
    from sqlcipher3 import dbapi2 as sqlite3
else:
    from pysqlite3 import dbapi2 as sqlite3

__all__ = ["get_result_code", "has_wal_reset_fix", "is_busy", "require_fixed_sqlite", "sqlite3"]


def has_wal_reset_fix(version: tuple[int, ...]) -> bool:
    """Returns whether a version of SQLite has the fix, which came in 3.51.3 and was backported to two branches."""
    return version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)


def require_fixed_sqlite() -> None:
    """Refuses a SQLite that has the bug. A driver built from source uses the system's SQLite, which may be old."""
    if has_wal_reset_fix(sqlite3.sqlite_version_info):
        return
    package, _, _ = sqlite3.__name__.partition(".")
    raise SetupError(
        f"SQLite {sqlite3.sqlite_version} has a bug that can corrupt the database. It is fixed in 3.51.3, 3.50.7 "
        f"and 3.44.6. Install the latest wheel of {package}, which brings its own SQLite, or use PostgreSQL."
    )


def get_result_code(error: sqlite3.Error) -> int:
    """Returns SQLite's primary result code, such as SQLITE_BUSY, or 0 for an error that the driver itself raised."""
    extended_code: int = getattr(error, "sqlite_errorcode", 0)
    return extended_code & 0xFF


def is_busy(error: sqlite3.Error) -> bool:
    """Returns whether the error means only that another connection holds a lock."""
    return get_result_code(error) == sqlite3.SQLITE_BUSY
