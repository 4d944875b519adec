"""Finds and opens the database that the settings name, for the commands that need one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic import ValidationError
from sqlalchemy import URL

from api import wiring
from api.runtime.errors import SetupError
from api.runtime.settings import Settings
from api.runtime.system import RealSystem
from api.storage.database import parse_database_url, require_migrated
from api.storage.urls import describe_url, get_sqlite_path, is_sqlite
from domain.ports import Services
from schemas.requests.faults import reword_error


def read_settings() -> Settings:
    """Returns the settings from the environment, or raises a `SetupError` if any is wrong."""
    try:
        return Settings()
    except ValidationError as error:
        raise SetupError(_describe_bad_settings(error)) from None


def read_database_url() -> URL:
    """Returns the URL of the database, which need not exist. Raises a `SetupError` if any setting is wrong."""
    return parse_database_url(read_settings().database_url)


def find_existing_database() -> URL:
    """Returns the URL of the database. Raises a `SetupError` if that is a SQLite file which does not exist."""
    database = read_database_url()
    if is_sqlite(database) and not get_sqlite_path(database).is_file():
        raise SetupError(
            f"There is no database at {describe_url(database)}. "
            "Set DEVILS_DICE_DATABASE_URL to the same value that the server uses."
        )
    return database


def find_migrated_database() -> URL:
    """Returns the URL of the database. Raises a `SetupError` unless it exists and is at this release's revision."""
    database = find_existing_database()
    require_migrated(database)
    return database


@asynccontextmanager
async def open_services(database: URL) -> AsyncIterator[Services]:
    """Opens the database for the length of the block, and yields the services that a use case needs."""
    repository = wiring.open_database(database)
    try:
        yield Services(repository, RealSystem(), _ignore_change)
    finally:
        await repository.close()


def _ignore_change(game_id: str) -> None:
    """Does nothing, since a command has no streams to wake. A running server finds the change by polling."""


def _describe_bad_settings(error: ValidationError) -> str:
    """Returns a line for each wrong setting, which names its environment variable and never shows its value."""
    lines = []
    for fault in error.errors():
        field_name = str(fault["loc"][0])
        lines.append(f"DEVILS_DICE_{field_name.upper()}: {reword_error(fault)}")
    return "\n".join(lines)
