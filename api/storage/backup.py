"""Copying a SQLite database while it is in use."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from api.errors import SetupError
from api.storage.driver import sqlite3


def copy_database(source: Path, target: Path) -> None:
    """The copy is private, and takes its name only once it is whole and on disk."""
    if os.path.lexists(target):
        raise SetupError(f"{target} already exists. Choose another name, or remove it first.")
    try:
        with TemporaryDirectory(prefix=".unfinished-backup-", dir=target.parent) as folder:
            draft = Path(folder, "games.db")
            draft.touch(mode=0o600)
            _write_snapshot(source, draft)
            # Claiming the name fails if another backup has taken it meanwhile, which renaming alone would overwrite.
            target.touch(mode=0o600, exist_ok=False)
            draft.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise SetupError(f"Cannot back up {source} to {target}: {getattr(error, 'strerror', error)}") from None


def _write_snapshot(source: Path, draft: Path) -> None:
    with closing(sqlite3.connect(f"{source.as_uri()}?mode=rw", uri=True)) as connection:
        # To SQLite, even an empty file is a database.
        connection.execute("SELECT count(*) FROM games WHERE 0")
        # SQLite's backup API starts again after every write, so on a busy server it never ends.
        connection.execute("VACUUM INTO ?", [str(draft.resolve())])
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
