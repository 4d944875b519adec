"""What both databases share: the unit of work on a cursor, and what a failure means."""

import logging

from sqlalchemy import Dialect

from api.storage.cards import SqlCards
from api.storage.erasure_steps import SqlErasureSteps
from api.storage.games import RulesByKind, SqlGames
from api.storage.log import SqlLog
from api.storage.oracle_tables import SqlTables
from api.storage.sql import Cursor, Sql
from api.storage.tokens import SqlTokens
from api.storage.webhooks import SqlWebhooks
from domain.core.errors import Unavailable, unavailable
from domain.ports import UnitOfWork

LOCK_WAIT_SECONDS = 5
_logger = logging.getLogger("devils_dice")


def unit_of_work_on(cursor: Cursor, dialect: Dialect, rules: RulesByKind) -> UnitOfWork:
    sql = Sql(cursor, dialect)
    return UnitOfWork(
        SqlGames(sql, rules),
        SqlLog(sql),
        SqlTables(sql),
        SqlTokens(sql),
        SqlCards(sql),
        SqlWebhooks(sql),
        SqlErasureSteps(sql),
    )


def outage(error: BaseException) -> Unavailable:
    # Only the first line: a driver may go on to quote the row, and a row holds a seed.
    _logger.error("The database failed: %s: %s", type(error).__name__, str(error).partition("\n")[0])
    return unavailable()
