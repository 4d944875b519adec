"""Puts the stores together as the unit of work that a use case is handed."""

from sqlalchemy import Dialect

from api.storage.sql import Cursor, Sql
from api.storage.stores.cards import SqlCards
from api.storage.stores.erasure_steps import SqlErasureSteps
from api.storage.stores.games import RulesByKind, SqlGames
from api.storage.stores.log import SqlLog
from api.storage.stores.oracle_tables import SqlTables
from api.storage.stores.tokens import SqlTokens
from api.storage.stores.webhooks import SqlWebhooks
from domain.ports import UnitOfWork


def build_unit_of_work(cursor: Cursor, dialect: Dialect, rules: RulesByKind) -> UnitOfWork:
    """Returns a unit of work whose stores all run their statements on this cursor."""
    sql = Sql(cursor, dialect)
    return UnitOfWork(
        games=SqlGames(sql, rules),
        log=SqlLog(sql),
        tables=SqlTables(sql),
        tokens=SqlTokens(sql),
        cards=SqlCards(sql),
        webhooks=SqlWebhooks(sql),
        erasure_steps=SqlErasureSteps(sql),
    )
