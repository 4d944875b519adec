"""How a command finds and opens the database that the settings name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy import URL

from api import wiring
from api.runtime.errors import SetupError
from api.runtime.settings import Settings
from api.runtime.system import RealSystem
from api.storage.database import describe, location_of, require_migrated
from domain.ports import Services


def configured_database() -> URL:
    try:
        return location_of(Settings().database_url)
    except ValidationError as error:
        faults = [(str(each["loc"][0]).upper(), each["msg"].removeprefix("Value error, ")) for each in error.errors()]
        raise SetupError("\n".join(f"DEVILS_DICE_{name}: {why}" for name, why in faults)) from None


def is_missing_file(database: URL) -> bool:
    return database.drivername == "sqlite" and not Path(str(database.database)).is_file()


def existing_database() -> URL:
    database = configured_database()
    if is_missing_file(database):
        raise SetupError(f"There is no database at {describe(database)}. Set DEVILS_DICE_DATABASE_URL to the server's.")
    return database


def migrated_database() -> URL:
    database = existing_database()
    require_migrated(database)
    return database


@asynccontextmanager
async def open_services(database: URL) -> AsyncIterator[Services]:
    repository = wiring.open_database(database)
    try:
        yield Services(repository, RealSystem(), lambda _: None)
    finally:
        await repository.close()
