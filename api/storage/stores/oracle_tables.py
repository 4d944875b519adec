"""Stores each game's own oracle tables."""

from sqlalchemy import and_, bindparam, delete, insert, select

from api.storage.models import TableRow
from api.storage.sql import Query, ResultRow, Sql, bind_columns, get_table
from api.storage.stores.sizes import measure_in_export
from domain.core.chance.tables import Table, to_stored_table
from schemas.codec import decode, encode

_tables = get_table(TableRow)

_IN_GAME = _tables.c.game_id == bindparam("game")
_IS_THIS_TABLE = and_(_IN_GAME, _tables.c.slug == bindparam("slug"))

_SELECT_TABLE = select(_tables.c.body).where(_IS_THIS_TABLE)
_SELECT_ALL_TABLES = select(_tables.c.slug, _tables.c.body).where(_IN_GAME)
_SELECT_SIZES = select(_tables.c.slug, _tables.c.size).where(_IN_GAME)
_SELECT_NAMES = select(_tables.c.slug, _tables.c.name).where(_IN_GAME)
_SELECT_PUT_AT = select(_tables.c.slug, _tables.c.put_at).where(_IN_GAME)

_INSERT_TABLE = insert(_tables).values(bind_columns(*_tables.c.keys()))
_DELETE_TABLE = delete(_tables).where(_IS_THIS_TABLE)


class SqlTables:
    """Implements `domain.ports.TableStore`."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def get(self, game_id: str, slug: str) -> Table | None:
        row = self._sql.fetch_optional(_SELECT_TABLE, game=game_id, slug=slug)
        if row is None:
            return None
        return decode(Table, row.body)

    def load_all(self, game_id: str) -> list[Table]:
        """Returns all of the game's tables, in the order of their slugs."""
        return [decode(Table, row.body) for row in self._fetch_in_slug_order(_SELECT_ALL_TABLES, game_id)]

    def load_sizes(self, game_id: str) -> dict[str, int]:
        """Returns each table's size in bytes, by slug and in the order of the slugs."""
        return {row.slug: row.size for row in self._fetch_in_slug_order(_SELECT_SIZES, game_id)}

    def load_names(self, game_id: str) -> dict[str, str]:
        """Returns each table's name, by slug."""
        return {row.slug: row.name for row in self._sql.fetch_all(_SELECT_NAMES, game=game_id)}

    def load_upload_seqs(self, game_id: str) -> dict[str, int]:
        """Returns the seq of the entry that added or last replaced each table, by slug."""
        return {row.slug: row.put_at for row in self._sql.fetch_all(_SELECT_PUT_AT, game=game_id)}

    def put(self, game_id: str, table: Table, seq: int) -> int:
        """Adds or replaces a table, and returns its size in bytes."""
        body = encode(to_stored_table(table))
        size = measure_in_export(body)
        self.remove(game_id, table.id)
        self._sql.execute(
            _INSERT_TABLE, game_id=game_id, slug=table.id, put_at=seq, name=table.name, size=size, body=body.decode()
        )
        return size

    def remove(self, game_id: str, slug: str) -> None:
        self._sql.execute(_DELETE_TABLE, game=game_id, slug=slug)

    def _fetch_in_slug_order(self, query: Query, game_id: str) -> list[ResultRow]:
        """Sorts the rows in Python, since where PostgreSQL puts a hyphen depends on its locale."""
        rows = self._sql.fetch_all(query, game=game_id)
        return sorted(rows, key=lambda row: row.slug)
