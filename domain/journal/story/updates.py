"""Works out what one entry did to the passages, for a client that keeps its own copy of them by seq."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.core.access import Caller
from domain.core.game import Game
from domain.core.history.log import ERASE, SEAT, Entry
from domain.core.history.logged import LoggedEntry
from domain.journal.privacy.visibility import VisibilityContext, is_hidden_whole, may_read
from domain.journal.story.excerpts import Excerpt, load_story_excerpt
from domain.journal.story.passages import Passage
from domain.ports import UnitOfWork

MOST_AFFECTED = 100
"""The most earlier passages that one entry lists as changed. Beyond that, a client reads the story again."""


@dataclass(frozen=True)
class PassageUpdate:
    """Tells a client how to bring its copy of the passages up to date after one entry."""

    passages: Sequence[Passage] | None
    """The passages to add or replace, or None if the client must read them all again."""
    dropped: Sequence[int] = ()
    """The seqs of the passages to remove."""


def sort_if_few(seqs: Sequence[int]) -> tuple[int, ...] | None:
    """Sorts the seqs of the passages that an entry changed. Returns None if there are too many to list."""
    if len(seqs) > MOST_AFFECTED:
        return None
    return tuple(sorted(seqs))


def load_affected_passages(uow: UnitOfWork, game: Game[Any], logged: LoggedEntry) -> Excerpt | None:
    """Loads the passages that an entry changed or added. Returns None if they are too much to send."""
    if logged.affects is None:
        return None
    earlier_heads = uow.log.get_if_light(game, logged.affects)
    if earlier_heads is None:
        return None

    heads = list(earlier_heads)
    if logged.passage == logged.entry.seq:
        heads.append(logged)
    return load_story_excerpt(uow, game, heads)


def build_passage_update(
    caller: Caller, logged: LoggedEntry, context: VisibilityContext, affected: Excerpt | None
) -> PassageUpdate:
    """Builds one caller's update for an entry. `affected` holds the passages that the entry changed or added."""
    if is_hidden_whole(caller, logged, context) and not _may_hide_words_from(caller, logged, context):
        # Sending the passages would give away what the secret has to do with.
        return PassageUpdate(passages=())
    if affected is None or _changes_ownership(caller, logged.entry):
        return PassageUpdate(passages=None)

    passages = [item.passage for item in affected.list_passages(caller)]
    shown_seqs = {passage.seq for passage in passages}
    dropped = []
    for head in affected.logged:
        is_left_out = head.entry.seq != logged.entry.seq and head.entry.seq not in shown_seqs
        if is_left_out and _may_have_been_shown(caller, head, logged.entry, affected.visibility):
            dropped.append(head.entry.seq)
    return PassageUpdate(passages=passages, dropped=dropped)


def _may_have_been_shown(caller: Caller, head: LoggedEntry, new_entry: Entry, context: VisibilityContext) -> bool:
    """Says whether the caller may have had a passage before the new entry, and so can be told to drop it."""
    if new_entry.kind == ERASE and is_hidden_whole(caller, head, context):
        # An erasure hides nothing, so this was hidden already. They must not learn that the erasure touched it.
        return False
    return head.seats is None or may_read(caller, head, context)


def _may_hide_words_from(caller: Caller, logged: LoggedEntry, context: VisibilityContext) -> bool:
    """Says whether an entry that is hidden from the caller may hide words that they could read until then."""
    makes_a_secret = bool(logged.entry.request.get("secret"))
    if logged.parent and logged.entry.amends:
        original = replace(logged.parent, amendment=None)
        if not may_read(caller, original, context):
            return False
        return makes_a_secret or original.entry.actor.id == caller.id
    return makes_a_secret and logged.entry.card is not None


def _changes_ownership(caller: Caller, entry: Entry) -> bool:
    """Says whether an entry made the caller an owner or stopped them being one, which changes all that they see."""
    if entry.kind != SEAT or entry.request.get("seat") != caller.id:
        return False
    was_owner = entry.request.get("was") == "owner"
    is_owner = entry.request.get("role") == "owner"
    return was_owner != is_owner
