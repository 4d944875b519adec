"""Keeps one game in dictionaries, behind the domain's ports, so that a rule is tested with no database.

It has no transactions, slices or sizes, which `tests/storage` covers. `tests/http/test_games_in_memory.py` checks that
a game which is kept here reads the same as one on a server.
"""

import json
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from domain.core.cards import CardMetadata
from domain.core.history.logged import LoggedEntry
from domain.ports import EarlierUse, ImportedLine, Services, StoredEntry, UnitOfWork
from schemas.codec import encode, get_adapter


def to_json(value):
    """Returns a value as a client would read it."""
    return json.loads(encode(value))


class MemoryGames:
    """Keeps the one game, and ignores its id."""

    def __init__(self):
        self.game = None

    def get(self, game_id, *, lock=False):
        return self.game

    def add(self, game, hidden_since):
        self.game = game

    def save(self, game):
        self.game = game

    def publish(self, game):
        self.game = game

    def set_erasure(self, game_id, erasure):
        self.game = replace(self.game, erasure=erasure)

    def build_state(self, rules, plain):
        return get_adapter(rules.state).validate_python(plain)


class MemoryRow:
    """Holds one entry of the log, along with what later entries have done to it."""

    def __init__(self, line, reversal=None, affects=()):
        self.line = line
        self.text = line.text
        self.reversal = reversal
        self.affects = affects
        self.withdrawn_by = line.withdrawn_by
        self.amended_by = line.amended_by
        self.put_back_by = None

    @property
    def patch(self):
        if self.reversal is None:
            return None
        return self.reversal.patch

    @property
    def is_revised(self):
        """Says whether the entry has ever been undone or rewritten."""
        return any((self.amended_by, self.withdrawn_by, self.put_back_by))

    @property
    def is_touched(self):
        """Says whether the stored JSON may differ from what an owner is shown."""
        return self.is_revised or bool(self.line.parent or self.line.cards) or self.line.seats is not None


class MemoryLog:
    """Keeps the entries as JSON, as a database does, so that whatever cannot be stored fails here too."""

    def __init__(self):
        self.rows = {}
        self.retries = {}

    def append(self, game, logged, reversal, retry):
        entry = logged.entry
        if reversal:
            reversal = replace(reversal, patch=to_json(reversal.patch))
        line = ImportedLine.from_entry(logged, encode(entry).decode())
        self.rows[entry.seq] = MemoryRow(line, reversal, logged.affects)
        if entry.amends:
            self.rows[entry.amends].amended_by = entry.seq
        if retry:
            self.retries[retry.key] = EarlierUse(seq=entry.seq, fingerprint=retry.fingerprint)
        return 0

    def restore(self, game_id, lines):
        for line in lines:
            self.rows[line.seq] = MemoryRow(line)

    def get(self, game, seqs):
        return [self._read_logged(game, self.rows[seq]) for seq in seqs if seq in self.rows]

    def get_if_light(self, game, seqs):
        return self.get(game, seqs)

    def load_slice(self, game, seqs):
        return self.get(game, seqs)

    def load_slice_among(self, game, seqs):
        return self.get(game, seqs)

    def load_slice_of_revised(self, game, seqs, kinds):
        rows = [self.rows[seq] for seq in seqs]
        return [self._read_logged(game, row) for row in rows if row.is_revised or row.line.kind in kinds]

    def load_raw_json(self, game, seqs):
        rows = [self.rows[seq] for seq in seqs]
        return [None if row.is_touched else row.text for row in rows]

    def load_slice_of_kinds(self, game, seqs, kinds):
        return self.get(game, [seq for seq in seqs if self.rows[seq].line.kind in kinds])

    def load_slice_about(self, game, seqs, card):
        return self.get(game, [seq for seq in seqs if card in self.rows[seq].line.cards])

    def load_passages(self, game, seqs, most, skipped_kinds=(), card=None):
        if card:
            filed_seqs = self.find_passages_about(game.id, card, game.version)
            seqs = [seq for seq in seqs if seq in filed_seqs]
        head_seqs = []
        for seq in seqs:
            row = self.rows[seq]
            if row.line.passage == seq and not row.withdrawn_by and row.line.kind not in skipped_kinds:
                head_seqs.append(seq)
        return self.get(game, head_seqs[:most])

    def load_followers(self, game, heads):
        head_seqs = {head.entry.seq for head in heads}
        note_seqs = [line.seq for line in self._list_lines() if line.parent in head_seqs and line.kind == "note"]
        return self.get(game, note_seqs)

    def list_amendments(self, game, seq):
        return [line.seq for line in self._list_lines() if line.parent == seq and line.kind != "note"]

    def list_card_edits(self, game_id, card):
        lines = [line for line in self._list_lines() if line.kind in ("add-card", "edit-card")]
        return [line.seq for line in lines if card in line.cards]

    def find_passages_about(self, game_id, card, most):
        passage_seqs = {line.passage for line in self._list_lines() if card in line.cards and line.passage}
        return sorted(passage_seqs)[:most]

    def find_passages_with_headings(self, game_id):
        return sorted({line.passage for line in self._list_lines() if line.is_heading and line.passage})

    def find_revealed(self, game_id, seqs):
        seed_endings = [line for line in self._list_lines() if line.kind in ("reveal", "import", "reseed")]
        revealed_seqs = set()
        for seq in seqs:
            later_endings = [line for line in seed_endings if line.seq > seq]
            if later_endings and later_endings[0].kind == "reveal":
                revealed_seqs.add(seq)
        return revealed_seqs

    def find_earlier_use(self, game_id, key):
        return self.retries.get(key)

    def withdraw(self, game_id, seq, by):
        self.rows[seq].withdrawn_by = by
        return self.rows[seq].reversal

    def put_back(self, game_id, seq, by):
        row = self.rows[seq]
        undo = self.rows[row.withdrawn_by]
        row.withdrawn_by = None
        row.put_back_by = by
        return undo.reversal

    def is_reversible(self, game_id, seq):
        row = self.rows[seq]
        if row.withdrawn_by:
            row = self.rows[row.withdrawn_by]
        return row.reversal is not None

    def list_revised(self, game_id, seqs):
        rows = [self.rows[seq] for seq in seqs]
        return [row.line.seq for row in rows if row.line.parent or row.amended_by or row.withdrawn_by]

    def load_patches(self, game_id, seqs):
        return [self.rows[seq].patch or [] for seq in seqs]

    def get_stored(self, game, seqs):
        return [
            StoredEntry(entry=self._read_entry(game, seq), patch=self.rows[seq].patch, fingerprint=None, size=0)
            for seq in seqs
        ]

    def overwrite(self, game_id, entries):
        for stored in entries:
            row = self.rows[stored.entry.seq]
            row.text = encode(stored.entry).decode()
            if row.reversal:
                row.reversal = replace(row.reversal, patch=to_json(stored.patch))
        return 0

    def _list_lines(self):
        return [row.line for row in self.rows.values()]

    def _read_entry(self, game, seq):
        return get_adapter(game.rules.entry).validate_json(self.rows[seq].text)

    def _read_logged(self, game, row):
        entry = self._read_entry(game, row.line.seq)
        if row.withdrawn_by:
            entry = replace(entry, withdrawn=True)
        parent = None
        if row.line.parent:
            parent = self._read_logged(game, self.rows[row.line.parent])
        amendment = None
        if row.amended_by:
            amendment = self._read_entry(game, row.amended_by)
        return LoggedEntry(
            entry=entry,
            seats=row.line.seats,
            parent=parent,
            amendment=amendment,
            flipped_by=row.withdrawn_by or row.put_back_by,
            affects=row.affects,
        )


class MemoryCards:
    """Keeps the cards. What is known about a removed card stays in the other dictionaries."""

    def __init__(self):
        self.by_id = {}
        self.touched = {}
        self.author_ids = {}
        self.secret_since = {}

    def load_metadata(self, game_id, ids=None):
        if ids is None:
            ids = self.by_id.keys()
        metadata = {}
        for card in self.get(game_id, ids):
            metadata[card.id] = CardMetadata(
                kind=card.kind,
                status=card.status,
                pinned=card.pinned,
                secret_since=self.secret_since[card.id],
                touched=self.touched[card.id],
                size=0,
                filed_by=self.author_ids[card.id],
            )
        return metadata

    def get(self, game_id, ids):
        return [self.by_id[card_id] for card_id in sorted(set(ids)) if card_id in self.by_id]

    def list_ids(self, game_id, *, with_secrets, **filters):
        cards = self._list_shown(with_secrets)
        for name, value in filters.items():
            cards = [card for card in cards if value in (None, getattr(card, name))]
        return sorted(card.id for card in cards)

    def rank(self, game_id, most, *, with_secrets):
        cards = [card for card in self._list_shown(with_secrets) if card.pinned or card.status == "open"]
        cards.sort(key=lambda card: (self.touched[card.id], card.id), reverse=True)
        pinned = [card.id for card in cards if card.pinned]
        threads = [card.id for card in cards if not card.pinned and card.kind == "thread"]
        others = [card.id for card in cards if not card.pinned and card.kind != "thread"]
        return (pinned + threads + others)[:most]

    def count_by_kind(self, game_id, *, with_secrets):
        return Counter(card.kind for card in self._list_shown(with_secrets))

    def _list_shown(self, with_secrets):
        return [card for card in self.by_id.values() if with_secrets or not card.secret]

    def put(self, game_id, card, touched, filed_by, secret_since):
        self.by_id[card.id] = card
        self.touched[card.id] = touched
        self.author_ids[card.id] = filed_by
        self.secret_since[card.id] = secret_since
        return 0

    def touch(self, game_id, ids, seq):
        self.touched.update(dict.fromkeys(ids, seq))

    def find_secret_cards(self, game_id, ids):
        return {card_id: self.secret_since[card_id] for card_id in ids if self.secret_since.get(card_id)}

    def find_author(self, game_id, card_id):
        return self.author_ids.get(card_id)

    def remove(self, game_id, card_id, filed_by, secret_since):
        self.by_id.pop(card_id, None)
        self.author_ids[card_id] = filed_by
        self.secret_since[card_id] = secret_since


class MemoryTables:
    """Keeps the game's own tables."""

    def __init__(self):
        self.by_id = {}
        self.seqs = {}

    def get(self, game_id, slug):
        return self.by_id.get(slug)

    def load_sizes(self, game_id):
        return dict.fromkeys(self.by_id, 0)

    def load_names(self, game_id):
        return {slug: table.name for slug, table in self.by_id.items()}

    def load_upload_seqs(self, game_id):
        return dict(self.seqs)

    def put(self, game_id, table, seq):
        self.by_id[table.id] = table
        self.seqs[table.id] = seq
        return 0

    def remove(self, game_id, slug):
        del self.by_id[slug]
        del self.seqs[slug]


class MemoryTokens:
    """Keeps the tokens, without their secrets."""

    def __init__(self):
        self.by_id = {}

    def load_all(self, game_id):
        return list(self.by_id.values())

    def find_seat(self, game_id, external_id):
        for token in self.by_id.values():
            if token.external_id == external_id:
                return token
        return None

    def add(self, game_id, token, digest):
        self.by_id[token.id] = token

    def change(self, game_id, token):
        self.by_id[token.id] = token


class MemoryErasureSteps:
    """Keeps the steps that an erasure has yet to take."""

    def __init__(self):
        self.steps = []

    def put(self, game_id, first, steps):
        self.steps[first:] = steps

    def remove_from(self, game_id, first):
        del self.steps[first:]

    def take_next(self, game_id):
        if not self.steps:
            return None
        return self.steps.pop(0)


class MemoryRepository:
    """Runs each piece of work at once, on the same stores."""

    def __init__(self):
        self.uow = UnitOfWork(
            games=MemoryGames(),
            log=MemoryLog(),
            tables=MemoryTables(),
            tokens=MemoryTokens(),
            cards=MemoryCards(),
            webhooks=None,
            erasure_steps=MemoryErasureSteps(),
        )

    async def read(self, work):
        return work(self.uow)

    async def write(self, work, *, uses_reserve=False):
        return work(self.uow)

    def queue(self, game_id):
        return nullcontext()

    async def scrub(self):
        """There are no stray copies to drop."""

    def dump(self):
        """Returns all that is kept of the game, as text."""
        game = self.uow.games.game
        log = [(row.text, row.patch) for row in self.uow.log.rows.values()]
        rows = [*self.uow.cards.by_id.values(), *self.uow.tables.by_id.values(), *self.uow.tokens.by_id.values()]
        return encode([game.title, game.state, log, rows]).decode()


class FixedSystem:
    """Provides a clock that only a test moves, and ids and seeds that are the same in every run."""

    def __init__(self, name):
        self._name = name
        self._numbers = count(1)
        self.time = datetime(2026, 1, 1, tzinfo=UTC)

    def now(self):
        return self.time

    def make_id(self):
        return f"{self._name}-{next(self._numbers)}"

    def make_seed(self):
        return self.make_id()

    def make_secret(self):
        return self.make_id()

    async def give_way(self):
        """Nothing else is waiting."""

    async def share_work(self, name, work, seconds):
        await work()
        return True


def make_services(name):
    """Makes empty storage for one game, whose ids begin with this name."""
    return Services(repository=MemoryRepository(), system=FixedSystem(name), announce_change=lambda game_id: None)


def finish(coroutine):
    """Runs a use case to its end. Nothing here ever waits, so it needs no event loop."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value
    raise AssertionError("A use case waited for something outside the game.")


def collect(parts):
    """Returns every part of a read that comes in parts."""

    async def read_all():
        return [part async for part in parts]

    return finish(read_all())
