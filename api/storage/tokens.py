"""Each game's tokens, kept only as hashes."""

import json
from collections.abc import Collection
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update

from api.storage.models import GameRow, RevocationRow, TokenRow
from api.storage.sql import Sql, among, bound, table_of
from domain.core.access import Token
from domain.ports import TokenGrant

_tokens, _games = table_of(TokenRow), table_of(GameRow)
_revocations = table_of(RevocationRow)
_c, _r = _tokens.c, _revocations.c
_FIELDS = (_c.id, _c.role, _c.label, _c.characters, _c.external_id)
_THIS = (_c.game_id == bindparam("game")) & (_c.id == bindparam("token"))
_KIND = select(_games.c.kind).where(_games.c.id == _c.game_id).scalar_subquery()
_FIND = among(select(_c.digest, _c.game_id, _KIND, *_FIELDS), _c.digest)
_ALL = select(*_FIELDS).where(_c.game_id == bindparam("game")).order_by(_c.id)
_SEAT = _ALL.where(_c.external_id == bindparam("external_id"))
_ADD = insert(_tokens).values(bound(*_c.keys()))
_CHANGE = update(_tokens).where(_THIS).values(bound("role", "label", "characters", "external_id"))
_REVOKE = insert(_revocations).from_select(
    ["game_id", "digest", "external_id"], select(_c.game_id, _c.digest, _c.external_id).where(_THIS)
)
_REVOKED = (
    select(_r.digest)
    .where(
        _r.game_id == bindparam("game"),
        (_r.digest == bindparam("digest")) | (_r.external_id == bindparam("external_id")),
    )
    .limit(1)
)
_REMOVE = delete(_tokens).where(_THIS)
_MARK = update(_games).where(_games.c.id == bindparam("game")).values(token_changes=_games.c.token_changes + 1)


class SqlTokens:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def find(self, digest: str) -> TokenGrant | None:
        return self.find_all([digest]).get(digest)

    def find_all(self, digests: Collection[str]) -> dict[str, TokenGrant]:
        rows = self._sql.rows(_FIND[self._sql.dialect], wanted=json.dumps(list(digests)))
        return {digest: TokenGrant(game_id, kind, _token(*token)) for digest, game_id, kind, *token in rows}

    def all(self, game_id: str) -> list[Token]:
        return [_token(*row) for row in self._sql.rows(_ALL, game=game_id)]

    def seat(self, game_id: str, external_id: str) -> Token | None:
        row = self._sql.row(_SEAT, game=game_id, external_id=external_id)
        return _token(*row) if row else None

    def was_revoked(self, game_id: str, *, digest: str | None = None, external_id: str | None = None) -> bool:
        return self._sql.row(_REVOKED, game=game_id, digest=digest, external_id=external_id) is not None

    def add(self, game_id: str, token: Token, digest: str) -> None:
        self._sql.run(_ADD, digest=digest, game_id=game_id, id=token.id, **_values(token))

    def change(self, game_id: str, token: Token) -> None:
        self._sql.run(_CHANGE, game=game_id, token=token.id, **_values(token))
        self._sql.run(_MARK, game=game_id)

    def remove(self, game_id: str, token_id: str) -> None:
        self._sql.run(_REVOKE, game=game_id, token=token_id)
        self._sql.run(_REMOVE, game=game_id, token=token_id)
        self._sql.run(_MARK, game=game_id)


def _values(token: Token) -> dict[str, Any]:
    return {name: getattr(token, name) for name in ("role", "label", "external_id")} | {
        "characters": ",".join(map(str, token.characters))
    }


def _token(token_id: str, role: Any, label: str | None, characters: str, external_id: str | None) -> Token:
    numbers = tuple(int(each) for each in characters.split(",") if each)
    return Token(token_id, role, label, numbers, external_id=external_id)
