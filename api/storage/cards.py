"""Each game's dossier. Cards are rows, not state, so that a command costs the same however many there are."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, insert, select, update

from api.storage.codec import decoded, encoded
from api.storage.models import CardRow
from api.storage.sql import Sql, among, bound, table_of
from domain.core.cards import CardMark, DossierCard

_cards = table_of(CardRow)
_c = _cards.c
_GAME = _c.game_id == bindparam("game")
_THIS, _HELD = _GAME & (_c.id == bindparam("card")), _GAME & (_c.removed == 0)
_MARKS = (
    select(_c.id, _c.kind, _c.status, _c.secret_since, _c.touched, _c.size, _c.filed_by).where(_HELD).order_by(_c.id)
)
_SOME_MARKS = among(_MARKS, _c.id)
_GET = among(select(_c.body).where(_HELD).order_by(_c.id), _c.id)
_SECRET = among(select(_c.id, _c.secret_since).where(_GAME, _c.secret_since > 0), _c.id)
_FILED_BY = select(_c.filed_by).where(_THIS)
_ADD = insert(_cards).values(bound(*_c.keys()))
_TOUCH = update(_cards).where(_THIS).values(bound("touched"))
_DELETE = delete(_cards).where(_THIS)


class SqlCards:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def marks(self, game_id: str, ids: Collection[int] | None = None) -> dict[int, CardMark]:
        sql = self._sql
        rows = sql.rows(_MARKS, game=game_id) if ids is None else sql.rows_among(_SOME_MARKS, ids, game=game_id)
        return {number: CardMark(*mark) for number, *mark in rows}

    def get(self, game_id: str, ids: Collection[int]) -> list[DossierCard]:
        rows = self._sql.rows_among(_GET, ids, game=game_id)
        return [decoded(DossierCard, body) for (body,) in rows]

    def put(self, game_id: str, card: DossierCard, touched: int, filed_by: str | None, secret_since: int) -> int:
        body = encoded(card)
        size = len(body) + len(",")
        marks = {
            "kind": card.kind,
            "status": card.status,
            "secret_since": secret_since,
            "touched": touched,
            "size": size,
        }
        self._sql.run(_DELETE, game=game_id, card=card.id)
        self._sql.run(_ADD, game_id=game_id, id=card.id, removed=0, filed_by=filed_by, body=body.decode(), **marks)
        return size

    def touch(self, game_id: str, ids: Collection[int], seq: int) -> None:
        self._sql.run_many(_TOUCH, [{"game": game_id, "card": number, "touched": seq} for number in set(ids)])

    def secret_among(self, game_id: str, ids: Collection[int]) -> dict[int, int]:
        return dict(self._sql.rows_among(_SECRET, ids, game=game_id))

    def filed_by(self, game_id: str, card_id: int) -> str | None:
        row = self._sql.row(_FILED_BY, game=game_id, card=card_id)
        return row[0] if row else None

    def remove(self, game_id: str, card_id: int, filed_by: str | None, secret_since: int) -> None:
        blank = {"kind": "", "status": "", "touched": 0, "size": 0, "body": ""}
        self._sql.run(_DELETE, game=game_id, card=card_id)
        self._sql.run(
            _ADD, game_id=game_id, id=card_id, removed=1, secret_since=secret_since, filed_by=filed_by, **blank
        )
