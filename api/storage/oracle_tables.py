"""Each game's own oracle tables."""

from sqlalchemy import bindparam, delete, insert, select

from api.storage.codec import decoded, encoded
from api.storage.models import TableRow
from api.storage.sql import Sql, bound, table_of
from domain.core.tables import Table, lean

_tables = table_of(TableRow)
_c = _tables.c
_GAME = _c.game_id == bindparam("game")
_THIS = _GAME & (_c.slug == bindparam("slug"))
_GET = select(_c.body).where(_THIS)
_ALL = select(_c.slug, _c.body).where(_GAME)
_SIZES = select(_c.slug, _c.size).where(_GAME)
_NAMES = select(_c.slug, _c.name).where(_GAME)
_PUT_AT = select(_c.slug, _c.put_at).where(_GAME)
_ADD = insert(_tables).values(bound(*_c.keys()))
_REMOVE = delete(_tables).where(_THIS)


class SqlTables:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def get(self, game_id: str, slug: str) -> Table | None:
        row = self._sql.row(_GET, game=game_id, slug=slug)
        return _table(*row) if row else None

    def all(self, game_id: str) -> list[Table]:
        # Sorted here, since where PostgreSQL puts a hyphen depends on its locale.
        return [_table(body) for _, body in sorted(self._sql.rows(_ALL, game=game_id))]

    def sizes(self, game_id: str) -> dict[str, int]:
        return dict(sorted(self._sql.rows(_SIZES, game=game_id)))

    def names(self, game_id: str) -> dict[str, str]:
        return dict(self._sql.rows(_NAMES, game=game_id))

    def put_at(self, game_id: str) -> dict[str, int]:
        return dict(self._sql.rows(_PUT_AT, game=game_id))

    def put(self, game_id: str, table: Table, seq: int) -> int:
        body = encoded(lean(table))
        size = len(body) + len(",")
        self.remove(game_id, table.id)
        self._sql.run(_ADD, game_id=game_id, slug=table.id, put_at=seq, name=table.name, size=size, body=body.decode())
        return size

    def remove(self, game_id: str, slug: str) -> None:
        self._sql.run(_REMOVE, game=game_id, slug=slug)


def _table(body: str) -> Table:
    return decoded(Table, body)
