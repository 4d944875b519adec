"""Every game in the database, for whoever runs the server."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import URL, func, select
from sqlalchemy.exc import DBAPIError

from api.runtime.errors import SetupError
from api.storage.database import describe, engine_for
from api.storage.models import EntryRow, GameRow
from api.storage.sql import table_of
from domain.core.log import RESEED

_PAGE_GAMES = 1000
_games = table_of(GameRow)
_entries = table_of(EntryRow)
# An entry opens with its number, its time and its kind, so the rest of it can stay in the database.
_OPENING = func.substr(_entries.c.body, 1, 80)
# A reseed is nobody's play. The `kind` column would say so too, but older releases' databases lack it.
_LAST_ENTRY = (
    select(_OPENING)
    .where(_entries.c.game_id == _games.c.id, _OPENING.not_like(f'%"kind":"{RESEED}"%'))
    .order_by(_entries.c.seq.desc())
    .limit(1)
)
_PAGE = (
    select(_games.c.id, _games.c.key_name, _games.c.size, _games.c.version, _LAST_ENTRY.scalar_subquery())
    .where(_games.c.hidden_since.is_(None))
    .order_by(_games.c.id)
    .limit(_PAGE_GAMES)
)


class StoredGame(NamedTuple):
    id: str
    key_name: str | None
    size: int
    version: int
    last_played: datetime


def stored_games(url: URL) -> Iterator[StoredGame]:
    """Oldest first. No transaction stays open between pages, so a slow reader holds up no server."""
    engine = engine_for(url)
    after = ""
    try:
        while True:
            with engine.connect() as connection:
                rows = connection.execute(_PAGE.where(_games.c.id > after)).all()
            if not rows:
                return
            for game_id, key_name, size, version, opening in rows:
                yield StoredGame(game_id, key_name, size, version, _time_of(opening))
            after = rows[-1].id
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise SetupError(f"Cannot read the games in {describe(url)}: {cause}") from None
    finally:
        engine.dispose()


def _time_of(opening: str) -> datetime:
    return datetime.fromisoformat(from_json(opening, allow_partial=True)["at"])
