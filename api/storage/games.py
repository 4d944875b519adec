"""Each game's current state."""

import json
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from functools import cache
from itertools import accumulate
from typing import Any

from sqlalchemy import Integer, Select, Text, bindparam, delete, func, insert, select, update

from api.storage.codec import decoded, encoded, from_plain
from api.storage.models import STATE_FORMAT, CardRow, EntryRow, GameRow, TableRow, TokenRow
from api.storage.sql import Sql, among, bound, table_of
from domain.core.erasure import PendingErasure
from domain.core.errors import ExternalIdTaken, Unavailable
from domain.core.game import Game, Rules
from domain.core.limits import MIB
from domain.core.turns import S
from domain.ports import GameFilter, Listed

_games, _entries, _cards, _tables = table_of(GameRow), table_of(EntryRow), table_of(CardRow), table_of(TableRow)
_c, _tokens = _games.c, table_of(TokenRow)
_SAVED = ("version", "seed", "draws", "last_play", "redo_seq", "last_card", "size")
_KEPT = (*_SAVED, "title", "key_name", "external_id")
_THIS = _c.id == bindparam("game")
_VISIBLE = _c.hidden_since.is_(None)
_READ = ("id", "kind", "format", "state", "updated_at", "erasure", *_KEPT)
_ANY = select(*(_c[name] for name in _READ)).where(_VISIBLE)
_GET = _ANY.where(_THIS)
_LOCK = _GET.with_for_update()
_KEY = select(_c.key_name).where(_THIS, _VISIBLE, _c.kind == bindparam("kind"))
_OWNED = _ANY.where(_c.key_name == bindparam("key_name"), _c.kind == bindparam("kind"), _c.id > bindparam("after"))
_PAGE = _OWNED.order_by(_c.id).limit(bindparam("limit", type_=Integer))
_PREFIX = bindparam("prefix", type_=Text).cast(Text)
_FILTERS = {
    "kind": _c.kind == bindparam("kind"),
    "external_id": _c.external_id == bindparam("external_id"),
    "prefix": func.substr(_c.external_id, 1, func.length(_PREFIX)) == _PREFIX,
    "seat": _c.id.in_(select(_tokens.c.game_id).where(_tokens.c.external_id == bindparam("seat"))),
    "since": _c.updated_at >= bindparam("since"),
}
_FIND = _ANY.where(_c.key_name == bindparam("key_name"), _c.external_id == bindparam("external_id"))
_ADD = insert(_games).values(bound(*_c.keys()))
# An update that names an indexed column rewrites that index, so the usual one names none.
_SAVE = update(_games).where(_THIS).values(bound("format", "state", "updated_at", *_SAVED))
_NAME = update(_games).where(_THIS).values(bound("title", "external_id", "hidden_since"))
_HIDDEN = select(_c.id).where(_c.hidden_since < bindparam("moment"))
_SET_ERASURE = update(_games).where(_THIS).values(bound("erasure"))
_BEING_ERASED = select(_c.id).where(_c.erasure.is_not(None))
_REMOVE = delete(_games).where(_THIS)
_MARKS = among(select(_c.id, _c.version, _c.token_changes).where(_VISIBLE), _c.id)
_SHED_BYTES = MIB
_PARTS = [
    (
        select(key, table.c.size).where(table.c.game_id == bindparam("game")).order_by(key.desc()).limit(500),
        delete(table).where(table.c.game_id == bindparam("game"), key >= bindparam("last")),
    )
    for table, key in ((_entries, _entries.c.seq), (_cards, _cards.c.id), (_tables, _tables.c.slug))
]
_TAKEN = "Another of this key's games is linked to that outside id. The game with that `external_id` is in `id`."


RulesByKind = Mapping[str, Rules[Any]]


class SqlGames:
    def __init__(self, sql: Sql, rules: RulesByKind) -> None:
        self._sql, self._rules = sql, rules

    def get(self, game_id: str, *, lock: bool = False) -> Game[Any] | None:
        row = self._sql.row(_LOCK if lock else _GET, game=game_id)
        return _game(row, self._rules) if row else None

    def key_of(self, kind: str, game_id: str) -> str | None:
        row = self._sql.row(_KEY, game=game_id, kind=kind)
        return row[0] if row else None

    def owned_by(self, key_name: str, kind: str, after: str, limit: int) -> list[Game[Any]]:
        return [
            _game(row, self._rules)
            for row in self._sql.rows(_PAGE, key_name=key_name, kind=kind, after=after, limit=limit)
        ]

    def listed(self, key_name: str, wanted: GameFilter, after: str, limit: int) -> list[Listed]:
        since = wanted.updated_since and int(wanted.updated_since.timestamp())
        given = {
            "kind": wanted.kind,
            "external_id": wanted.external_id,
            "prefix": wanted.external_id_prefix,
            "since": since,
            "seat": wanted.seat,
        }
        query = _listing(tuple(name for name, value in given.items() if value is not None))
        rows = self._sql.rows(query, key_name=key_name, after=after, limit=limit, **given)
        return [Listed._make([*row[:-2], *map(_time, row[-2:])]) for row in rows]

    def find(self, key_name: str, external_id: str) -> Game[Any] | None:
        row = self._sql.row(_FIND, key_name=key_name, external_id=external_id)
        return _game(row, self._rules) if row else None

    def add(self, game: Game[Any], hidden_since: datetime) -> None:
        now = int(hidden_since.timestamp())
        values = _values(game) | {"external_id": None, "hidden_since": now, "created_at": now}
        self._sql.run(_ADD, **values, id=game.id, kind=game.rules.kind, token_changes=0, erasure=None)

    def save(self, game: Game[Any]) -> None:
        self._sql.run(_SAVE, game=game.id, **_values(game))

    def publish(self, game: Game[Any]) -> None:
        holder = game.key_name and game.external_id and self.find(game.key_name, game.external_id)
        if holder and holder.id != game.id:
            raise ExternalIdTaken(_TAKEN, holder.id)
        try:
            self._sql.rows(_NAME, game=game.id, title=game.title, external_id=game.external_id, hidden_since=None)
        except self._sql.conflict:
            raise ExternalIdTaken(_TAKEN) from None

    def hide(self, game_id: str, since: datetime) -> None:
        self._sql.run(_NAME, game=game_id, title=None, external_id=None, hidden_since=int(since.timestamp()))

    def hidden_before(self, moment: datetime) -> list[str]:
        return [game_id for (game_id,) in self._sql.rows(_HIDDEN, moment=int(moment.timestamp()))]

    def set_erasure(self, game_id: str, erasure: PendingErasure | None) -> None:
        self._sql.run(_SET_ERASURE, game=game_id, erasure=encoded(erasure).decode() if erasure else None)

    def list_being_erased(self) -> list[str]:
        return [game_id for (game_id,) in self._sql.rows(_BEING_ERASED)]

    def shed(self, game_id: str) -> bool:
        for sizes, removal in _PARTS:
            if rows := self._sql.rows(sizes, game=game_id):
                before = accumulate((size for _, size in rows), initial=0)
                keys = [key for (key, _), size in zip(rows, before, strict=False) if size < _SHED_BYTES]
                self._sql.run(removal, game=game_id, last=keys[-1])
                return True
        return False

    def remove(self, game_id: str) -> None:
        self._sql.run(_REMOVE, game=game_id)

    def marks(self, game_ids: Collection[str]) -> dict[str, tuple[int, int]]:
        rows = self._sql.rows(_MARKS[self._sql.dialect], wanted=json.dumps(list(game_ids)))
        return {game_id: (version, token_changes) for game_id, version, token_changes in rows}

    def state_from(self, rules: Rules[S], plain: Any) -> S:
        return from_plain(rules.state, plain)


@cache
def _listing(filters: tuple[str, ...]) -> Select[Any]:
    return (
        select(*(_c[name] for name in Listed._fields))
        .where(
            _VISIBLE,
            _c.key_name == bindparam("key_name"),
            _c.id > bindparam("after"),
            *map(_FILTERS.__getitem__, filters),
        )
        .order_by(_c.id)
        .limit(bindparam("limit", type_=Integer))
    )


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _values(game: Game[Any]) -> dict[str, Any]:
    updated_at = int(game.updated_at.timestamp()) if game.updated_at else 0
    return {"format": STATE_FORMAT, "state": encoded(game.state).decode(), "updated_at": updated_at} | {
        name: getattr(game, name) for name in _KEPT
    }


def _game(row: Any, known: RulesByKind) -> Game[Any]:
    game_id, kind, state_format, state, updated_at, erasure, *kept = row
    if state_format > STATE_FORMAT or kind not in known:
        raise Unavailable("unavailable", "A newer release has saved this game, and this server must be upgraded.")
    rules, text = known[kind], state.encode()
    fields: dict[str, Any] = dict(zip(_KEPT, kept, strict=True), updated_at=_time(updated_at))
    if erasure:
        fields["erasure"] = decoded(PendingErasure, erasure)
    return Game(id=game_id, rules=rules, state=decoded(rules.state, text), state_size=len(text), **fields)
