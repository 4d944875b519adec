"""Core statements, compiled once and then run straight on the driver's cursor.

Executing through SQLAlchemy costs several times what SQLite takes to answer. Every column is text or an integer, so
no value needs converting.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol

from sqlalchemy import (
    JSON,
    ClauseElement,
    ColumnElement,
    Dialect,
    Select,
    Table,
    Text,
    bindparam,
    func,
    select,
)
from sqlmodel import SQLModel

_COMPILED: dict[tuple[str, ClauseElement], tuple[str, Mapping[str, Any]]] = {}


class Cursor(Protocol):
    """It may put off a statement until rows are asked for."""

    def execute(self, statement: str, values: Mapping[str, Any], /) -> object: ...

    def executemany(self, statement: str, rows: Sequence[Mapping[str, Any]], /) -> object: ...

    def __iter__(self) -> Iterator[Any]: ...


def table_of(row: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(row.__tablename__)]


def bound(*names: str) -> dict[str, Any]:
    return {name: bindparam(name) for name in names}


def among(query: Select[Any], column: ColumnElement[Any]) -> dict[str, Select[Any]]:
    """For each dialect, the statement for the rows whose column is in `wanted`, a list in JSON."""
    wanted = bindparam("wanted", type_=Text)
    lists = {"sqlite": func.json_each(wanted), "postgresql": func.json_array_elements_text(wanted.cast(JSON))}
    items = {dialect: select(each.table_valued("value").c.value.cast(column.type)) for dialect, each in lists.items()}
    return {
        "sqlite": query.where(column.in_(items["sqlite"])),
        # As an array, or the planner expects a hundred of them and scans the table.
        "postgresql": query.where(column == func.any(func.array(items["postgresql"].scalar_subquery()))),
    }


class Sql:
    def __init__(self, cursor: Cursor, dialect: Dialect) -> None:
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

    def run_one(self, statement: ClauseElement, row: Mapping[str, Any]) -> None:
        """For a statement with no constant, whose row then need not be copied."""
        self._cursor.execute(self._compiled(statement)[0], row)

    def rows(self, statement: ClauseElement, **values: Any) -> Sequence[Any]:
        self.run(statement, **values)
        return list(self._cursor)

    def rows_among(
        self, statements: Mapping[str, ClauseElement], wanted: Iterable[Any], **values: Any
    ) -> Sequence[Any]:
        """Runs what `among` made. It asks nothing where nothing is wanted."""
        items = list(wanted)
        return self.rows(statements[self.dialect], wanted=json.dumps(items), **values) if items else ()

    def row(self, statement: ClauseElement, **values: Any) -> Any:
        return next(iter(self.rows(statement, **values)), None)

    def _compiled(self, statement: ClauseElement) -> tuple[str, Mapping[str, Any]]:
        key = self.dialect, statement
        if key not in _COMPILED:
            compiled = statement.compile(dialect=self._dialect)
            _COMPILED[key] = str(compiled), dict(compiled.params or {})
        return _COMPILED[key]
