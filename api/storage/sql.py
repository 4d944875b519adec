"""Runs SQLAlchemy Core statements directly on the driver's cursor, compiling each one only once.

Executing a statement through SQLAlchemy costs several times what SQLite takes to answer it. Every column is text or an
integer, so no value needs SQLAlchemy to convert it.

Compiled statements are cached by identity. Build a statement once, as a constant or in a cached function, and never for
each call.
"""

import json
from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, cast

from sqlalchemy import (
    JSON,
    BindParameter,
    ClauseElement,
    ColumnElement,
    Dialect,
    ReturnsRows,
    Select,
    Table,
    Text,
    bindparam,
    func,
    insert,
    select,
)
from sqlmodel import SQLModel

Query = Select[Any]
Values = Mapping[str, object]
"""The values of a statement's parameters, by name."""


class ResultRow(Protocol):
    """A row of a result, with an attribute for each column. A computed column must be given a name with `label`."""

    def __getattr__(self, column: str) -> Any: ...


_RowFactory = Callable[[Sequence[object]], ResultRow]


class Cursor(Protocol):
    """The part of a driver's cursor that `Sql` uses. It may put off sending statements until rows are fetched."""

    def execute(self, statement: str, values: Values, /) -> object: ...

    def executemany(self, statement: str, rows: Sequence[Values], /) -> object: ...

    def fetchall(self) -> Sequence[Sequence[object]]: ...


def get_table(model: type[SQLModel]) -> Table:
    """Returns the Core table that a class in `models.py` declares."""
    return SQLModel.metadata.tables[str(model.__tablename__)]


def bind_columns(*names: str) -> dict[str, BindParameter[object]]:
    """Returns the values for an INSERT or UPDATE that sets each of these columns from the parameter of its name."""
    return {name: bindparam(name) for name in names}


class ListQuery:
    """A query for the rows in which `column` holds any value from a list. Run it with `Sql.fetch_among`.

    The list is sent as one JSON parameter, so that the same compiled statement serves for a list of any length.
    """

    def __init__(self, query: Query, column: ColumnElement[Any]) -> None:
        wanted = bindparam("wanted", type_=Text)

        sqlite_list = func.json_each(wanted).table_valued("value")
        sqlite_items = select(sqlite_list.c.value.cast(column.type))

        postgresql_list = func.json_array_elements_text(wanted.cast(JSON)).table_valued("value")
        postgresql_items = select(postgresql_list.c.value.cast(column.type))
        # Unless the items are in an array, the planner expects a hundred of them and scans the table.
        postgresql_array = func.array(postgresql_items.scalar_subquery())

        self.by_dialect = {
            "sqlite": query.where(column.in_(sqlite_items)),
            "postgresql": query.where(column == func.any(postgresql_array)),
        }


@dataclass(frozen=True)
class _CompiledStatement:
    """A statement in the form that one database's driver takes."""

    text: str
    constants: Values
    """The values that are written into the statement. SQLAlchemy turns those into parameters too."""
    make_row: _RowFactory


_compiled_statements: dict[tuple[str, ClauseElement], _CompiledStatement] = {}


class Sql:
    """Runs statements on one cursor, inside whichever transaction the repository has opened."""

    def __init__(self, cursor: Cursor, dialect: Dialect) -> None:
        self._cursor = cursor
        self._dialect = dialect
        self.integrity_error: type[Exception] = dialect.loaded_dbapi.IntegrityError
        """The exception that this driver raises when a statement breaks a constraint."""

    def execute(self, statement: ClauseElement, **values: object) -> None:
        """Runs a statement. On PostgreSQL, it is not sent until the next fetch or the commit."""
        compiled = self._compile(statement)
        self._cursor.execute(compiled.text, {**compiled.constants, **values})

    def execute_now(self, statement: ClauseElement, **values: object) -> None:
        """Runs a statement and waits for it, so that the caller can catch its error."""
        self.execute(statement, **values)
        self._cursor.fetchall()

    def execute_many(self, statement: ClauseElement, rows: Sequence[Values]) -> None:
        """Runs a statement once for each set of values."""
        compiled = self._compile(statement)
        self._cursor.executemany(compiled.text, [{**compiled.constants, **row} for row in rows])

    def insert_row(self, table: Table, row: Values) -> None:
        """Inserts a row. Its nulls are left out of the statement, since SQLite's driver is slow to send them."""
        values = {name: value for name, value in row.items() if value is not None}
        self._cursor.execute(self._compile(_build_insert(table, *values)).text, values)

    def fetch_all(self, statement: ClauseElement, **values: object) -> list[ResultRow]:
        """Runs a statement and returns its rows."""
        compiled = self._compile(statement)
        self._cursor.execute(compiled.text, {**compiled.constants, **values})
        return [compiled.make_row(columns) for columns in self._cursor.fetchall()]

    def fetch_one(self, statement: ClauseElement, **values: object) -> ResultRow:
        """Runs a statement that is sure to give a row, and returns that row."""
        return self.fetch_all(statement, **values)[0]

    def fetch_optional(self, statement: ClauseElement, **values: object) -> ResultRow | None:
        """Runs a statement and returns its first row, or None if it gives no rows."""
        rows = self.fetch_all(statement, **values)
        if not rows:
            return None
        return rows[0]

    def fetch_among(self, query: ListQuery, wanted: Iterable[int | str], **values: object) -> list[ResultRow]:
        """Returns the rows that match any of the wanted values. If there are none, the database is not asked."""
        items = list(wanted)
        if not items:
            return []
        return self.fetch_all(query.by_dialect[self._dialect.name], wanted=json.dumps(items), **values)

    def _compile(self, statement: ClauseElement) -> _CompiledStatement:
        key = (self._dialect.name, statement)
        if key not in _compiled_statements:
            compiled = statement.compile(dialect=self._dialect)
            _compiled_statements[key] = _CompiledStatement(
                text=str(compiled),
                constants=dict(compiled.params or {}),
                make_row=_build_row_factory(statement),
            )
        return _compiled_statements[key]


@cache
def _build_insert(table: Table, *column_names: str) -> ClauseElement:
    return insert(table).values(bind_columns(*column_names))


def _build_row_factory(statement: ClauseElement) -> _RowFactory:
    """Returns a function that turns the driver's plain tuple into a named tuple with the statement's columns."""
    column_names = []
    if isinstance(statement, ReturnsRows):
        column_names = statement.exported_columns.keys()
    # The type checker cannot follow a named tuple whose fields are known only at run time.
    NamedRow = namedtuple("NamedRow", column_names)  # type: ignore[misc]
    return cast(_RowFactory, NamedRow._make)
