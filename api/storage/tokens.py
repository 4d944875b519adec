"""Each game's tokens, kept only as hashes."""

import json
from collections.abc import Collection
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update

from api.storage.models import GameRow, TokenRow
from api.storage.sql import Sql, among, bound, table_of
from domain.access import Token
from domain.ports import Grant

_tokens, _games = table_of(TokenRow), table_of(GameRow)
_c = _tokens.c
_FIELDS = (_c.id, _c.role, _c.label, _c.characters, _c.external_id)
_THIS = (_c.game_id == bindparam("game")) & (_c.id == bindparam("token"))
_KIND = select(_games.c.kind).where(_games.c.id == _c.game_id).scalar_subquery()
_FIND = among(select(_c.digest, _c.game_id, _KIND, *_FIELDS), _c.digest)
_ALL = select(*_FIELDS).where(_c.game_id == bindparam("game")).order_by(_c.id)
_SEAT = _ALL.where(_c.external_id == bindparam("external_id"))
_CHANGED_AT = select(_c.changed_at).where(_THIS)
_ADD = insert(_tokens).values(bound(*_c.keys()))
_CHANGE = update(_tokens).where(_THIS).values(bound("role", "label", "characters", "external_id"))
_DATE = (
    update(_tokens)
    .where(_THIS, (_c.role != bindparam("new_role")) | (_c.characters != bindparam("new_characters")))
    .values(changed_at=select(_games.c.version).where(_games.c.id == _c.game_id).scalar_subquery())
)
_REMOVE = delete(_tokens).where(_THIS)
_MARK = update(_games).where(_games.c.id == bindparam("game")).values(token_changes=_games.c.token_changes + 1)


class SqlTokens:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def find(self, digest: str) -> Grant | None:
        return self.find_all([digest]).get(digest)

    def find_all(self, digests: Collection[str]) -> dict[str, Grant]:
        rows = self._sql.rows(_FIND[self._sql.dialect], wanted=json.dumps(list(digests)))
        return {digest: Grant(game_id, kind, _token(*token)) for digest, game_id, kind, *token in rows}

    def all(self, game_id: str) -> list[Token]:
        return [_token(*row) for row in self._sql.rows(_ALL, game=game_id)]

    def seat(self, game_id: str, external_id: str) -> Token | None:
        row = self._sql.row(_SEAT, game=game_id, external_id=external_id)
        return _token(*row) if row else None

    def changed_at(self, game_id: str, token_id: str) -> int:
        row = self._sql.row(_CHANGED_AT, game=game_id, token=token_id)
        return row[0] if row else 0

    def add(self, game_id: str, token: Token, digest: str) -> None:
        self._sql.run(_ADD, digest=digest, game_id=game_id, id=token.id, changed_at=0, **_values(token))

    def change(self, game_id: str, token: Token) -> None:
        values = _values(token)
        self._sql.run(_DATE, game=game_id, token=token.id, new_role=token.role, new_characters=values["characters"])
        self._sql.run(_CHANGE, game=game_id, token=token.id, **values)
        self._sql.run(_MARK, game=game_id)

    def remove(self, game_id: str, token_id: str) -> None:
        self._sql.run(_REMOVE, game=game_id, token=token_id)
        self._sql.run(_MARK, game=game_id)


def _values(token: Token) -> dict[str, Any]:
    return {name: getattr(token, name) for name in ("role", "label", "external_id")} | {
        "characters": ",".join(map(str, token.characters))
    }


def _token(token_id: str, role: Any, label: str | None, characters: str, external_id: str | None) -> Token:
    numbers = tuple(int(each) for each in characters.split(",") if each)
    return Token(token_id, role, label, numbers, external_id=external_id)
