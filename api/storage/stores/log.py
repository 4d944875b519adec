"""Stores each game's log.

Only an erasure rewrites an entry's JSON. Undos and amendments are recorded in other columns, and applied as the entry
is read, so the log can be read as it stood at any version of the game.

Long stretches of the log are read in slices. One query weighs the entries, and a second reads as many as fit.
"""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from api.storage.models import EntryRow
from api.storage.sql import Query, ResultRow, Sql, get_table
from api.storage.stores import log_statements as statements
from api.storage.stores.log_rows import ParsedEntryRow, build_card_pattern, build_logged, build_row, parse_row
from api.storage.stores.sizes import measure_in_export
from api.storage.stores.slices import take_slice
from api.storage.stores.webhooks import extend_backlogs
from domain.core.game import Game
from domain.core.history.logged import LoggedEntry
from domain.core.history.patches import Step
from domain.core.limits import KIB, MIB
from domain.ports import EarlierUse, ImportedLine, Retry, Reversal, StoredEntry
from schemas.codec import decode, encode

_SLICE_BYTES = 128 * KIB
_SLICE_ENTRIES = 100
_MAX_BYTES_AT_ONCE = 4 * MIB
"""The most that `get_if_light` will read."""
_UNTOUCHED_AT_ONCE = 200
_UNTOUCHED_ENTRY_BYTES = 4 * KIB
"""`load_raw_json` leaves out entries of this size or more, so that its result is small without being weighed."""


class SqlLog:
    """Implements `domain.ports.LogStore`."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    # Writing entries.

    def append(self, game: Game[Any], logged: LoggedEntry, reversal: Reversal | None, retry: Retry | None) -> int:
        """Adds an entry to the log and to the webhooks' backlogs. Returns the entry's size in bytes."""
        entry = logged.entry
        line = ImportedLine.from_entry(logged, encode(entry).decode())
        row = build_row(game.id, line)
        if logged.affects != ():
            row["affects"] = json.dumps(logged.affects)
        if retry is not None:
            row["retry_key"] = retry.key
            row["fingerprint"] = retry.fingerprint
        if reversal is not None:
            row["previous_play"] = reversal.previous_play
            row["reverse_patch"] = encode(reversal.patch).decode()
        self._sql.insert_row(get_table(EntryRow), row)

        if game.key_name:
            extend_backlogs(self._sql, key_name=game.key_name, game_id=game.id, seq=entry.seq, logged_at=entry.at)
        if entry.amends:
            self._sql.execute(statements.UPDATE_AMENDED_BY, game=game.id, entry=entry.amends, amended_by=entry.seq)
        size: int = row["size"]
        return size

    def restore(self, game_id: str, lines: Sequence[ImportedLine]) -> None:
        """Adds entries from an export. They are not sent to webhooks."""
        self._sql.execute_many(statements.INSERT_ENTRY, [build_row(game_id, line) for line in lines])

    # Reading entries.

    def get(self, game: Game[Any], seqs: Sequence[int]) -> list[LoggedEntry]:
        """Returns those of the entries that exist at the game's version, in the order given."""
        past_seqs = [seq for seq in seqs if seq <= game.version]
        rows = self._read_with_relatives(game, past_seqs)
        return [build_logged(seq, rows) for seq in past_seqs if seq in rows]

    def get_if_light(self, game: Game[Any], seqs: Sequence[int]) -> list[LoggedEntry] | None:
        """Returns the entries, or None if they are too large to hold at once. A single entry is always returned."""
        if len(seqs) > 1:
            weights = self._sql.fetch_among(statements.SELECT_WEIGHTS, seqs, game=game.id)
            if sum(row.weight for row in weights) > _MAX_BYTES_AT_ONCE:
                return None
        return self.get(game, seqs)

    def load_slice(self, game: Game[Any], seqs: range) -> list[LoggedEntry]:
        """Returns the first slice of these entries, in the range's order."""
        query = statements.select_span_weights(ascending=seqs.step > 0)
        return self._read_slice(game, seqs, query, limit=_SLICE_ENTRIES)

    def load_slice_among(self, game: Game[Any], seqs: Sequence[int]) -> list[LoggedEntry]:
        """Returns the first slice of these entries, whose seqs must be in rising order."""
        weights = self._sql.fetch_among(statements.SELECT_WEIGHTS, seqs[:_SLICE_ENTRIES], game=game.id)
        return self.get(game, _choose_slice(_sort_by_seq(weights)))

    def load_slice_of_kinds(self, game: Game[Any], seqs: range, kinds: Collection[str]) -> list[LoggedEntry]:
        """Returns the first slice of the entries that are of one of these kinds."""
        # An index has each kind in order, so a query for each kind reads less than one for all of them would.
        query = statements.select_weights_of_kind(ascending=seqs.step > 0)
        weights: list[ResultRow] = []
        for kind in set(kinds):
            weights += self._weigh(game, seqs, query, limit=_SLICE_ENTRIES, kind=kind)
        weights.sort(key=lambda row: seqs.index(row.seq))
        return self.get(game, _choose_slice(weights[:_SLICE_ENTRIES]))

    def load_slice_about(self, game: Game[Any], seqs: range, card: int) -> list[LoggedEntry]:
        """Returns the first slice of the entries that are filed under this card, or ever were."""
        query = statements.select_weights_about_card(ascending=seqs.step > 0)
        return self._read_slice(game, seqs, query, limit=_SLICE_ENTRIES, card_pattern=build_card_pattern(card))

    def load_passages(
        self, game: Game[Any], seqs: range, most: int, skipped_kinds: Sequence[str] = (), card: int | None = None
    ) -> list[LoggedEntry]:
        """Returns the first slice of the entries that start a passage, are not undone and are of no skipped kind."""
        query = statements.select_passage_weights(
            ascending=seqs.step > 0, excluded_kinds=tuple(skipped_kinds), is_about_card=card is not None
        )
        if card is None:
            return self._read_slice(game, seqs, query, limit=most)
        return self._read_slice(game, seqs, query, limit=most, card_pattern=build_card_pattern(card))

    def load_slice_of_revised(self, game: Game[Any], seqs: range, kinds: Sequence[str]) -> list[LoggedEntry]:
        """Returns the first slice of the entries that were ever undone or rewritten, or are of one of these kinds."""
        query = statements.select_revised_weights(ascending=seqs.step > 0, included_kinds=tuple(kinds))
        return self._read_slice(game, seqs, query, limit=_SLICE_ENTRIES)

    def load_raw_json(self, game: Game[Any], seqs: range) -> list[str | None]:
        """Returns the stored JSON of the first entries, with None for any that cannot be served just as it is."""
        batch = seqs[:_UNTOUCHED_AT_ONCE]
        rows = self._sql.fetch_all(
            statements.SELECT_UNTOUCHED_BODIES,
            game=game.id,
            first=batch[0],
            last=batch[-1],
            max_bytes=_UNTOUCHED_ENTRY_BYTES,
        )
        return [row.untouched_body for row in rows]

    def find_earlier_use(self, game_id: str, key: str) -> EarlierUse | None:
        """Finds the entry that was made with this idempotency key."""
        row = self._sql.fetch_optional(statements.SELECT_BY_RETRY_KEY, game=game_id, key=key)
        if row is None:
            return None
        return EarlierUse(seq=row.seq, fingerprint=row.fingerprint)

    def find_revealed(self, game_id: str, seqs: Collection[int]) -> set[int]:
        """Returns the seqs of those entries that were made under a seed which has since been revealed."""
        return {row.seq for row in self._sql.fetch_among(statements.SELECT_REVEALED, seqs, game=game_id)}

    # Finding related entries.

    def load_followers(self, game: Game[Any], heads: Sequence[LoggedEntry]) -> list[LoggedEntry]:
        """Returns the notes that follow any of these entries, oldest first."""
        head_seqs = [head.entry.seq for head in heads]
        rows = self._sql.fetch_among(statements.SELECT_FOLLOWERS, head_seqs, game=game.id)
        return self.get(game, sorted(row.seq for row in rows))

    def list_amendments(self, game: Game[Any], seq: int) -> list[int]:
        """Returns the seqs of the entries that rewrote or removed this entry's narration, oldest first."""
        rows = self._sql.fetch_all(statements.SELECT_AMENDMENTS, game=game.id, entry=seq)
        return sorted(row.seq for row in rows if row.seq <= game.version)

    def list_card_edits(self, game_id: str, card: int) -> list[int]:
        """Returns the seqs of the additions and edits of cards that are filed under this card, oldest first."""
        rows = self._sql.fetch_all(statements.SELECT_CARD_EDITS, game=game_id, card_pattern=build_card_pattern(card))
        return sorted(row.seq for row in rows)

    def find_passages_about(self, game_id: str, card: int, most: int) -> list[int]:
        """Returns the seqs of the passages that hold anything which is filed under this card."""
        rows = self._sql.fetch_all(
            statements.SELECT_PASSAGES_ABOUT_CARD, game=game_id, card_pattern=build_card_pattern(card), limit=most
        )
        return [row.passage for row in rows]

    def find_passages_with_headings(self, game_id: str) -> list[int]:
        """Returns the seqs of the passages that hold the heading of a chapter, or ever did, oldest first."""
        return sorted(
            row.passage for row in self._sql.fetch_all(statements.SELECT_PASSAGES_WITH_HEADINGS, game=game_id)
        )

    # Undoing and redoing.

    def withdraw(self, game_id: str, seq: int, by: int) -> Reversal:
        """Records that the entry `by` undoes this entry, and returns how to reverse this one."""
        self._sql.execute(statements.WITHDRAW_ENTRY, game=game_id, entry=seq, withdrawn_by=by)
        return self._read_reversal(game_id, seq)

    def put_back(self, game_id: str, seq: int, by: int) -> Reversal:
        """Records that the entry `by` redoes this entry, and returns how to reverse the undo that withdrew it."""
        row = self._sql.fetch_one(statements.SELECT_FLIPS, game=game_id, entry=seq)
        undo_seq = row.withdrawn_by
        earlier_flips = row.flips or ""
        flips = f"{earlier_flips} {undo_seq} {by}"
        self._sql.execute(statements.PUT_BACK_ENTRY, game=game_id, entry=seq, withdrawn_by=None, flips=flips)
        return self._read_reversal(game_id, undo_seq)

    def is_reversible(self, game_id: str, seq: int) -> bool:
        """Returns whether the patch is stored that would undo this entry or, if it is undone, redo it."""
        return self._sql.fetch_optional(statements.SELECT_IF_REVERSIBLE, game=game_id, entry=seq) is not None

    # Erasing.

    def list_revised(self, game_id: str, seqs: range) -> list[int]:
        """Returns the seqs of those entries that are undone or rewritten, or that follow or amend another."""
        rows = self._sql.fetch_all(statements.SELECT_REVISED, game=game_id, first=seqs[0], last=seqs[-1])
        return [row.seq for row in rows]

    def load_patches(self, game_id: str, seqs: Sequence[int]) -> list[Sequence[Step]]:
        """Returns the reverse patches of the first slice of these entries. An entry without one gets an empty patch."""
        weights = self._sql.fetch_among(statements.SELECT_PATCH_WEIGHTS, seqs, game=game_id)
        chosen_seqs = _choose_slice(_sort_by_seq(weights))
        patches: list[Sequence[Step]] = []
        for row in self._sql.fetch_among(statements.SELECT_PATCHES, chosen_seqs, game=game_id):
            if row.reverse_patch is None:
                patches.append([])
            else:
                patches.append(json.loads(row.reverse_patch))
        return patches

    def get_stored(self, game: Game[Any], seqs: Collection[int]) -> list[StoredEntry]:
        """Returns the entries exactly as they are stored, with no undo or amendment applied."""
        stored_entries = []
        for row in self._sql.fetch_among(statements.SELECT_STORED_ENTRIES, seqs, game=game.id):
            entry = decode(game.rules.entry, row.body)
            patch = None
            if row.reverse_patch is not None:
                patch = json.loads(row.reverse_patch)
            stored_entries.append(StoredEntry(entry=entry, patch=patch, fingerprint=row.fingerprint, size=row.size))
        return stored_entries

    def overwrite(self, game_id: str, entries: Sequence[StoredEntry]) -> int:
        """Replaces the stored entries, and returns the number of bytes by which the log has grown."""
        rows = []
        growth = 0
        for stored in entries:
            body = encode(stored.entry)
            size = measure_in_export(body)
            growth += size - stored.size
            reverse_patch = None
            if stored.patch is not None:
                reverse_patch = encode(stored.patch).decode()
            rows.append(
                {
                    "game": game_id,
                    "entry": stored.entry.seq,
                    "body": body.decode(),
                    "reverse_patch": reverse_patch,
                    "fingerprint": stored.fingerprint,
                    "size": size,
                }
            )
        self._sql.execute_many(statements.OVERWRITE_ENTRY, rows)
        return growth

    def _read_with_relatives(self, game: Game[Any], seqs: Iterable[int]) -> dict[int, ParsedEntryRow]:
        """Reads these entries, then their parents and latest amendments, and so on until none is missing."""
        rows: dict[int, ParsedEntryRow] = {}
        missing_seqs = set(seqs)
        while missing_seqs:
            relatives = set()
            for row in self._sql.fetch_among(statements.SELECT_ENTRIES, missing_seqs, game=game.id):
                amended_by = self._find_latest_amendment(game, row)
                rows[row.seq] = parse_row(game, row, amended_by)
                relatives.add(row.parent)
                relatives.add(amended_by)
            missing_seqs = {seq for seq in relatives if seq is not None and seq not in rows}
        return rows

    def _find_latest_amendment(self, game: Game[Any], row: ResultRow) -> int | None:
        """Returns the seq of the entry's latest amendment as of the game's version.

        A long download reads the log as it stood when the download began, so it must not lose a note to a later
        rewrite.
        """
        amended_by: int | None = row.amended_by
        if amended_by is not None and amended_by > game.version:
            latest = self._sql.fetch_one(
                statements.SELECT_LATEST_AMENDMENT, game=game.id, entry=row.seq, version=game.version
            )
            amended_by = latest.seq
        return amended_by

    def _read_slice(self, game: Game[Any], seqs: range, select_weights: Query, **values: object) -> list[LoggedEntry]:
        """Weighs the first of the entries with the given query, and reads as many of them as fit in a slice."""
        return self.get(game, _choose_slice(self._weigh(game, seqs, select_weights, **values)))

    def _weigh(self, game: Game[Any], seqs: range, select_weights: Query, **values: object) -> Sequence[ResultRow]:
        """Runs a query for the weights of a span's entries. `values` has its `limit`, and whatever else it needs."""
        if not seqs:
            return []
        first = min(seqs[0], seqs[-1])
        last = max(seqs[0], seqs[-1])
        return self._sql.fetch_all(select_weights, game=game.id, first=first, last=min(last, game.version), **values)

    def _read_reversal(self, game_id: str, seq: int) -> Reversal:
        row = self._sql.fetch_one(statements.SELECT_REVERSAL, game=game_id, entry=seq)
        return Reversal(patch=json.loads(row.reverse_patch), previous_play=row.previous_play)


def _choose_slice(weights: Iterable[ResultRow]) -> list[int]:
    """Returns the seqs of as many of the weighed entries as fit in one slice."""
    return [row.seq for row in take_slice(weights, _SLICE_BYTES)]


def _sort_by_seq(rows: Iterable[ResultRow]) -> list[ResultRow]:
    return sorted(rows, key=lambda row: row.seq)
