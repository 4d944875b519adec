"""Stores each game's current state."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any

from sqlalchemy import Delete, Integer, Table, Text, bindparam, delete, func, insert, select, update

from api.storage.models import STATE_FORMAT, CardRow, EntryRow, GameRow, TableRow, TokenRow
from api.storage.sql import ListQuery, Query, ResultRow, Sql, Values, bind_columns, get_table
from api.storage.stores.slices import take_slice
from domain.core.errors import ExternalIdTaken, Unavailable
from domain.core.game import Game, Rules
from domain.core.history.erasure import PendingErasure
from domain.core.limits import MIB
from domain.core.play.turns import S
from domain.ports import GameFilter, GameSummary
from schemas.codec import decode, decode_plain, encode

RulesByKind = Mapping[str, Rules[Any]]
"""The rules of each kind of game that this server knows."""

_ROWS_DELETED_AT_ONCE = 500
_BYTES_DELETED_AT_ONCE = MIB
_EXTERNAL_ID_TAKEN_MESSAGE = (
    "Another of this API key's games already has that external id. This error's `id` names that game."
)

_games = get_table(GameRow)
_tokens = get_table(TokenRow)

_IS_THIS_GAME = _games.c.id == bindparam("game")
_IS_VISIBLE = _games.c.hidden_since.is_(None)
_BELONGS_TO_KEY = _games.c.key_name == bindparam("key_name")
_IS_OF_KIND = _games.c.kind == bindparam("kind")
_HAS_EXTERNAL_ID = _games.c.external_id == bindparam("external_id")
_IS_AFTER_CURSOR = _games.c.id > bindparam("after")
_PAGE_LIMIT = bindparam("limit", type_=Integer)
_PREFIX = bindparam("prefix", type_=Text).cast(Text)
_LISTING_FILTERS = {
    "kind": _IS_OF_KIND,
    "external_id": _HAS_EXTERNAL_ID,
    "prefix": func.substr(_games.c.external_id, 1, func.length(_PREFIX)) == _PREFIX,
    "seat": _games.c.id.in_(select(_tokens.c.game_id).where(_tokens.c.external_id == bindparam("seat"))),
    "since": _games.c.updated_at >= bindparam("since"),
}
"""The conditions by which a listing can be narrowed, each under the name of its parameter."""

_SELECT_GAMES = select(
    _games.c.id,
    _games.c.kind,
    _games.c.format,
    _games.c.state,
    _games.c.updated_at,
    _games.c.erasure,
    _games.c.version,
    _games.c.seed,
    _games.c.draws,
    _games.c.last_play,
    _games.c.redo_seq,
    _games.c.last_card,
    _games.c.size,
    _games.c.title,
    _games.c.key_name,
    _games.c.external_id,
).where(_IS_VISIBLE)
_SELECT_GAME = _SELECT_GAMES.where(_IS_THIS_GAME)
_LOCK_GAME = _SELECT_GAME.with_for_update()
_SELECT_BY_EXTERNAL_ID = _SELECT_GAMES.where(_BELONGS_TO_KEY, _HAS_EXTERNAL_ID)
_SELECT_KEYS_GAMES = (
    _SELECT_GAMES.where(_BELONGS_TO_KEY, _IS_OF_KIND, _IS_AFTER_CURSOR).order_by(_games.c.id).limit(_PAGE_LIMIT)
)
_SELECT_KEY_NAME = select(_games.c.key_name).where(_IS_THIS_GAME, _IS_VISIBLE, _IS_OF_KIND)
_SELECT_MARKS = ListQuery(select(_games.c.id, _games.c.version, _games.c.token_changes).where(_IS_VISIBLE), _games.c.id)
_SELECT_HIDDEN_BEFORE = select(_games.c.id).where(_games.c.hidden_since < bindparam("moment"))
_SELECT_BEING_ERASED = select(_games.c.id).where(_games.c.erasure.is_not(None))

_INSERT_GAME = insert(_games).values(bind_columns(*_games.c.keys()))
# An update that names an indexed column rewrites that index, so the update that every command runs names none.
_UPDATE_STATE = (
    update(_games)
    .where(_IS_THIS_GAME)
    .values(
        bind_columns(
            "format", "state", "updated_at", "version", "seed", "draws", "last_play", "redo_seq", "last_card", "size"
        )
    )
)
_UPDATE_VISIBILITY = update(_games).where(_IS_THIS_GAME).values(bind_columns("title", "external_id", "hidden_since"))
_UPDATE_ERASURE = update(_games).where(_IS_THIS_GAME).values(bind_columns("erasure"))
_DELETE_GAME = delete(_games).where(_IS_THIS_GAME)


@dataclass(frozen=True)
class _SlicedDeletion:
    """The statements that delete a game's rows from one table, a slice at a time, starting from the last row."""

    select_last_rows: Query
    delete_from_key: Delete


def _build_sliced_deletion(table: Table, key_column: str) -> _SlicedDeletion:
    key = table.c[key_column]
    in_game = table.c.game_id == bindparam("game")
    select_weights = select(key.label("row_key"), table.c.size.label("weight")).where(in_game)
    return _SlicedDeletion(
        select_last_rows=select_weights.order_by(key.desc()).limit(_ROWS_DELETED_AT_ONCE),
        delete_from_key=delete(table).where(in_game, key >= bindparam("lowest_key")),
    )


_SLICED_DELETIONS = (
    _build_sliced_deletion(get_table(EntryRow), "seq"),
    _build_sliced_deletion(get_table(CardRow), "id"),
    _build_sliced_deletion(get_table(TableRow), "slug"),
)


class SqlGames:
    """Implements `domain.ports.GameStore`."""

    def __init__(self, sql: Sql, rules: RulesByKind) -> None:
        self._sql = sql
        self._rules = rules

    def get(self, game_id: str, *, lock: bool = False) -> Game[Any] | None:
        """Returns the game. With `lock`, no other transaction can change it until this one ends."""
        query = _LOCK_GAME if lock else _SELECT_GAME
        row = self._sql.fetch_optional(query, game=game_id)
        if row is None:
            return None
        return self._build_game(row)

    def find(self, key_name: str, external_id: str) -> Game[Any] | None:
        """Returns the game that the API key has linked to this external id."""
        row = self._sql.fetch_optional(_SELECT_BY_EXTERNAL_ID, key_name=key_name, external_id=external_id)
        if row is None:
            return None
        return self._build_game(row)

    def find_key_name(self, kind: str, game_id: str) -> str | None:
        """Returns the name of the API key that owns the game."""
        row = self._sql.fetch_optional(_SELECT_KEY_NAME, game=game_id, kind=kind)
        if row is None:
            return None
        key_name: str | None = row.key_name
        return key_name

    def list_owned(self, key_name: str, kind: str, after: str, limit: int) -> list[Game[Any]]:
        """Returns a page of the key's games of one kind, starting after the id `after`."""
        rows = self._sql.fetch_all(_SELECT_KEYS_GAMES, key_name=key_name, kind=kind, after=after, limit=limit)
        return [self._build_game(row) for row in rows]

    def list_summaries(self, key_name: str, wanted: GameFilter, after: str, limit: int) -> list[GameSummary]:
        """Returns a page of summaries of the key's games that pass the filter, starting after the id `after`."""
        filter_values = _build_filter_values(wanted)
        query = _build_listing_query(tuple(filter_values))
        rows = self._sql.fetch_all(query, key_name=key_name, after=after, limit=limit, **filter_values)
        return [_build_summary(row) for row in rows]

    def load_change_markers(self, game_ids: Collection[str]) -> dict[str, tuple[int, int]]:
        """Returns, for each game that exists, a pair that changes whenever its log or its tokens do."""
        rows = self._sql.fetch_among(_SELECT_MARKS, game_ids)
        return {row.id: (row.version, row.token_changes) for row in rows}

    def add(self, game: Game[Any], hidden_since: datetime) -> None:
        """Adds the game hidden. It takes its external id only when it is published."""
        now = _to_seconds(hidden_since)
        self._sql.execute(
            _INSERT_GAME,
            id=game.id,
            kind=game.rules.kind,
            token_changes=0,
            title=game.title,
            key_name=game.key_name,
            external_id=None,
            hidden_since=now,
            created_at=now,
            erasure=None,
            **_build_state_values(game),
        )

    def save(self, game: Game[Any]) -> None:
        """Stores the game's state and counters. Its title, external id and erasure are left as they are."""
        self._sql.execute(_UPDATE_STATE, game=game.id, **_build_state_values(game))

    def publish(self, game: Game[Any]) -> None:
        """Makes the game visible under its title and its external id. Refuses an external id that is taken."""
        if game.key_name and game.external_id:
            holder = self.find(game.key_name, game.external_id)
            if holder is not None and holder.id != game.id:
                raise ExternalIdTaken(_EXTERNAL_ID_TAKEN_MESSAGE, holder=holder.id)
        try:
            self._sql.execute_now(
                _UPDATE_VISIBILITY, game=game.id, title=game.title, external_id=game.external_id, hidden_since=None
            )
        except self._sql.integrity_error:
            # Another transaction has taken the id since the check above.
            raise ExternalIdTaken(_EXTERNAL_ID_TAKEN_MESSAGE) from None

    def hide(self, game_id: str, since: datetime) -> None:
        """Hides the game, drops its title and frees its external id."""
        self._sql.execute(
            _UPDATE_VISIBILITY, game=game_id, title=None, external_id=None, hidden_since=_to_seconds(since)
        )

    def list_hidden_before(self, moment: datetime) -> list[str]:
        """Returns the ids of the games that have been hidden since before this moment."""
        return [row.id for row in self._sql.fetch_all(_SELECT_HIDDEN_BEFORE, moment=_to_seconds(moment))]

    def set_erasure(self, game_id: str, erasure: PendingErasure | None) -> None:
        """Records the erasure that is under way, or with None that there is none."""
        erasure_json = None
        if erasure is not None:
            erasure_json = encode(erasure).decode()
        self._sql.execute(_UPDATE_ERASURE, game=game_id, erasure=erasure_json)

    def list_being_erased(self) -> list[str]:
        return [row.id for row in self._sql.fetch_all(_SELECT_BEING_ERASED)]

    def delete_slice(self, game_id: str) -> bool:
        """Deletes one slice of the game's entries, cards or tables. Returns False if there were none left."""
        for deletion in _SLICED_DELETIONS:
            last_rows = self._sql.fetch_all(deletion.select_last_rows, game=game_id)
            if last_rows:
                rows_to_delete = take_slice(last_rows, _BYTES_DELETED_AT_ONCE)
                self._sql.execute(deletion.delete_from_key, game=game_id, lowest_key=rows_to_delete[-1].row_key)
                return True
        return False

    def remove(self, game_id: str) -> None:
        """Deletes the game, and with it every row that still refers to it."""
        self._sql.execute(_DELETE_GAME, game=game_id)

    def build_state(self, rules: Rules[S], plain: object) -> S:
        """Builds a game's state from dicts and lists."""
        return decode_plain(rules.state, plain)

    def _build_game(self, row: ResultRow) -> Game[Any]:
        """Builds a game from its row. Refuses one whose format or kind only a newer release knows."""
        if row.format > STATE_FORMAT or row.kind not in self._rules:
            raise Unavailable("unavailable", "A newer release has saved this game, and this server must be upgraded.")
        rules = self._rules[row.kind]
        state_json = row.state.encode()
        erasure = None
        if row.erasure:
            erasure = decode(PendingErasure, row.erasure)
        return Game(
            id=row.id,
            rules=rules,
            state=decode(rules.state, state_json),
            state_size=len(state_json),
            seed=row.seed,
            version=row.version,
            title=row.title,
            key_name=row.key_name,
            external_id=row.external_id,
            draws=row.draws,
            last_play=row.last_play,
            size=row.size,
            redo_seq=row.redo_seq,
            last_card=row.last_card,
            updated_at=_to_datetime(row.updated_at),
            erasure=erasure,
        )


def _build_state_values(game: Game[Any]) -> Values:
    """Returns the values of the columns that every command writes."""
    updated_at = 0
    if game.updated_at is not None:
        updated_at = _to_seconds(game.updated_at)
    return {
        "format": STATE_FORMAT,
        "state": encode(game.state).decode(),
        "updated_at": updated_at,
        "version": game.version,
        "seed": game.seed,
        "draws": game.draws,
        "last_play": game.last_play,
        "redo_seq": game.redo_seq,
        "last_card": game.last_card,
        "size": game.size,
    }


def _build_filter_values(wanted: GameFilter) -> Values:
    """Returns the value of each filter that is set, under its name in `_LISTING_FILTERS`."""
    since = None
    if wanted.updated_since is not None:
        since = _to_seconds(wanted.updated_since)
    values = {
        "kind": wanted.kind,
        "external_id": wanted.external_id,
        "prefix": wanted.external_id_prefix,
        "since": since,
        "seat": wanted.seat,
    }
    return {name: value for name, value in values.items() if value is not None}


@cache
def _build_listing_query(filter_names: tuple[str, ...]) -> Query:
    """Returns the query for a page of a key's games that pass the named filters."""
    query = select(
        _games.c.id,
        _games.c.kind,
        _games.c.title,
        _games.c.external_id,
        _games.c.version,
        _games.c.created_at,
        _games.c.updated_at,
    ).where(_IS_VISIBLE, _BELONGS_TO_KEY, _IS_AFTER_CURSOR)
    for name in filter_names:
        query = query.where(_LISTING_FILTERS[name])
    return query.order_by(_games.c.id).limit(_PAGE_LIMIT)


def _build_summary(row: ResultRow) -> GameSummary:
    return GameSummary(
        id=row.id,
        kind=row.kind,
        title=row.title,
        external_id=row.external_id,
        version=row.version,
        created_at=_to_datetime(row.created_at),
        updated_at=_to_datetime(row.updated_at),
    )


def _to_seconds(moment: datetime) -> int:
    return int(moment.timestamp())


def _to_datetime(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
