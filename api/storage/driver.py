"""SQLite's driver. Many a Python's own has the WAL-reset bug, which can corrupt a file that two processes write."""

import platform
import sys
from typing import TYPE_CHECKING

from api.runtime.errors import SetupError

if TYPE_CHECKING:
    # Both drivers have the standard module's interface, and no types of their own.
    import sqlite3
elif sys.platform == "linux" and platform.machine() == "aarch64":
    # pysqlite3 has no wheel here, so pyproject.toml installs its fork. Without a key, that is plain SQLite.
    from sqlcipher3 import dbapi2 as sqlite3
else:
    from pysqlite3 import dbapi2 as sqlite3

__all__ = ["has_wal_reset_fix", "require_fixed_sqlite", "result_code", "sqlite3"]


def has_wal_reset_fix(version: tuple[int, ...]) -> bool:
    """The fix came in 3.51.3, and was carried back to two older branches."""
    return version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)


def require_fixed_sqlite() -> None:
    """A driver that was compiled on this machine uses the system's SQLite, which may be old."""
    if not has_wal_reset_fix(sqlite3.sqlite_version_info):
        package = sqlite3.__name__.partition(".")[0]
        raise SetupError(
            f"SQLite {sqlite3.sqlite_version} has a bug that can corrupt the database. It is fixed in 3.51.3, 3.50.7 "
            f"and 3.44.6. Install the latest wheel of {package}, which brings its own SQLite, or use PostgreSQL."
        )


def result_code(error: sqlite3.Error) -> int:
    """Returns SQLite's primary code, such as SQLITE_BUSY, or 0 for an error that the driver itself raised."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
