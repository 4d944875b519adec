"""Core statements, compiled once and then run straight on the driver's cursor.

Executing through SQLAlchemy costs several times what SQLite takes to answer. Every column is text or an integer, so
no value needs converting.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Dialect, Table, bindparam
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlmodel import SQLModel

_COMPILED: dict[tuple[str, ClauseElement], tuple[str, Mapping[str, Any]]] = {}


def table_of(row: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(row.__tablename__)]


def bound(*names: str) -> dict[str, Any]:
    return {name: bindparam(name) for name in names}


class Sql:
    def __init__(self, cursor: DBAPICursor, dialect: Dialect) -> None:
        self.dialect = dialect.name
        self.conflict: type[Exception] = dialect.loaded_dbapi.IntegrityError
        self._cursor = cursor
        self._dialect = dialect

    def run(self, statement: ClauseElement, **values: Any) -> None:
        text, constants = self._compiled(statement)
        self._cursor.execute(text, {**constants, **values})

    def run_many(self, statement: ClauseElement, rows: Sequence[Mapping[str, Any]]) -> None:
        text, constants = self._compiled(statement)
        self._cursor.executemany(text, [{**constants, **row} for row in rows])

    def rows(self, statement: ClauseElement, **values: Any) -> Sequence[Any]:
        self.run(statement, **values)
        return self._cursor.fetchall()

    def row(self, statement: ClauseElement, **values: Any) -> Any:
        return next(iter(self.rows(statement, **values)), None)

    def _compiled(self, statement: ClauseElement) -> tuple[str, Mapping[str, Any]]:
        key = self.dialect, statement
        if key not in _COMPILED:
            compiled = statement.compile(dialect=self._dialect)
            _COMPILED[key] = str(compiled), dict(compiled.params or {})
        return _COMPILED[key]
