"""Copying a SQLite database while it is in use."""

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from api.runtime.errors import SetupError
from api.storage.disk import sync_file, sync_folder
from api.storage.driver import sqlite3


def copy_database(source: Path, target: Path, finish_erasures: Callable[[Path], bool]) -> None:
    """The copy is private, and takes its name only once it is whole and on disk.

    `finish_erasures` is given the draft, in which an erasure may be half done. It returns whether one was.
    """
    if os.path.lexists(target):
        raise SetupError(f"{target} already exists. Choose another name, or remove it first.")
    try:
        with TemporaryDirectory(prefix=".unfinished-backup-", dir=target.parent) as folder:
            draft = _copy_rows(source, Path(folder, "snapshot.db").resolve())
            if finish_erasures(draft):
                draft = _copy_rows(draft, draft.with_name("erased.db"))
            sync_file(draft)
            # Claiming the name fails if another backup has taken it meanwhile, which renaming alone would overwrite.
            target.touch(mode=0o600, exist_ok=False)
            draft.replace(target)
        sync_folder(target.parent)
    except sqlite3.Error as error:
        raise SetupError(f"Cannot back up {source} to {target}: {error}") from None
    except OSError as error:
        raise SetupError(f"Cannot back up {source} to {target}: {error.strerror}") from None


def _copy_rows(source: Path, draft: Path) -> Path:
    """Builds a new file from the live rows alone.

    SQLite's backup API copies whole pages, with whatever was once written in their unused parts. It also starts again
    after every write, so on a busy server it never ends.
    """
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(f"{source.as_uri()}?mode=rw", uri=True)) as connection:
        # To SQLite, even an empty file is a database.
        connection.execute("SELECT count(*) FROM games WHERE 0")
        connection.execute("VACUUM INTO ?", [str(draft)])
    return draft
