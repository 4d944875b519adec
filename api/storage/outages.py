"""Handles a database that is down, full or locked, in the same way for SQLite and PostgreSQL."""

import logging

from domain.core.errors import Unavailable, make_unavailable_error

LOCK_WAIT_SECONDS = 5
"""How long a request waits for a lock before the database counts as unavailable."""

_logger = logging.getLogger("devils_dice")


def report_outage(error: BaseException) -> Unavailable:
    """Logs a failure of the database, and returns the refusal that the caller should get."""
    _logger.error("The database failed: %s: %s", type(error).__name__, summarize_error(error))
    return make_unavailable_error()


def summarize_error(error: BaseException | None) -> str:
    """Returns only the first line of an error, since a driver may go on to quote a row, and a row may hold a seed."""
    first_line, _, _ = str(error).partition("\n")
    return first_line
