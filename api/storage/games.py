"""Each game's current state."""

import json
from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import Integer, bindparam, delete, insert, select, update

from api.storage.models import STATE_FORMAT, GameRow
from api.storage.sql import Sql, among, bound, table_of
from domain.errors import Refused, Unavailable
from domain.game import Game, Rules, S
from schemas.codec import adapter_for, dumped
from schemas.games import KINDS

_games = table_of(GameRow)
_c = _games.c
_SAVED = ("version", "seed", "draws", "last_play", "redo_seq", "last_card", "size")
_KEPT = (*_SAVED, "title", "key_name", "external_id")
_THIS = _c.id == bindparam("game")
_VISIBLE = _c.hidden_since.is_(None)
_ANY = select(_c.id, _c.kind, _c.format, _c.state, *(_c[name] for name in _KEPT)).where(_VISIBLE)
_GET = _ANY.where(_THIS)
_LOCK = _GET.with_for_update()
_KEY = select(_c.key_name).where(_THIS, _VISIBLE, _c.kind == bindparam("kind"))
_OWNED = _ANY.where(_c.key_name == bindparam("key_name"), _c.kind == bindparam("kind"), _c.id > bindparam("after"))
_PAGE = _OWNED.order_by(_c.id).limit(bindparam("limit", type_=Integer))
_FIND = _ANY.where(_c.key_name == bindparam("key_name"), _c.external_id == bindparam("external_id"))
_ADD = insert(_games).values(bound(*_c.keys()))
# An update that names an indexed column rewrites that index, so the usual one names none.
_SAVE = update(_games).where(_THIS).values(bound("format", "state", *_SAVED))
_NAME = update(_games).where(_THIS).values(bound("title", "external_id", "hidden_since"))
_HIDDEN = select(_c.id).where(_c.hidden_since < bindparam("moment"))
_REMOVE = delete(_games).where(_THIS)
_MARKS = among(select(_c.id, _c.version, _c.token_changes).where(_VISIBLE), _c.id)


class SqlGames:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def get(self, game_id: str, *, lock: bool = False) -> Game[Any] | None:
        row = self._sql.row(_LOCK if lock else _GET, game=game_id)
        return _game(row) if row else None

    def key_of(self, kind: str, game_id: str) -> str | None:
        row = self._sql.row(_KEY, game=game_id, kind=kind)
        return row[0] if row else None

    def owned_by(self, key_name: str, kind: str, after: str, limit: int) -> list[Game[Any]]:
        return [_game(row) for row in self._sql.rows(_PAGE, key_name=key_name, kind=kind, after=after, limit=limit)]

    def find(self, key_name: str, external_id: str) -> Game[Any] | None:
        row = self._sql.row(_FIND, key_name=key_name, external_id=external_id)
        return _game(row) if row else None

    def add(self, game: Game[Any], hidden_since: datetime) -> None:
        values = _values(game) | {"external_id": None, "hidden_since": int(hidden_since.timestamp())}
        self._sql.run(_ADD, **values, id=game.id, kind=game.rules.kind, token_changes=0)

    def save(self, game: Game[Any]) -> None:
        self._sql.run(_SAVE, game=game.id, **_values(game))

    def publish(self, game: Game[Any]) -> None:
        try:
            self._sql.rows(_NAME, game=game.id, title=game.title, external_id=game.external_id, hidden_since=None)
        except self._sql.conflict:
            raise Refused(
                "external-id-taken", "Another of this key's games has that external_id. Find it with ?external_id=."
            ) from None

    def hide(self, game_id: str, since: datetime) -> None:
        self._sql.run(_NAME, game=game_id, title=None, external_id=None, hidden_since=int(since.timestamp()))

    def hidden_before(self, moment: datetime) -> list[str]:
        return [game_id for (game_id,) in self._sql.rows(_HIDDEN, moment=int(moment.timestamp()))]

    def remove(self, game_id: str) -> None:
        self._sql.run(_REMOVE, game=game_id)

    def marks(self, game_ids: Collection[str]) -> dict[str, tuple[int, int]]:
        rows = self._sql.rows(_MARKS[self._sql.dialect], wanted=json.dumps(list(game_ids)))
        return {game_id: (version, token_changes) for game_id, version, token_changes in rows}

    def state_from(self, rules: Rules[S], plain: Any) -> S:
        return adapter_for(rules.state).validate_python(plain)


def _values(game: Game[Any]) -> dict[str, Any]:
    return {"format": STATE_FORMAT, "state": dumped(game.state).decode()} | {
        name: getattr(game, name) for name in _KEPT
    }


def _game(row: Any) -> Game[Any]:
    game_id, kind, state_format, state, *kept = row
    if state_format > STATE_FORMAT or kind not in KINDS:
        raise Unavailable("unavailable", "A newer release has saved this game, and this server must be upgraded.")
    rules, text = KINDS[kind].rules, state.encode()
    fields: dict[str, Any] = dict(zip(_KEPT, kept, strict=True))
    return Game(
        id=game_id, rules=rules, state=adapter_for(rules.state).validate_json(text), state_size=len(text), **fields
    )
