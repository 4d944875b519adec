"""Keeps one game in dictionaries, behind the domain's ports, so that a rule is tested with no database.

It has no transactions, slices or sizes, which `tests/storage` covers. `tests/http/test_games_in_memory.py` checks that
a game which is kept here reads the same as one on a server.
"""

import json
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from domain.core.cards import CardMark
from domain.core.logged import Logged
from domain.ports import ImportedLine, Retried, Services, StoredEntry, UnitOfWork
from schemas.codec import adapter_for, dumped


def to_json(value):
    """Returns a value as a client would read it."""
    return json.loads(dumped(value))


class Games:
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

    def state_from(self, rules, plain):
        return adapter_for(rules.state).validate_python(plain)


class Row:
    """One entry of the log, with what later entries have done to it."""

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
        return self.reversal.patch if self.reversal else None

    @property
    def is_touched(self):
        marks = (self.line.parent, self.line.cards, self.amended_by, self.withdrawn_by, self.put_back_by)
        return any(marks) or self.line.seats is not None


class Log:
    def __init__(self):
        self.rows = {}
        self.retries = {}

    def append(self, game, logged, reversal, retry):
        entry = logged.entry
        if reversal:
            reversal = replace(reversal, patch=to_json(reversal.patch))
        self.rows[entry.seq] = Row(ImportedLine.of(logged, dumped(entry).decode()), reversal, logged.affects)
        if entry.amends:
            self.rows[entry.amends].amended_by = entry.seq
        if retry:
            self.retries[retry.key] = Retried(entry.seq, retry.fingerprint)
        return 0

    def restore(self, game_id, lines):
        for line in lines:
            self.rows[line.seq] = Row(line)

    def get(self, game, seqs):
        return [self._read_logged(game, self.rows[seq]) for seq in seqs if seq in self.rows]

    get_if_light = get
    slice = get
    slice_among = get

    def untouched(self, game, seqs):
        return [None if self.rows[seq].is_touched else self.rows[seq].text for seq in seqs]

    def passages(self, game, seqs, most, but=()):
        heads = [seq for seq in seqs if self.rows[seq].line.passage == seq and not self.rows[seq].withdrawn_by]
        wanted = [seq for seq in heads if self.rows[seq].line.kind not in but]
        return self.get(game, wanted[:most])

    def followers(self, game, heads):
        seqs = {each.entry.seq for each in heads}
        return self.get(game, [each.seq for each in self._list_lines() if each.parent in seqs and each.kind == "note"])

    def passages_about(self, game_id, card, most):
        return sorted({each.passage for each in self._list_lines() if card in each.cards and each.passage})[:most]

    def revealed_among(self, game_id, seqs):
        endings = [each for each in self._list_lines() if each.kind in ("reveal", "import", "reseed")]
        revealed = set()
        for seq in seqs:
            later = [each.kind for each in endings if each.seq > seq]
            if later[:1] == ["reveal"]:
                revealed.add(seq)
        return revealed

    def retried(self, game_id, key):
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
        return self.rows[self.rows[seq].withdrawn_by or seq].reversal is not None

    def list_revised(self, game_id, seqs):
        rows = [self.rows[seq] for seq in seqs]
        return [row.line.seq for row in rows if row.line.parent or row.amended_by or row.withdrawn_by]

    def patches(self, game_id, seqs):
        return [self.rows[seq].patch or [] for seq in seqs]

    def get_stored(self, game, seqs):
        return [StoredEntry(self._read_entry(game, seq), self.rows[seq].patch, None, 0) for seq in seqs]

    def overwrite(self, game_id, entries):
        for each in entries:
            row = self.rows[each.entry.seq]
            row.text = dumped(each.entry).decode()
            if row.reversal:
                row.reversal = replace(row.reversal, patch=to_json(each.patch))
        return 0

    def _list_lines(self):
        return [row.line for row in self.rows.values()]

    def _read_entry(self, game, seq):
        return adapter_for(game.rules.entry).validate_json(self.rows[seq].text)

    def _read_logged(self, game, row):
        entry = self._read_entry(game, row.line.seq)
        if row.withdrawn_by:
            entry = replace(entry, withdrawn=True)
        parent = self._read_logged(game, self.rows[row.line.parent]) if row.line.parent else None
        amendment = self._read_entry(game, row.amended_by) if row.amended_by else None
        return Logged(entry, row.line.seats, parent, amendment, row.withdrawn_by or row.put_back_by, row.affects)


class Cards:
    def __init__(self):
        self.held = {}
        self.touched = {}
        self.filers = {}
        self.secret_since = {}

    def marks(self, game_id, ids=None):
        marks = {}
        for card in self.get(game_id, self.held if ids is None else ids):
            since = self.secret_since[card.id]
            marks[card.id] = CardMark(card.kind, card.status, since, self.touched[card.id], 0, self.filers[card.id])
        return marks

    def get(self, game_id, ids):
        return [self.held[number] for number in sorted(set(ids)) if number in self.held]

    def put(self, game_id, card, touched, filed_by, secret_since):
        self.held[card.id] = card
        self.touched[card.id] = touched
        self.filers[card.id] = filed_by
        self.secret_since[card.id] = secret_since
        return 0

    def touch(self, game_id, ids, seq):
        self.touched.update(dict.fromkeys(ids, seq))

    def secret_among(self, game_id, ids):
        return {number: self.secret_since[number] for number in ids if self.secret_since.get(number)}

    def filed_by(self, game_id, card_id):
        return self.filers.get(card_id)

    def remove(self, game_id, card_id, filed_by, secret_since):
        self.held.pop(card_id, None)
        self.filers[card_id] = filed_by
        self.secret_since[card_id] = secret_since


class Tables:
    def __init__(self):
        self.held = {}
        self.seqs = {}

    def get(self, game_id, slug):
        return self.held.get(slug)

    def sizes(self, game_id):
        return dict.fromkeys(self.held, 0)

    def names(self, game_id):
        return {slug: table.name for slug, table in self.held.items()}

    def put_at(self, game_id):
        return dict(self.seqs)

    def put(self, game_id, table, seq):
        self.held[table.id] = table
        self.seqs[table.id] = seq
        return 0

    def remove(self, game_id, slug):
        del self.held[slug]
        del self.seqs[slug]


class Tokens:
    def __init__(self):
        self.held = {}

    def all(self, game_id):
        return list(self.held.values())

    def seat(self, game_id, external_id):
        return next((each for each in self.held.values() if each.external_id == external_id), None)

    def add(self, game_id, token, digest):
        self.held[token.id] = token

    def change(self, game_id, token):
        self.held[token.id] = token


class ErasureSteps:
    def __init__(self):
        self.left = []

    def put(self, game_id, first, steps):
        self.left[first:] = steps

    def remove_from(self, game_id, first):
        del self.left[first:]

    def take_next(self, game_id):
        return self.left.pop(0) if self.left else None


class Repository:
    def __init__(self):
        self.stored = UnitOfWork(Games(), Log(), Tables(), Tokens(), Cards(), None, ErasureSteps())

    async def read(self, work):
        return work(self.stored)

    async def write(self, work, *, uses_reserve=False):
        return work(self.stored)

    def queue(self, game_id):
        return nullcontext()

    async def forget(self):
        """There are no stray copies to drop."""

    def dump(self):
        """Returns all that is kept of the game, as text."""
        stored = self.stored
        game = stored.games.game
        log = [(row.text, row.patch) for row in stored.log.rows.values()]
        rows = [*stored.cards.held.values(), *stored.tables.held.values(), *stored.tokens.held.values()]
        return dumped([game.title, game.state, log, rows]).decode()


class System:
    """Its clock stands still, and its ids and seeds are the same in every run."""

    def __init__(self, name):
        self._name = name
        self._numbers = count(1)

    def now(self):
        return datetime(2026, 1, 1, tzinfo=UTC)

    def new_id(self):
        return f"{self._name}-{next(self._numbers)}"

    new_seed = new_id
    new_secret = new_id

    async def give_way(self):
        """Nothing else is waiting."""

    async def share_work(self, name, work, seconds):
        await work()
        return True


def make_services(name):
    """Makes room for one game, whose ids begin with this name."""
    return Services(Repository(), System(name), changed=lambda game_id: None)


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
