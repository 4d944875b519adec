"""Stores the steps that each unfinished erasure has yet to take."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, select

from api.storage.models import ErasureStepRow
from api.storage.sql import Sql, bind_columns, get_table
from domain.core.history.erasure import ErasureStep
from domain.core.limits import LARGEST_ID
from schemas.codec import decode, encode

_steps = get_table(ErasureStepRow)

_IN_GAME = _steps.c.game_id == bindparam("game")

_SELECT_NEXT_STEP = select(_steps.c.number, _steps.c.body).where(_IN_GAME).order_by(_steps.c.number).limit(1)
_INSERT_STEP = insert(_steps).values(bind_columns(*_steps.c.keys()))
_DELETE_STEPS = delete(_steps).where(
    _IN_GAME, _steps.c.number >= bindparam("first"), _steps.c.number <= bindparam("last")
)


class SqlErasureSteps:
    """Implements `domain.ports.ErasureStepStore`."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def put(self, game_id: str, first: int, steps: Sequence[ErasureStep]) -> None:
        """Stores the steps under the numbers from `first` on, in place of any that have those numbers."""
        rows = [
            {"game_id": game_id, "number": number, "body": encode(step).decode()}
            for number, step in enumerate(steps, start=first)
        ]
        self._sql.execute(_DELETE_STEPS, game=game_id, first=first, last=first + len(steps) - 1)
        self._sql.execute_many(_INSERT_STEP, rows)

    def remove_from(self, game_id: str, first: int) -> None:
        """Deletes the step numbered `first` and all later ones."""
        self._sql.execute(_DELETE_STEPS, game=game_id, first=first, last=LARGEST_ID)

    def take_next(self, game_id: str) -> ErasureStep | None:
        """Deletes the first step that is left and returns it, or returns None if the erasure has no more."""
        row = self._sql.fetch_optional(_SELECT_NEXT_STEP, game=game_id)
        if row is None:
            return None
        self._sql.execute(_DELETE_STEPS, game=game_id, first=row.number, last=row.number)
        return decode(ErasureStep, row.body)
