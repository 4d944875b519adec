"""SQLite's WAL-reset bug: processes that write and checkpoint at once can, rarely, corrupt the file."""

import sqlite3

_FIXED = (3, 51, 3)
_BACKPORTS = ((3, 44, 6), (3, 50, 7))


def wal_warning(version: tuple[int, int, int] = sqlite3.sqlite_version_info) -> str | None:
    """What to tell a host whose workers share a file, unless this version has the fix."""
    if version >= _FIXED or any(version[:2] == fix[:2] and version >= fix for fix in _BACKPORTS):
        return None
    return (
        f"Warning: SQLite {'.'.join(map(str, version))} has the WAL-reset bug, which can, rarely, corrupt a database "
        "that several workers share. Use one worker, PostgreSQL, or a Python with SQLite 3.51.3 or later."
    )
