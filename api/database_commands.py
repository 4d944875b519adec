"""What the command line does to a database."""

import asyncio

from pydantic import ValidationError
from sqlalchemy import URL

from api.errors import SetupError
from api.settings import Settings
from api.storage.database import describe, location_of, migrate, open_repository
from api.world import RealWorld
from domain import tokens
from domain.errors import NotFound
from domain.ports import House


def ready_database() -> URL:
    try:
        database = location_of(Settings().database_url)
    except ValidationError as error:
        faults = [(str(each["loc"][0]).upper(), each["msg"].removeprefix("Value error, ")) for each in error.errors()]
        raise SetupError("\n".join(f"DEVILS_DICE_{name}: {why}" for name, why in faults)) from None
    migrate(database)
    return database


def new_owner_token(game_id: str) -> str:
    database = ready_database()
    try:
        return asyncio.run(_rescue(database, game_id))
    except NotFound:
        raise SetupError(f"There is no game {game_id} in {describe(database)}.") from None


async def _rescue(database: URL, game_id: str) -> str:
    repository = open_repository(database)
    try:
        return await tokens.rescue(House(repository, RealWorld(), lambda _: None), game_id, "devils-dice token")
    finally:
        await repository.close()
