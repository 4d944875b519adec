"""Each game's entries. A stored entry is never rewritten: `withdrawn` is filled in as it is read."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Integer, Select, bindparam, delete, func, insert, select, update

from api.storage.models import EntryRow
from api.storage.sql import Sql, bound, table_of
from api.storage.webhooks import MAKE_DUE
from domain.game import Game
from domain.limits import KIB
from domain.log import NOTE, NOTE_REMOVAL, Entry, Narrated
from domain.ports import ImportedLine, Line, Retry, Reversal
from schemas.codec import adapter_for, dumped

_entries = table_of(EntryRow)
_c, _amendments = _entries.c, _entries.alias("amendments").c
_SLICE_BYTES = 128 * KIB
_GAME = _c.game_id == bindparam("game")
_THIS = _GAME & (_c.seq == bindparam("number"))
_APPEND = insert(_entries).values(
    bound("game_id", "seq", "body", "retry_key", "fingerprint", "previous_play", "reverse_patch")
)
_RESTORE = insert(_entries).values(bound("game_id", "seq", "body", "withdrawn_by", "amended_by"))
_AMENDMENT = (
    select(_amendments.body)
    .where(_amendments.game_id == _c.game_id, _amendments.seq == _c.amended_by)
    .scalar_subquery()
)
_READ = select(_c.seq, _c.body, _c.withdrawn_by, _c.flips, _AMENDMENT.label("amendment")).where(
    _GAME, _c.seq > bindparam("after"), _c.seq <= bindparam("through")
)
_SPAN = _READ.order_by(_c.seq)
_REPLAY = select(_c.seq, _c.fingerprint).where(_GAME, _c.retry_key == bindparam("key"))
_REVERSAL = select(_c.reverse_patch, _c.previous_play).where(_THIS)
_FLIPS = select(_c.withdrawn_by, _c.flips).where(_THIS)
_WITHDRAW = update(_entries).where(_THIS).values(bound("withdrawn_by"))
_PUT_BACK = update(_entries).where(_THIS).values(bound("withdrawn_by", "flips"))
_AMEND = update(_entries).where(_THIS).values(bound("amended_by"))
_LATEST_AMENDMENT = select(_AMENDMENT).select_from(_entries).where(_THIS)
_TRIM = delete(_entries).where(_GAME, _c.seq > bindparam("keep"))
# A quote inside a JSON string is escaped, so a player's text cannot match these.
_IS_A_STANDING_NOTE = _c.body.like(f'%"kind":"{NOTE}"%') & ~func.coalesce(_AMENDMENT, "").like(
    f'%"kind":"{NOTE_REMOVAL}"%'
)
_LATEST_TOLD = (
    _READ.where(_c.withdrawn_by.is_(None), ~_c.body.like('%"brief":null%') | _IS_A_STANDING_NOTE)
    .order_by(_c.seq.desc())
    .limit(bindparam("count", type_=Integer))
)


def _light(step: int) -> Select[Any]:
    """PostgreSQL sends every row at once, so it must stop by itself."""
    rows = _READ.subquery()
    size = func.octet_length(rows.c.body) + func.coalesce(func.octet_length(rows.c.amendment), 0)
    running = select(rows, (func.sum(size).over(order_by=rows.c.seq * step) - size).label("before")).subquery()
    return select(*running.c[:-1]).where(running.c.before < _SLICE_BYTES).order_by(running.c.before)


_SLICE = {
    ("sqlite", 1): _SPAN,
    ("sqlite", -1): _READ.order_by(_c.seq.desc()),
    ("postgresql", 1): _light(1),
    ("postgresql", -1): _light(-1),
}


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
            retry_key=retry and retry.key,
            fingerprint=retry and retry.fingerprint,
            previous_play=reversal and reversal.previous_play,
            reverse_patch=reversal and dumped(reversal.patch).decode(),
        )
        if game.key_name:
            now = int(entry.at.timestamp()) * 1000
            self._sql.run(MAKE_DUE, game=game.id, seq=entry.seq, key_name=game.key_name, now=now)
        if entry.amends:
            self._sql.run(_AMEND, game=game.id, number=entry.amends, amended_by=entry.seq)
        return len(body) + len(",")

    def restore(self, game_id: str, lines: Sequence[ImportedLine]) -> None:
        self._sql.run_many(_RESTORE, [{"game_id": game_id, "body": line.text, **line._asdict()} for line in lines])

    def entry(self, game: Game[Any], seq: int) -> Entry | None:
        return next(iter(self.entries(game, seq - 1, 1)), None)

    def entries(self, game: Game[Any], after: int, limit: int) -> list[Entry]:
        return [_entry(game, line.text) for line in self.lines(game, after, limit)]

    def lines(self, game: Game[Any], after: int, limit: int) -> list[Line]:
        rows = self._sql.rows(_SPAN, game=game.id, after=after, through=min(after + limit, game.version))
        return [Line(row[0], _text(game, row)) for row in rows]

    def slice(self, game: Game[Any], seqs: range) -> list[Narrated]:
        first, last = sorted([seqs[0], seqs[-1]])
        query, told, size = _SLICE[self._sql.dialect, seqs.step], [], 0
        for row in self._sql.each(query, game=game.id, after=first - 1, through=min(last, game.version)):
            told.append(_narrated(game, row))
            if (size := size + len(f"{row[1]}{row[-1]}".encode())) >= _SLICE_BYTES:
                break
        return told

    def latest_told(self, game: Game[Any], count: int) -> list[Narrated]:
        rows = self._sql.rows(_LATEST_TOLD, game=game.id, after=0, through=game.version, count=count)
        return [_narrated(game, row) for row in reversed(rows)]

    def replay(self, game: Game[Any], key: str) -> tuple[Entry, str] | None:
        row = self._sql.row(_REPLAY, game=game.id, key=key)
        entry = self.entry(game, row[0]) if row else None
        return (entry, row[1]) if entry else None

    def withdraw(self, game_id: str, seq: int, by: int) -> Reversal:
        self._sql.run(_WITHDRAW, game=game_id, number=seq, withdrawn_by=by)
        return self._reversal(game_id, seq)

    def put_back(self, game_id: str, seq: int, by: int) -> Reversal:
        undo, flips = self._sql.row(_FLIPS, game=game_id, number=seq)
        self._sql.run(_PUT_BACK, game=game_id, number=seq, withdrawn_by=None, flips=f"{flips or ''} {undo} {by}")
        return self._reversal(game_id, undo)

    def is_removed_note(self, game_id: str, seq: int) -> bool:
        row = self._sql.row(_LATEST_AMENDMENT, game=game_id, number=seq)
        return bool(row and row[0]) and json.loads(row[0])["kind"] == NOTE_REMOVAL

    def trim(self, game_id: str, keep: int) -> None:
        self._sql.run(_TRIM, game=game_id, keep=keep)

    def _reversal(self, game_id: str, seq: int) -> Reversal:
        patch, previous_play = self._sql.row(_REVERSAL, game=game_id, number=seq)
        return Reversal(json.loads(patch), previous_play)


def _entry(game: Game[Any], text: str) -> Entry:
    return adapter_for(game.rules.entry).validate_json(text)


def _narrated(game: Game[Any], row: Any) -> Narrated:
    return Narrated(_entry(game, _text(game, row)), row[-1] and _entry(game, row[-1]))


def _text(game: Game[Any], row: Any) -> str:
    _, body, withdrawn_by, flips, _ = row
    seqs = [*map(int, (flips or "").split()), *([withdrawn_by] if withdrawn_by else [])]
    is_withdrawn = sum(seq <= game.version for seq in seqs) % 2
    # Only a number, a time and a string come before this field, so the first match is the field itself.
    return str(body.replace('"withdrawn":false', '"withdrawn":true', 1) if is_withdrawn else body)
