"""What an erasure is asked for, and what it then has to do. Both are stored, so that it survives a crash."""

import re
from dataclasses import dataclass
from typing import Any

from domain.core.access import Caller

ERASED = "[erased]"
"""This stands in for an erased text wherever a field needs one."""
_STAND_IN = re.compile(r"\[erased( \d{1,10}\.\d{1,10})?\]")


def name_erased_key(erasure: int, number: int) -> str:
    """Makes the stand-in for an erased key of a mapping, which must differ from every other key."""
    return f"[erased {erasure}.{number}]"


def is_stand_in(text: str) -> bool:
    return _STAND_IN.fullmatch(text) is not None


@dataclass(frozen=True, kw_only=True)
class ErasureScope:
    """Whose words, or which, an erasure is to take. Only one of these is given."""

    entries: tuple[int, ...] = ()
    notes: tuple[int, ...] = ()
    card: int | None = None
    actor: str | None = None


@dataclass(frozen=True, slots=True)
class Replacement:
    """A whole value, or one key of a mapping, and what takes its place."""

    path: tuple[str | int, ...]
    stand_in: Any
    renames_key: bool = False


@dataclass(frozen=True)
class EntryRewrite:
    """What an erasure does to one entry."""

    in_entry: tuple[Replacement, ...] = ()
    in_patch: tuple[Replacement, ...] = ()
    sentences: tuple[str, ...] = ()
    """The names of those of its sentences that may quote an erased text, and so give way to a plain line."""


@dataclass(frozen=True, kw_only=True)
class ErasureStep:
    """As much of an erasure as is done in one commit."""

    entries: tuple[tuple[EntryRewrite, tuple[int, ...]], ...] = ()
    """Each rewrite comes with the seqs of the entries that it is for."""
    rewritten_cards: tuple[tuple[int, tuple[Replacement, ...]], ...] = ()
    removed_cards: tuple[int, ...] = ()
    in_state: tuple[Replacement, ...] = ()

    @property
    def weight(self) -> int:
        """Roughly how many things it lists."""
        in_entries = sum(len(each.in_entry) + len(each.in_patch) + len(seqs) for each, seqs in self.entries)
        return in_entries + len(self.rewritten_cards) + len(self.removed_cards) + len(self.in_state)


@dataclass(frozen=True, kw_only=True)
class ErasureOutcome:
    """What the erasure's own entry will say, once all its steps are done."""

    erased_entries: int
    passages: tuple[int, ...] | None
    """The passages that it changes, or None where they are too many to list."""
    changes_anything: bool


@dataclass(frozen=True, kw_only=True)
class PendingErasure:
    """An erasure that has been accepted and not finished. Its game takes no other command meanwhile."""

    number: int
    """No other erasure of this game has it, so it makes the stand-ins of keys unique."""
    caller: Caller
    scope: ErasureScope
    request: dict[str, Any]
    retry_key: str
    """This tells it from any other erasure, and finds its entry afterwards."""
    fingerprint: str
    outcome: ErasureOutcome | None = None
    """This is set once its steps have been worked out and stored."""
