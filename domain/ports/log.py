"""Declares how the entries of each game's log are stored."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from domain.core.game import AnyGame
from domain.core.history.log import Entry
from domain.core.history.logged import LoggedEntry
from domain.core.history.patches import Step


@dataclass(frozen=True)
class Reversal:
    """Says how to undo one entry. An undo has a reversal too, which says how to redo."""

    patch: Sequence[Step]
    previous_play: int | None
    """The seq of the play that is next in line to be undone, or redone, once this one has been."""


@dataclass(frozen=True)
class Retry:
    """Identifies a request, so that it is recognised if it is sent again."""

    key: str
    """A digest of the idempotency key and of who sent it."""
    fingerprint: str
    """A digest of the request itself."""


class EarlierUse(NamedTuple):
    """Records what an idempotency key was first used for."""

    seq: int
    fingerprint: str | None
    """The digest of the first request, or None if its words have been erased."""


@dataclass(frozen=True)
class StoredEntry:
    """Holds every stored part of one entry that can contain someone's words."""

    entry: Entry
    patch: Sequence[Step] | None
    fingerprint: str | None
    size: int


class ImportedLine(NamedTuple):
    """Holds an entry in the form in which it is stored. It is cheap to send from the process that read an export."""

    seq: int
    kind: str
    text: str
    """The entry as JSON."""
    seats: tuple[str, ...] | None = None
    parent: int | None = None
    passage: int | None = None
    cards: Collection[int] = ()
    withdrawn_by: int | None = None
    amended_by: int | None = None
    is_heading: bool = False

    @classmethod
    def from_entry(cls, logged: LoggedEntry, text: str) -> "ImportedLine":
        """Builds the stored form of an entry, given the entry's JSON."""
        parent_seq = None
        if logged.parent:
            parent_seq = logged.parent.entry.seq
        return cls(
            seq=logged.entry.seq,
            kind=logged.entry.kind,
            text=text,
            seats=logged.seats,
            parent=parent_seq,
            passage=logged.passage,
            cards=logged.cards,
            is_heading=logged.entry.is_heading,
        )


class LogStore(Protocol):
    """Stores each game's entries.

    A method that takes a game reads the log as it stood at that game's version, so it ignores any later undo or
    rewrite. A *slice* is the first few of the entries that were asked for: at least one if any exist, and no more than
    it is cheap to hold in memory.
    """

    def append(self, game: AnyGame, logged: LoggedEntry, reversal: Reversal | None, retry: Retry | None) -> int:
        """Adds an entry to the end of the log, and returns its size in bytes."""

    def restore(self, game_id: str, lines: Sequence[ImportedLine]) -> None:
        """Adds entries that come from an export."""

    def get(self, game: AnyGame, seqs: Sequence[int]) -> list[LoggedEntry]:
        """Loads those of these entries that exist, in the order given."""

    def get_if_light(self, game: AnyGame, seqs: Sequence[int]) -> list[LoggedEntry] | None:
        """Does the same as `get`, but returns None if the entries and what follows them are too big to hold at once."""

    def load_slice(self, game: AnyGame, seqs: range) -> list[LoggedEntry]:
        """Loads a slice of these entries, in the range's order."""

    def load_slice_among(self, game: AnyGame, seqs: Sequence[int]) -> list[LoggedEntry]:
        """Loads a slice of these entries. Their seqs must rise, but may have gaps."""

    def load_slice_of_kinds(self, game: AnyGame, seqs: range, kinds: Collection[str]) -> list[LoggedEntry]:
        """Loads a slice of the entries that are of one of these kinds."""

    def load_slice_about(self, game: AnyGame, seqs: range, card: int) -> list[LoggedEntry]:
        """Loads a slice of the entries that are filed under this card, or ever were."""

    def load_passages(
        self, game: AnyGame, seqs: range, most: int, skipped_kinds: Sequence[str] = (), card: int | None = None
    ) -> list[LoggedEntry]:
        """Loads a slice of the entries that begin a passage, are not undone and are of no skipped kind.

        With `card`, it loads only those whose passage holds something that is filed under that card, or ever was.
        """

    def load_slice_of_revised(self, game: AnyGame, seqs: range, kinds: Sequence[str]) -> list[LoggedEntry]:
        """Loads a slice of the entries that were ever undone or rewritten, or that are of one of these kinds."""

    def load_raw_json(self, game: AnyGame, seqs: range) -> list[str | None]:
        """Returns the stored JSON of the first few entries.

        An entry that is long, secret or affected by a later entry has None in its place.
        """

    def load_followers(self, game: AnyGame, heads: Sequence[LoggedEntry]) -> list[LoggedEntry]:
        """Loads the notes that follow these entries, in order."""

    def list_amendments(self, game: AnyGame, seq: int) -> list[int]:
        """Returns the seqs of the entries that rewrote or removed this one's narration, in order."""

    def list_card_edits(self, game_id: str, card: int) -> list[int]:
        """Returns the seqs of the entries that added or edited this card, or another with a note about it, in order."""

    def find_passages_about(self, game_id: str, card: int, most: int) -> list[int]:
        """Returns the seqs of the passages that hold anything which is filed under this card."""

    def find_passages_with_headings(self, game_id: str) -> list[int]:
        """Returns, in order, the seqs of the passages that hold the heading of a chapter, or ever did."""

    def find_revealed(self, game_id: str, seqs: Collection[int]) -> set[int]:
        """Returns those of these seqs whose entries were made under a seed that has been revealed."""

    def find_earlier_use(self, game_id: str, key: str) -> EarlierUse | None:
        """Returns what a `Retry.key` was first used for, or None if it is new."""

    def withdraw(self, game_id: str, seq: int, by: int) -> Reversal:
        """Marks an entry as undone by the entry `by`, and returns its reversal."""

    def put_back(self, game_id: str, seq: int, by: int) -> Reversal:
        """Marks an entry as redone by the entry `by`, and returns the reversal of the undo that withdrew it."""

    def is_reversible(self, game_id: str, seq: int) -> bool:
        """Says whether there is a patch that would undo this entry or, if it is withdrawn, redo it."""

    def list_revised(self, game_id: str, seqs: range) -> list[int]:
        """Returns those of these seqs whose entries are withdrawn or rewritten, or follow or amend another entry."""

    def load_patches(self, game_id: str, seqs: Sequence[int]) -> list[Sequence[Step]]:
        """Loads the reverse patches of a slice of these entries. An entry that has none gives an empty patch."""

    def get_stored(self, game: AnyGame, seqs: Collection[int]) -> list[StoredEntry]:
        """Loads entries just as they are stored, for an erasure to rewrite."""

    def overwrite(self, game_id: str, entries: Sequence[StoredEntry]) -> int:
        """Stores rewritten entries in place of the originals, and returns the bytes by which they have grown."""
