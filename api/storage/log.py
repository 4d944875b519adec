"""Each game's entries. Only an erasure rewrites one: `withdrawn` is filled in as it is read."""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from sqlalchemy import Integer, Select, Text, and_, bindparam, case, func, insert, literal, or_, select, update

from api.storage.codec import decoded, encoded
from api.storage.models import EntryRow
from api.storage.sql import Sql, among, bound, table_of
from api.storage.webhooks import MAKE_DUE
from domain.core.game import Game
from domain.core.limits import KIB, MIB
from domain.core.log import NOTE, SEED_ENDINGS, Entry
from domain.core.logged import Logged
from domain.core.patches import Step
from domain.ports import ImportedLine, Retried, Retry, Reversal, StoredEntry

_entries = table_of(EntryRow)
_c, _other = _entries.c, _entries.alias("other").c
_SLICE_BYTES = 128 * KIB
_LIGHT_BYTES = 4 * MIB
_SLICE_ENTRIES = 100
_UNTOUCHED_AT_ONCE = 200
_GAME, _SAME_GAME = _c.game_id == bindparam("game"), _other.game_id == _c.game_id
_THIS = _GAME & (_c.seq == bindparam("number"))
_ADD = insert(_entries).values(bound(*_c.keys()))
_UNSET = dict.fromkeys(_c.keys())
_GET = among(
    select(_c.seq, _c.parent, _c.amended_by, _c.seats, _c.affects, _c.withdrawn_by, _c.flips, _c.body).where(_GAME),
    _c.seq,
)
# Reading an entry also reads its parent and some of its children.
_PARENT_SIZE = select(_other.size).where(_SAME_GAME, _other.seq == _c.parent).scalar_subquery()
_CHILDREN_SIZE = select(func.sum(_other.size)).where(_SAME_GAME, _other.parent == _c.seq).scalar_subquery()
_WEIGHTS = select(_c.seq, _c.size + func.coalesce(_PARENT_SIZE, 0) + func.coalesce(_CHILDREN_SIZE, 0)).where(_GAME)
_WEIGHTS_AMONG = among(_WEIGHTS, _c.seq)
_FOLLOWERS = among(select(_c.seq).where(_GAME, _c.parent.is_not(None), _c.kind == NOTE), _c.parent)
_ABOUT = (
    select(_c.passage)
    .distinct()
    .where(_GAME, _c.cards.is_not(None), _c.cards.like(bindparam("card")), _c.passage.is_not(None))
    .limit(bindparam("most", type_=Integer))
)
_AMENDMENTS = select(_c.seq).where(_GAME, _c.parent == bindparam("number"), _c.kind != NOTE)
_CARD_EDITS = select(_c.seq).where(
    _GAME,
    _c.cards.is_not(None),
    _c.cards.like(bindparam("card")),
    or_(_c.kind == "add-card", _c.kind == "edit-card"),
)
_SEED_END = (
    select(_other.ends_seed)
    .where(_SAME_GAME, _other.seq > _c.seq, _other.ends_seed.is_not(None))
    .order_by(_other.seq)
    .limit(1)
)
_REVEALED = among(select(_c.seq).where(_GAME, _SEED_END.scalar_subquery() == "reveal"), _c.seq)
_IS_UNTOUCHED = and_(
    _c.size < bindparam("most", type_=Integer),
    *(each.is_(None) for each in (_c.parent, _c.amended_by, _c.seats, _c.cards, _c.withdrawn_by, _c.flips)),
)
_UNTOUCHED = (
    select(case((_IS_UNTOUCHED, _c.body)))
    .where(_GAME, _c.seq >= bindparam("first"), _c.seq <= bindparam("last"))
    .order_by(_c.seq)
)
_RETRIED = select(_c.seq, _c.fingerprint).where(_GAME, _c.retry_key == bindparam("key"))
_REVERSAL = select(_c.reverse_patch, _c.previous_play).where(_THIS)
_FLIPS = select(_c.withdrawn_by, _c.flips).where(_THIS)
_WITHDRAW = update(_entries).where(_THIS).values(bound("withdrawn_by"))
_PUT_BACK = update(_entries).where(_THIS).values(bound("withdrawn_by", "flips"))
_LATEST_AMENDMENT = select(func.max(_c.seq)).where(
    _GAME, _c.parent == bindparam("number"), _c.kind != NOTE, _c.seq <= bindparam("version")
)
_UNDOING_ROW = select(_other.reverse_patch).where(_SAME_GAME, _other.seq == _c.withdrawn_by).scalar_subquery()
_NEXT_PATCH = case((_c.withdrawn_by.is_(None), _c.reverse_patch), else_=_UNDOING_ROW)
_IS_REVERSIBLE = select(_c.seq).where(_THIS, _NEXT_PATCH.is_not(None))
_IN_SPAN = _GAME & (_c.seq >= bindparam("first")) & (_c.seq <= bindparam("last"))
_IS_REVISED = or_(_c.parent.is_not(None), _c.amended_by.is_not(None), _c.withdrawn_by.is_not(None))
_REVISED = select(_c.seq).where(_IN_SPAN, _IS_REVISED)
_PATCH_LENGTHS = among(select(_c.seq, func.length(_c.reverse_patch)).where(_GAME), _c.seq)
_PATCHES = among(select(_c.reverse_patch).where(_GAME).order_by(_c.seq), _c.seq)
_STORED = among(select(_c.body, _c.reverse_patch, _c.fingerprint, _c.size).where(_GAME), _c.seq)
_OVERWRITE = update(_entries).where(_THIS).values(bound("body", "reverse_patch", "fingerprint", "size"))
_AMEND = update(_entries).where(_THIS).values(bound("amended_by"))


@cache
def _next_weights(step: int, passages_but: tuple[str, ...] | None) -> Select[Any]:
    query = _WEIGHTS.where(_c.seq >= bindparam("first"), _c.seq <= bindparam("last"))
    if passages_but is not None:
        kinds = (_c.kind != literal(kind, Text) for kind in passages_but)
        query = query.where(_c.passage + 0 == _c.seq, _c.withdrawn_by.is_(None), *kinds)
    return query.order_by(_c.seq if step > 0 else _c.seq.desc()).limit(bindparam("most", type_=Integer))


@cache
def _select_revised_weights(step: int, kinds: tuple[str, ...]) -> Select[Any]:
    revised = [column.is_not(None) for column in (_c.withdrawn_by, _c.flips, _c.amended_by)]
    return _next_weights(step, None).where(or_(*revised, *(_c.kind == literal(kind, Text) for kind in kinds)))


class SqlLog:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def append(self, game: Game[Any], logged: Logged, reversal: Reversal | None, retry: Retry | None) -> int:
        entry = logged.entry
        row = _row(game.id, ImportedLine.of(logged, encoded(entry).decode()))
        if logged.affects != ():
            row["affects"] = json.dumps(logged.affects)
        if retry:
            row |= {"retry_key": retry.key, "fingerprint": retry.fingerprint}
        if reversal:
            row |= {"previous_play": reversal.previous_play, "reverse_patch": encoded(reversal.patch).decode()}
        self._sql.run_one(_ADD, row)
        if game.key_name:
            now = int(entry.at.timestamp()) * 1000
            self._sql.run(MAKE_DUE, game=game.id, seq=entry.seq, key_name=game.key_name, now=now)
        if entry.amends:
            self._sql.run(_AMEND, game=game.id, number=entry.amends, amended_by=entry.seq)
        return int(row["size"])

    def restore(self, game_id: str, lines: Sequence[ImportedLine]) -> None:
        self._sql.run_many(_ADD, [_row(game_id, line) for line in lines])

    def get(self, game: Game[Any], seqs: Sequence[int]) -> list[Logged]:
        family = _Family(game)
        wanted = {seq for seq in seqs if seq <= game.version}
        while rows := self._sql.rows_among(_GET, wanted, game=game.id):
            wanted = family.add([self._as_of_version(game, row) for row in rows])
        return [family.logged(seq) for seq in seqs if seq <= game.version and family.has(seq)]

    def get_if_light(self, game: Game[Any], seqs: Sequence[int]) -> list[Logged] | None:
        weights = self._sql.rows_among(_WEIGHTS_AMONG, seqs if len(seqs) > 1 else (), game=game.id)
        return self.get(game, seqs) if sum(weight for _, weight in weights) <= _LIGHT_BYTES else None

    def slice(self, game: Game[Any], seqs: range) -> list[Logged]:
        return self._slice(game, seqs, _SLICE_ENTRIES, _next_weights(seqs.step, None))

    def slice_among(self, game: Game[Any], seqs: Sequence[int]) -> list[Logged]:
        weights = sorted(self._sql.rows_among(_WEIGHTS_AMONG, seqs[:_SLICE_ENTRIES], game=game.id))
        return self.get(game, _take_a_slice(weights))

    def untouched(self, game: Game[Any], seqs: range) -> list[str | None]:
        last = seqs[:_UNTOUCHED_AT_ONCE][-1]
        return [text for (text,) in self._sql.rows(_UNTOUCHED, game=game.id, first=seqs[0], last=last, most=4 * KIB)]

    def passages(self, game: Game[Any], seqs: range, most: int, but: Sequence[str] = ()) -> list[Logged]:
        return self._slice(game, seqs, most, _next_weights(seqs.step, tuple(but)))

    def slice_of_revised(self, game: Game[Any], seqs: range, kinds: Sequence[str]) -> list[Logged]:
        return self._slice(game, seqs, _SLICE_ENTRIES, _select_revised_weights(seqs.step, tuple(kinds)))

    def list_amendments(self, game: Game[Any], seq: int) -> list[int]:
        rows = self._sql.rows(_AMENDMENTS, game=game.id, number=seq)
        return sorted(amendment for (amendment,) in rows if amendment <= game.version)

    def list_card_edits(self, game_id: str, card: int) -> list[int]:
        return sorted(seq for (seq,) in self._sql.rows(_CARD_EDITS, game=game_id, card=f"% {card} %"))

    def followers(self, game: Game[Any], heads: Sequence[Logged]) -> list[Logged]:
        rows = self._sql.rows_among(_FOLLOWERS, (each.entry.seq for each in heads), game=game.id)
        return self.get(game, sorted(seq for (seq,) in rows))

    def passages_about(self, game_id: str, card: int, most: int) -> list[int]:
        return [seq for (seq,) in self._sql.rows(_ABOUT, game=game_id, card=f"% {card} %", most=most)]

    def revealed_among(self, game_id: str, seqs: Collection[int]) -> set[int]:
        return {seq for (seq,) in self._sql.rows_among(_REVEALED, seqs, game=game_id)}

    def retried(self, game_id: str, key: str) -> Retried | None:
        row = self._sql.row(_RETRIED, game=game_id, key=key)
        return Retried(*row) if row else None

    def withdraw(self, game_id: str, seq: int, by: int) -> Reversal:
        self._sql.run(_WITHDRAW, game=game_id, number=seq, withdrawn_by=by)
        return self._reversal(game_id, seq)

    def put_back(self, game_id: str, seq: int, by: int) -> Reversal:
        undo, flips = self._sql.row(_FLIPS, game=game_id, number=seq)
        self._sql.run(_PUT_BACK, game=game_id, number=seq, withdrawn_by=None, flips=f"{flips or ''} {undo} {by}")
        return self._reversal(game_id, undo)

    def is_reversible(self, game_id: str, seq: int) -> bool:
        return self._sql.row(_IS_REVERSIBLE, game=game_id, number=seq) is not None

    def list_revised(self, game_id: str, seqs: range) -> list[int]:
        return [seq for (seq,) in self._sql.rows(_REVISED, game=game_id, first=seqs[0], last=seqs[-1])]

    def patches(self, game_id: str, seqs: Sequence[int]) -> list[Sequence[Step]]:
        lengths = sorted(self._sql.rows_among(_PATCH_LENGTHS, seqs, game=game_id))
        rows = self._sql.rows_among(_PATCHES, _take_a_slice(lengths), game=game_id)
        return [json.loads(patch or "[]") for (patch,) in rows]

    def get_stored(self, game: Game[Any], seqs: Collection[int]) -> list[StoredEntry]:
        return [
            StoredEntry(decoded(game.rules.entry, body), json.loads(patch or "null"), fingerprint, size)
            for body, patch, fingerprint, size in self._sql.rows_among(_STORED, seqs, game=game.id)
        ]

    def overwrite(self, game_id: str, entries: Sequence[StoredEntry]) -> int:
        rows: list[dict[str, Any]] = []
        for each in entries:
            body = encoded(each.entry)
            rows.append(
                {
                    "game": game_id,
                    "number": each.entry.seq,
                    "body": body.decode(),
                    "reverse_patch": None if each.patch is None else encoded(each.patch).decode(),
                    "fingerprint": each.fingerprint,
                    "size": len(body) + len(","),
                }
            )
        self._sql.run_many(_OVERWRITE, rows)
        return int(sum(row["size"] for row in rows) - sum(each.size for each in entries))

    def _as_of_version(self, game: Game[Any], row: Any) -> Any:
        """A long download reads the log as it stood when it began, so it must not lose a note to a later rewrite."""
        seq, parent, amended_by, *rest = row
        if amended_by is None or amended_by <= game.version:
            return row
        (amended_by,) = self._sql.row(_LATEST_AMENDMENT, game=game.id, number=seq, version=game.version)
        return seq, parent, amended_by, *rest

    def _slice(self, game: Game[Any], seqs: range, most: int, query: Select[Any]) -> list[Logged]:
        if not seqs:
            return []
        first, last = sorted([seqs[0], seqs[-1]])
        rows = self._sql.rows(query, game=game.id, first=first, last=min(last, game.version), most=most)
        return self.get(game, _take_a_slice(rows))

    def _reversal(self, game_id: str, seq: int) -> Reversal:
        patch, previous_play = self._sql.row(_REVERSAL, game=game_id, number=seq)
        return Reversal(json.loads(patch), previous_play)


class _Family:
    """Some rows, with their parents and their latest amendments."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._rows: dict[int, Any] = {}
        self._entries: dict[int, Entry] = {}

    def add(self, rows: Iterable[Any]) -> set[int]:
        """Returns the relatives that are still to be read."""
        relatives = set()
        for seq, parent, amended_by, seats, affects, withdrawn_by, flips, body in rows:
            if (withdrawn_by or flips) and _is_withdrawn(self._game, withdrawn_by, flips):
                # Only a number, a time and a string come before this field, so the first match is the field itself.
                body = body.replace('"withdrawn":false', '"withdrawn":true', 1)
            self._entries[seq] = decoded(self._game.rules.entry, body)
            flipped_by = withdrawn_by or (int(flips.split()[-1]) if flips else None)
            self._rows[seq] = parent, amended_by, seats, flipped_by, affects
            relatives |= {parent, amended_by}
        return relatives - {None} - self._rows.keys()

    def has(self, seq: int) -> bool:
        return seq in self._rows

    def logged(self, seq: int) -> Logged:
        parent, amended_by, seats, flipped_by, affects = self._rows[seq]
        return Logged(
            self._entries[seq],
            seats and _tuple(seats),
            self.logged(parent) if parent in self._rows else None,
            self._entries.get(amended_by),
            flipped_by,
            _tuple(affects) if affects else (),
        )


def _take_a_slice(weights: Sequence[tuple[int, int | None]]) -> list[int]:
    """Takes seqs with their weights in bytes, and returns the first few: at least one, and no more than are light."""
    before = accumulate((weight or 0 for _, weight in weights), initial=0)
    return [seq for (seq, _), size in zip(weights, before, strict=False) if size < _SLICE_BYTES]


def _tuple(text: str) -> tuple[Any, ...] | None:
    items = json.loads(text)
    return None if items is None else tuple(items)


def _is_withdrawn(game: Game[Any], withdrawn_by: int | None, flips: str | None) -> bool:
    seqs = [*map(int, (flips or "").split()), *([withdrawn_by] if withdrawn_by else [])]
    return bool(sum(seq <= game.version for seq in seqs) % 2)


def _row(game_id: str, line: ImportedLine) -> dict[str, Any]:
    return _UNSET | {
        "game_id": game_id,
        "seq": line.seq,
        "kind": line.kind,
        "size": len(line.text.encode()) + len(","),
        "passage": line.passage,
        "parent": line.parent,
        "cards": f" {' '.join(map(str, sorted(line.cards)))} " if line.cards else None,
        "ends_seed": line.kind if line.kind in SEED_ENDINGS else None,
        "seats": None if line.seats is None else json.dumps(line.seats),
        "withdrawn_by": line.withdrawn_by,
        "amended_by": line.amended_by,
        "body": line.text,
    }
