"""Each game's entries. A stored entry is never rewritten: `withdrawn` is filled in as it is read."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, func, insert, select, update

from api.storage.models import EntryRow
from api.storage.sql import Sql, bound, table_of
from domain.game import Game
from domain.limits import KIB
from domain.log import NOTE_REMOVAL, Entry
from domain.ports import ImportedLine, Line, Retry, Reversal
from schemas.codec import adapter_for, dumped

_entries = table_of(EntryRow)
_c = _entries.c
_GAME = _c.game_id == bindparam("game")
_THIS = _GAME & (_c.seq == bindparam("number"))
_APPEND = insert(_entries).values(bound(*_c.keys()))
_RESTORE = insert(_entries).values(bound("game_id", "seq", "body", "withdrawn_by", "removes_note"))
_SPAN = (
    select(_c.seq, _c.body, _c.withdrawn_by)
    .where(_GAME, _c.seq > bindparam("after"), _c.seq <= bindparam("through"))
    .order_by(_c.seq)
)
_SLICE_BYTES = 128 * KIB
_SIZE = func.octet_length(_c.body)
_RUNNING = _SPAN.add_columns((func.sum(_SIZE).over(order_by=_c.seq) - _SIZE).label("before")).subquery()
_SLICE = {
    "sqlite": _SPAN,
    # It sends every row at once, so it must stop by itself.
    "postgresql": select(*_RUNNING.c[:3]).where(_RUNNING.c.before < _SLICE_BYTES).order_by(_RUNNING.c.seq),
}
_REPLAY = select(_c.seq, _c.fingerprint).where(_GAME, _c.retry_key == bindparam("key"))
_REVERSAL = select(_c.reverse_patch, _c.previous_play).where(_THIS)
_WITHDRAW = update(_entries).where(_THIS).values(bound("withdrawn_by"))
_REMOVAL = select(_c.removes_note).where(_GAME, _c.removes_note == bindparam("number"))
_TRIM = delete(_entries).where(_GAME, _c.seq > bindparam("keep"))


class SqlLog:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def append(self, game: Game[Any], entry: Entry, reversal: Reversal | None, retry: Retry | None) -> int:
        body = dumped(entry)
        self._sql.run(
            _APPEND,
            game_id=game.id,
            seq=entry.seq,
            body=body.decode(),
            withdrawn_by=None,
            removes_note=entry.amends if entry.kind == NOTE_REMOVAL else None,
            retry_key=retry and retry.key,
            fingerprint=retry and retry.fingerprint,
            previous_play=reversal and reversal.previous_play,
            reverse_patch=reversal and dumped(reversal.patch).decode(),
        )
        return len(body) + len(",")

    def restore(self, game_id: str, lines: Sequence[ImportedLine]) -> None:
        self._sql.run_many(_RESTORE, [{"game_id": game_id, "body": line.text, **line._asdict()} for line in lines])

    def entry(self, game: Game[Any], seq: int) -> Entry | None:
        return next(iter(self.entries(game, seq - 1, 1)), None)

    def entries(self, game: Game[Any], after: int, limit: int) -> list[Entry]:
        return [_entry(game, line) for line in self.lines(game, after, limit)]

    def lines(self, game: Game[Any], after: int, limit: int) -> list[Line]:
        rows = self._sql.rows(_SPAN, game=game.id, after=after, through=min(after + limit, game.version))
        return list(_lines(game, rows))

    def slice(self, game: Game[Any], after: int, limit: int) -> list[Entry]:
        through, entries, size = min(after + limit, game.version), [], 0
        for line in _lines(game, self._sql.each(_SLICE[self._sql.dialect], game=game.id, after=after, through=through)):
            entries.append(_entry(game, line))
            if (size := size + len(line.text.encode())) >= _SLICE_BYTES:
                break
        return entries

    def replay(self, game: Game[Any], key: str) -> tuple[Entry, str] | None:
        row = self._sql.row(_REPLAY, game=game.id, key=key)
        entry = self.entry(game, row[0]) if row else None
        return (entry, row[1]) if entry else None

    def withdraw(self, game_id: str, seq: int, by: int) -> Reversal:
        patch, previous_play = self._sql.row(_REVERSAL, game=game_id, number=seq)
        self._sql.run(_WITHDRAW, game=game_id, number=seq, withdrawn_by=by)
        return Reversal(json.loads(patch), previous_play)

    def is_removed_note(self, game_id: str, seq: int) -> bool:
        return bool(self._sql.rows(_REMOVAL, game=game_id, number=seq))

    def trim(self, game_id: str, keep: int) -> None:
        self._sql.run(_TRIM, game=game_id, keep=keep)


def _entry(game: Game[Any], line: Line) -> Entry:
    return adapter_for(game.rules.entry).validate_json(line.text)


def _lines(game: Game[Any], rows: Iterable[Any]) -> Iterator[Line]:
    return (Line(seq, _withdrawn(body) if by and by <= game.version else body) for seq, body, by in rows)


def _withdrawn(body: str) -> str:
    # Only a number, a time and a string come before this field, so the first match is the field itself.
    return body.replace('"withdrawn":false', '"withdrawn":true', 1)
