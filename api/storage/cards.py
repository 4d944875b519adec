"""Each game's dossier. Cards are rows, not state, so that a command costs the same however many there are."""

import json
from collections.abc import Collection

from sqlalchemy import bindparam, delete, insert, select, update

from api.storage.models import CardRow
from api.storage.sql import Sql, among, bound, table_of
from domain.cards import CardMark, DossierCard
from schemas.codec import adapter_for, dumped

_cards = table_of(CardRow)
_c = _cards.c
_GAME = _c.game_id == bindparam("game")
_THIS = _GAME & (_c.id == bindparam("card"))
_MARKS = select(_c.id, _c.kind, _c.status, _c.secret, _c.touched, _c.size).where(_GAME).order_by(_c.id)
_SOME_MARKS = among(_MARKS, _c.id)
_GET = among(select(_c.body).where(_GAME).order_by(_c.id), _c.id)
_ADD = insert(_cards).values(bound(*_c.keys()))
_TOUCH = update(_cards).where(_THIS).values(bound("touched"))
_REMOVE = delete(_cards).where(_THIS)


class SqlCards:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def marks(self, game_id: str, ids: Collection[int] | None = None) -> dict[int, CardMark]:
        query = _MARKS if ids is None else _SOME_MARKS[self._sql.dialect]
        rows = self._sql.rows(query, game=game_id, wanted=json.dumps(list(ids or ())))
        return {number: CardMark(kind, status, bool(secret), *rest) for number, kind, status, secret, *rest in rows}

    def get(self, game_id: str, ids: Collection[int]) -> list[DossierCard]:
        rows = self._sql.rows(_GET[self._sql.dialect], game=game_id, wanted=json.dumps(list(ids)))
        return [adapter_for(DossierCard).validate_json(body) for (body,) in rows]

    def put(self, game_id: str, card: DossierCard, touched: int) -> int:
        body = dumped(card)
        size = len(body) + len(",")
        marks = {"kind": card.kind, "status": card.status, "secret": int(card.secret), "touched": touched, "size": size}
        self.remove(game_id, card.id)
        self._sql.run(_ADD, game_id=game_id, id=card.id, body=body.decode(), **marks)
        return size

    def touch(self, game_id: str, ids: Collection[int], seq: int) -> None:
        self._sql.run_many(_TOUCH, [{"game": game_id, "card": number, "touched": seq} for number in set(ids)])

    def remove(self, game_id: str, card_id: int) -> None:
        self._sql.run(_REMOVE, game=game_id, card=card_id)
