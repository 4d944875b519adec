"""Lists every game in the database, for whoever runs the server. It can read the database of any release."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import URL, func, select
from sqlalchemy.exc import DBAPIError

from api.runtime.errors import SetupError
from api.storage.engines import build_engine
from api.storage.models import EntryRow, GameRow
from api.storage.outages import summarize_error
from api.storage.sql import get_table
from api.storage.urls import describe_url
from domain.core.history.log import RESEED

_GAMES_PER_PAGE = 1000

_games = get_table(GameRow)
_entries = get_table(EntryRow)

# An entry's JSON starts with its number, its time and its kind, so the rest of it can stay in the database.
_ENTRY_START = func.substr(_entries.c.body, 1, 80)
# A reseed does not count as play. The `kind` column would identify one too, but older releases' databases lack it.
_LAST_ENTRY_START = (
    select(_ENTRY_START)
    .where(_entries.c.game_id == _games.c.id, _ENTRY_START.not_like(f'%"kind":"{RESEED}"%'))
    .order_by(_entries.c.seq.desc())
    .limit(1)
    .scalar_subquery()
)
_SELECT_PAGE = (
    select(_games.c.id, _games.c.key_name, _games.c.size, _games.c.version, _LAST_ENTRY_START.label("last_entry_start"))
    .where(_games.c.hidden_since.is_(None))
    .order_by(_games.c.id)
    .limit(_GAMES_PER_PAGE)
)


class StoredGame(NamedTuple):
    """The facts about a game that the command line lists and prunes by."""

    id: str
    key_name: str | None
    size: int
    version: int
    last_played: datetime


def list_stored_games(url: URL) -> Iterator[StoredGame]:
    """Yields every game, oldest first. No transaction stays open between pages, so a slow reader holds up no server."""
    engine = build_engine(url)
    last_id = ""
    try:
        while True:
            with engine.connect() as connection:
                rows = connection.execute(_SELECT_PAGE.where(_games.c.id > last_id)).all()
            if not rows:
                return
            for row in rows:
                yield StoredGame(
                    id=row.id,
                    key_name=row.key_name,
                    size=row.size,
                    version=row.version,
                    last_played=_parse_time(row.last_entry_start),
                )
            last_id = rows[-1].id
    except DBAPIError as error:
        raise SetupError(f"Cannot read the games in {describe_url(url)}: {summarize_error(error.orig)}") from None
    finally:
        engine.dispose()


def _parse_time(entry_start: str) -> datetime:
    """Returns the time of an entry, given the start of its JSON."""
    fields = from_json(entry_start, allow_partial=True)
    return datetime.fromisoformat(fields["at"])
