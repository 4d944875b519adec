"""Erased words leave SQLite's files even if the server is stopped in the middle of removing them."""

import asyncio
from contextlib import closing

from api.storage.driver import sqlite3
from api.storage.sqlite.disk import Disk
from api.storage.sqlite.scrubbing import Scrubber


def test_closing_waits_for_a_scrub_whose_caller_has_gone(tmp_path):
    path = tmp_path / "games.db"

    async def erase_and_stop(cursor):
        has_begun = asyncio.Event()

        async def run_between_writes(maintenance):
            has_succeeded = maintenance(cursor)
            has_begun.set()
            await asyncio.sleep(0.01)
            return has_succeeded

        scrubber = Scrubber(run_between_writes, Disk(path))
        caller = asyncio.create_task(scrubber.scrub())
        await has_begun.wait()
        caller.cancel()
        await scrubber.close()

    with closing(sqlite3.connect(str(path), isolation_level=None)) as connection:
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON;"
            "CREATE TABLE notes (text); INSERT INTO notes VALUES ('Zoe Marsh'); DELETE FROM notes;"
        )
        asyncio.run(erase_and_stop(connection.cursor()))
        assert [file.name for file in tmp_path.iterdir() if b"Zoe Marsh" in file.read_bytes()] == []
