"""Describes what an erasure was asked to remove, and the steps that carry it out.

Both are stored, so that an erasure survives a crash. The field names in this module are therefore stored data.
"""

import re
from dataclasses import dataclass
from typing import Any

from domain.core.access import Caller

ERASED = "[erased]"
"""The stand-in for an erased text, in a field that cannot be left empty."""

_STAND_IN = re.compile(r"\[erased( \d{1,10}\.\d{1,10})?\]")


def make_key_stand_in(erasure_number: int, key_number: int) -> str:
    """Makes the stand-in for an erased key of a mapping. It is numbered, since it must differ from every other key."""
    return f"[erased {erasure_number}.{key_number}]"


def is_stand_in(text: str) -> bool:
    """Says whether a text is what an erasure leaves in place of a value or a key."""
    return _STAND_IN.fullmatch(text) is not None


@dataclass(frozen=True, kw_only=True)
class ErasureScope:
    """Says which words an erasure removes. Only one of the fields is given."""

    entries: tuple[int, ...] = ()
    """The seqs of the entries that lose all the words that were sent with them."""
    notes: tuple[int, ...] = ()
    """The seqs of the entries that lose only their narration."""
    card: int | None = None
    """The id of a card whose words are removed, along with the narration that is filed under it."""
    actor: str | None = None
    """The id of a person whose words are all removed."""


@dataclass(frozen=True, slots=True)
class Replacement:
    """Replaces the whole value at a path with a stand-in."""

    path: tuple[str | int, ...]
    stand_in: Any
    renames_key: bool = False
    """Whether it replaces the key of a mapping that ends the path, instead of that key's value."""


@dataclass(frozen=True)
class EntryRewrite:
    """Lists the changes that an erasure makes to one entry and to its reverse patch."""

    in_entry: tuple[Replacement, ...] = ()
    in_patch: tuple[Replacement, ...] = ()
    sentences: tuple[str, ...] = ()
    """The names of the entry's sentences that may quote an erased text. Each is written again from the facts."""


@dataclass(frozen=True, kw_only=True)
class ErasureStep:
    """A step is the part of an erasure that is carried out in one commit."""

    entries: tuple[tuple[EntryRewrite, tuple[int, ...]], ...] = ()
    """Pairs of a rewrite and the seqs of the entries that it applies to."""
    rewritten_cards: tuple[tuple[int, tuple[Replacement, ...]], ...] = ()
    """Pairs of a card's id and the replacements to make on that card."""
    removed_cards: tuple[int, ...] = ()
    in_state: tuple[Replacement, ...] = ()

    @property
    def weight(self) -> int:
        """Counts roughly how many things the step lists, as a measure of the work of storing it."""
        count = len(self.rewritten_cards) + len(self.removed_cards) + len(self.in_state)
        for rewrite, seqs in self.entries:
            count += len(rewrite.in_entry) + len(rewrite.in_patch) + len(seqs)
        return count


@dataclass(frozen=True, kw_only=True)
class ErasureOutcome:
    """Holds what the erasure's own log entry will report, once all of its steps are done."""

    erased_entries: int
    passages: tuple[int, ...] | None
    """The seqs of the passages that the erasure changes, or None if there are too many to list."""
    changes_anything: bool


@dataclass(frozen=True, kw_only=True)
class PendingErasure:
    """Records an erasure that has been accepted and is not finished. Its game takes no other command meanwhile."""

    number: int
    """A number that no other erasure of this game has. It makes the stand-ins for keys unique."""
    caller: Caller
    scope: ErasureScope
    request: dict[str, Any]
    retry_key: str
    """A key that distinguishes this erasure from any other, and finds its log entry afterwards."""
    fingerprint: str
    outcome: ErasureOutcome | None = None
    """This is None until the erasure's steps have been planned and stored."""
