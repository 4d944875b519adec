"""The entries whose words have been erased and are still on the disk. Listing them is quick, and rewriting is not."""

import json
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from sqlalchemy import bindparam, delete, select, text, update

from api.storage.codec import decoded, encoded
from api.storage.models import EntryRow, ScrubRow
from api.storage.sql import Sql, bound, table_of
from domain.core.game import Game
from domain.core.limits import KIB
from domain.core.log import Erasing
from domain.journal.redacting import erased

_scrubs, _entries = table_of(ScrubRow), table_of(EntryRow)
_s, _e = _scrubs.c, _entries.c
_SLICE_BYTES = 512 * KIB
_ITS_ENTRY = (_s.game_id == _e.game_id) & (_s.seq == _e.seq)
PENDING = select(_s.erasing).where(_ITS_ENTRY).scalar_subquery()
_ADD = {
    dialect: text(
        f"INSERT INTO scrubs (game_id, seq, erasing) SELECT :game, CAST(value AS INTEGER), :erasing FROM {each} "
        "WHERE true ON CONFLICT (game_id, seq) DO UPDATE SET erasing = scrubs.erasing | excluded.erasing"
    )
    for dialect, each in {
        "sqlite": "json_each(:seqs)",
        "postgresql": "json_array_elements_text(CAST(:seqs AS JSON))",
    }.items()
}
_GAMES = select(_s.game_id).distinct()
_ITS = _s.game_id == bindparam("game")
_SIZE = select(_e.size).where(_ITS_ENTRY).scalar_subquery()
_NEXT = select(_s.seq, _SIZE).where(_ITS).order_by(_s.seq).limit(200)
_SLICE = _ITS & (_s.seq <= bindparam("last"))
_READ = select(_e.seq, _s.erasing, _e.size, _e.fingerprint, _e.reverse_patch, _e.body).where(_SLICE, _ITS_ENTRY)
_REWRITE = (
    update(_entries)
    .where(_e.game_id == bindparam("game"), _e.seq == bindparam("number"))
    .values(bound("size", "fingerprint", "reverse_patch", "body"))
)
_DONE = delete(_scrubs).where(_SLICE)


def add(sql: Sql, game_id: str, entries: Mapping[int, Erasing]) -> None:
    for erasing in set(entries.values()):
        seqs = [seq for seq, each in entries.items() if each == erasing]
        sql.run(_ADD[sql.dialect], game=game_id, erasing=int(erasing), seqs=json.dumps(seqs))


def games(sql: Sql) -> list[str]:
    return [game_id for (game_id,) in sql.rows(_GAMES)]


def work_off_a_slice(sql: Sql, game: Game[Any]) -> int | None:
    waiting = sql.rows(_NEXT, game=game.id)
    if not waiting:
        return None
    before = accumulate((size or 0 for _, size in waiting), initial=0)
    last = max(seq for (seq, _), size in zip(waiting, before, strict=False) if size < _SLICE_BYTES)
    rows = sql.rows(_READ, game=game.id, last=last)
    rewritten = [_rewritten(game, seq, Erasing(erasing), *rest) for seq, erasing, _, *rest in rows]
    sql.run_many(_REWRITE, rewritten)
    sql.run(_DONE, game=game.id, last=last)
    return int(sum(row[2] for row in rows) - sum(row["size"] for row in rewritten))


def _rewritten(
    game: Game[Any], seq: int, erasing: Erasing, fingerprint: str | None, patch: str | None, body: str
) -> dict[str, Any]:
    entry = erased(decoded(game.rules.entry, body), erasing)
    content = encoded(entry)
    # An undo's patch holds the words of the play that it undid, and not its own.
    patch_holds_them = (Erasing.QUOTES if entry.undoes else Erasing.WORDS) in erasing
    return {
        "game": game.id,
        "number": seq,
        "size": len(content) + len(","),
        "fingerprint": None if entry.erased else fingerprint,
        "reverse_patch": None if patch_holds_them else patch,
        "body": content.decode(),
    }
