"""What each erasure that is under way has yet to do."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, select

from api.storage.codec import decoded, encoded
from api.storage.models import ErasureStepRow
from api.storage.sql import Sql, bound, table_of
from domain.core.erasure import ErasureStep
from domain.core.limits import LARGEST_ID

_steps = table_of(ErasureStepRow)
_c = _steps.c
_GAME = _c.game_id == bindparam("game")
_ADD = insert(_steps).values(bound(*_c.keys()))
_NEXT = select(_c.number, _c.body).where(_GAME).order_by(_c.number).limit(1)
_REMOVE = delete(_steps).where(_GAME, _c.number >= bindparam("first"), _c.number <= bindparam("last"))


class SqlErasureSteps:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def put(self, game_id: str, first: int, steps: Sequence[ErasureStep]) -> None:
        rows = [
            {"game_id": game_id, "number": number, "body": encoded(step).decode()}
            for number, step in enumerate(steps, first)
        ]
        self._sql.run(_REMOVE, game=game_id, first=first, last=first + len(steps) - 1)
        self._sql.run_many(_ADD, rows)

    def remove_from(self, game_id: str, first: int) -> None:
        self._sql.run(_REMOVE, game=game_id, first=first, last=LARGEST_ID)

    def take_next(self, game_id: str) -> ErasureStep | None:
        row = self._sql.row(_NEXT, game=game_id)
        if row is None:
            return None
        number, body = row
        self._sql.run(_REMOVE, game=game_id, first=number, last=number)
        return decoded(ErasureStep, body)
