"""Copies a SQLite database safely, even while it is in use."""

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from api.runtime.errors import SetupError
from api.storage.driver import sqlite3
from api.storage.sqlite.disk import sync_file, sync_folder


def copy_database(source: Path, target: Path, finish_erasures: Callable[[Path], bool]) -> None:
    """Writes a copy that only its owner can read. The copy takes its name only once it is whole and on disk.

    The copy is made as a draft, in which an erasure may be half done. `finish_erasures` is called with the draft, and
    returns whether it found one to finish.
    """
    if os.path.lexists(target):
        raise SetupError(f"{target} already exists. Choose another name, or remove it first.")
    try:
        with TemporaryDirectory(prefix=".unfinished-backup-", dir=target.parent) as folder:
            draft = Path(folder, "snapshot.db").resolve()
            _copy_live_rows(source, draft)
            if finish_erasures(draft):
                # Copying it again leaves behind any trace of the words that were just erased.
                clean_draft = draft.with_name("erased.db")
                _copy_live_rows(draft, clean_draft)
                draft = clean_draft
            sync_file(draft)
            # Claiming the name fails if another backup has taken it meanwhile. Renaming alone would overwrite that one.
            target.touch(mode=0o600, exist_ok=False)
            draft.replace(target)
        sync_folder(target.parent)
    except sqlite3.Error as error:
        raise SetupError(f"Cannot back up {source} to {target}: {error}") from None
    except OSError as error:
        raise SetupError(f"Cannot back up {source} to {target}: {error.strerror}") from None


def _copy_live_rows(source: Path, target: Path) -> None:
    """Builds a new database from the source's current rows alone.

    SQLite's backup API is not used, because it copies whole pages, with whatever was once written in their unused
    parts. It also starts again after every write, so on a busy server it never ends.
    """
    target.touch(mode=0o600)
    with closing(sqlite3.connect(f"{source.as_uri()}?mode=rw", uri=True)) as connection:
        # To SQLite, even an empty file is a database. This fails unless the file is one of ours.
        connection.execute("SELECT count(*) FROM games WHERE 0")
        connection.execute("VACUUM INTO ?", [str(target)])
