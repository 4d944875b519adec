"""What one entry did to the passages, for a client that only puts and drops them by seq."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.core.access import Caller
from domain.core.game import Game
from domain.core.log import ERASE, SEAT, Entry
from domain.core.logged import Logged
from domain.journal.excerpts import Excerpt, story_excerpt_of
from domain.journal.passages import Passage
from domain.journal.visibility import Hindsight, is_hidden_whole, may_read
from domain.ports import UnitOfWork

MOST_AFFECTED = 100


@dataclass(frozen=True)
class PassageUpdate:
    passages: Sequence[Passage] | None
    dropped: Sequence[int] = ()


def listable(seqs: Sequence[int]) -> tuple[int, ...] | None:
    return tuple(sorted(seqs)) if len(seqs) <= MOST_AFFECTED else None


def affected_by(uow: UnitOfWork, game: Game[Any], logged: Logged) -> Excerpt | None:
    """None where that is too much to send."""
    if logged.affects is None:
        return None
    earlier = uow.log.get_if_light(game, logged.affects)
    own = [logged] if logged.passage == logged.entry.seq else []
    return None if earlier is None else story_excerpt_of(uow, game, [*earlier, *own])


def update_for(caller: Caller, logged: Logged, hindsight: Hindsight, affected: Excerpt | None) -> PassageUpdate:
    # Or the passages would tell what a secret has to do with.
    if is_hidden_whole(caller, logged, hindsight) and not _takes_something_from(caller, logged, hindsight):
        return PassageUpdate(())
    if affected is None or _changes_what_they_see(caller, logged.entry):
        return PassageUpdate(None)
    passages = [each.passage for each in affected.passages(caller)]
    if logged.entry.kind == ERASE:
        # It hides nothing, so what is hidden was never theirs to drop, and they must not learn that it had a part.
        shown_at_all = [each for each in affected.logged if not is_hidden_whole(caller, each, affected.hindsight)]
        affected = replace(affected, logged=shown_at_all)
    shown = {logged.entry.seq, *(each.seq for each in passages)}
    once_seen = [each for each in affected.logged if each.seats is None or may_read(caller, each, affected.hindsight)]
    return PassageUpdate(passages, [each.entry.seq for each in once_seen if each.entry.seq not in shown])


def _takes_something_from(caller: Caller, logged: Logged, hindsight: Hindsight) -> bool:
    """Says whether an entry that is hidden from the caller may hide words that they could read until then."""
    makes_a_secret = bool(logged.entry.request.get("secret"))
    if logged.parent and logged.entry.amends:
        could_read = may_read(caller, replace(logged.parent, amendment=None), hindsight)
        return could_read and (makes_a_secret or logged.parent.entry.actor.id == caller.id)
    return makes_a_secret and logged.entry.card is not None


def _changes_what_they_see(caller: Caller, entry: Entry) -> bool:
    if entry.kind != SEAT or entry.request.get("seat") != caller.id:
        return False
    return (entry.request.get("was") == "owner") != (entry.request.get("role") == "owner")
