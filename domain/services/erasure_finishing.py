"""Carrying out an erasure that has been accepted, in many short commits, so that other games are served in between.

Its game takes no other command until it is done. All that it has yet to do is stored, so any process can finish it:
the one that was asked, one that is starting, or one that has a command for that game.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from domain.core.access import Caller
from domain.core.erasure import EntryRewrite, ErasureOutcome, ErasureStep, PendingErasure
from domain.core.errors import Unavailable
from domain.core.game import Game
from domain.core.log import ERASE, Report
from domain.core.wording import counted
from domain.journal.erasing.planning import Planner
from domain.journal.erasing.rewriting import apply_replacements, rewrite_entry, rewrite_game
from domain.journal.updates import MOST_AFFECTED, listable
from domain.ports import Retry, Services, StoredEntry, System, UnitOfWork
from domain.services.commands import Command, Decision
from domain.services.erasure_planning import make_planner, plan_steps, vocabulary_of
from domain.services.recording import take_turn

T = TypeVar("T")
_WAIT_SECONDS = 5
_MOST_WAITS = 10
_BATCH_WEIGHT = 5_000


class ErasureUnderWay(Exception):
    """A command has found its game being erased. `wait_out_erasures` handles this."""

    def __init__(self, erasure: PendingErasure) -> None:
        self.erasure = erasure


def require_no_erasure(game: Game[Any]) -> None:
    if game.erasure:
        raise ErasureUnderWay(game.erasure)


async def wait_out_erasures(
    services: Services, game_id: str, caller: Caller, attempt: Callable[[Caller], Awaitable[T]]
) -> T:
    """Makes the attempt, and makes it again if an erasure stood in its way and ends soon."""
    for _ in range(_MOST_WAITS):
        try:
            return await attempt(caller)
        except ErasureUnderWay as found:
            caller = _as_left_by(found.erasure, caller)
            if not await finish_erasure(services, game_id, _WAIT_SECONDS):
                break
    raise Unavailable("unavailable", "Words are being erased from this game. Try again in a moment.")


def _as_left_by(erasure: PendingErasure, caller: Caller) -> Caller:
    """A person who is erased loses their label, which their next entry must not bring back."""
    return replace(caller, label=None) if caller.id == erasure.scope.actor else caller


async def finish_erasure(services: Services, game_id: str, seconds: float | None = None) -> bool:
    """Finishes the game's erasure, if it has one. Returns False if that takes longer than `seconds`, and goes on."""
    return await services.system.share_work(f"erasure of {game_id}", partial(_finish, services, game_id), seconds)


async def _finish(services: Services, game_id: str) -> None:
    game = await services.repository.read(lambda uow: uow.games.get(game_id))
    if game is None or game.erasure is None:
        return
    outcome = game.erasure.outcome or await _plan(services, game, game.erasure)
    while await services.change_to_free_room(game_id, partial(_take_a_step, services.system, game_id)):
        await services.system.give_way()
    if outcome.changes_anything:
        await services.repository.forget()


async def _plan(services: Services, game: Game[Any], pending: PendingErasure) -> ErasureOutcome:
    try:
        planner = await make_planner(services, game, pending.caller, pending.scope, pending.number)
        count = await _store_steps(services, game, pending, planner)
    except Unavailable:
        raise
    except Exception:
        # Nothing has changed yet, and an erasure that cannot be planned must not shut its game for good.
        await services.change_to_free_room(game.id, partial(_call_off, game.id, pending))
        raise
    outcome = await services.repository.read(partial(_foresee_outcome, game.id, pending, planner, count))
    await services.change_to_free_room(game.id, partial(_close_plan, game.id, pending, count, outcome))
    return outcome


async def _store_steps(services: Services, game: Game[Any], pending: PendingErasure, planner: Planner) -> int:
    """Stores the steps a batch at a time, and returns how many there are. None is taken until the plan is closed.

    Two processes may plan at once. They come to the same steps, so it does not matter whose are kept.
    """

    def store(first: int, steps: Sequence[ErasureStep], uow: UnitOfWork) -> None:
        if _lock_if_unplanned(uow, game.id, pending):
            uow.erasure_steps.put(game.id, first, steps)

    count = 0
    batch: list[ErasureStep] = []
    async for step in plan_steps(services, game, pending.scope, planner):
        if step.weight:
            batch.append(step)
        if sum(each.weight for each in batch) >= _BATCH_WEIGHT:
            await services.change_to_free_room(game.id, partial(store, count, batch))
            count += len(batch)
            batch = []
    if batch:
        await services.change_to_free_room(game.id, partial(store, count, batch))
    return count + len(batch)


def _lock_if_unplanned(uow: UnitOfWork, game_id: str, pending: PendingErasure) -> Game[Any] | None:
    """Returns None if another process has got further with this erasure meanwhile."""
    game = uow.games.get(game_id, lock=True)
    return game if game and game.erasure == pending else None


def _call_off(game_id: str, pending: PendingErasure, uow: UnitOfWork) -> None:
    if _lock_if_unplanned(uow, game_id, pending):
        uow.erasure_steps.remove_from(game_id, 0)
        uow.games.set_erasure(game_id, None)


def _foresee_outcome(
    game_id: str, pending: PendingErasure, planner: Planner, steps: int, uow: UnitOfWork
) -> ErasureOutcome:
    passages = set(planner.passages)
    # A card's earlier entries are told under its present name.
    for card in planner.changed_cards:
        if len(passages) <= MOST_AFFECTED:
            passages.update(uow.log.passages_about(game_id, card, MOST_AFFECTED + 1))
    has_label = any(token.id == pending.scope.actor and token.label for token in uow.tokens.all(game_id))
    return ErasureOutcome(
        erased_entries=planner.erased_entries,
        passages=listable(list(passages)),
        changes_anything=steps > 0 or has_label,
    )


def _close_plan(game_id: str, pending: PendingErasure, count: int, outcome: ErasureOutcome, uow: UnitOfWork) -> None:
    if _lock_if_unplanned(uow, game_id, pending) is None:
        return
    for token in uow.tokens.all(game_id):
        if token.id == pending.scope.actor:
            uow.tokens.change(game_id, replace(token, label=None))
    uow.erasure_steps.remove_from(game_id, count)
    uow.games.set_erasure(game_id, replace(pending, outcome=outcome))


def _take_a_step(system: System, game_id: str, uow: UnitOfWork) -> bool:
    """Returns False once there is nothing more to do."""
    game = uow.games.get(game_id, lock=True)
    if game is None or game.erasure is None or game.erasure.outcome is None:
        return False
    step = uow.erasure_steps.take_next(game_id)
    if step is None:
        _conclude(uow, system, game, game.erasure, game.erasure.outcome)
        return False
    growth = _rewrite_entries(uow, game, step) + _rewrite_cards(uow, game_id, step)
    # The state is rewritten outside any turn, since a turn would log the words again in its `changes`.
    rewritten = rewrite_game(game, step.in_state)
    uow.games.save(replace(rewritten, size=max(0, game.size + growth)))
    if rewritten.title != game.title:
        uow.games.publish(rewritten)
    return True


def _rewrite_entries(uow: UnitOfWork, game: Game[Any], step: ErasureStep) -> int:
    """Returns the bytes by which the game grows, which is mostly less than none."""
    rewrites = {seq: rewrite for rewrite, seqs in step.entries for seq in seqs}
    stored = uow.log.get_stored(game, rewrites.keys())
    return uow.log.overwrite(game.id, [_rewrite_stored(game, each, rewrites[each.entry.seq]) for each in stored])


def _rewrite_stored(game: Game[Any], stored: StoredEntry, rewrite: EntryRewrite) -> StoredEntry:
    entry = rewrite_entry(stored.entry, rewrite, vocabulary_of(game.rules))
    # The digest of a request would confirm a guess at its words.
    keeps_its_request = entry.request == stored.entry.request and not entry.erased
    return replace(
        stored,
        entry=entry,
        patch=apply_replacements(stored.patch, rewrite.in_patch),
        fingerprint=stored.fingerprint if keeps_its_request else None,
    )


def _rewrite_cards(uow: UnitOfWork, game_id: str, step: ErasureStep) -> int:
    """Returns the bytes by which the game grows."""
    replacements = dict(step.rewritten_cards)
    marks = uow.cards.marks(game_id, [*replacements, *step.removed_cards])
    size = 0
    for card in uow.cards.get(game_id, replacements.keys()):
        mark = marks[card.id]
        rewritten = apply_replacements(card, replacements[card.id])
        size += uow.cards.put(game_id, rewritten, mark.touched, mark.filed_by, mark.secret_since)
    for number in marks.keys() - replacements.keys():
        uow.cards.remove(game_id, number, marks[number].filed_by, marks[number].secret_since)
    return size - sum(mark.size for mark in marks.values())


def _conclude(
    uow: UnitOfWork, system: System, game: Game[Any], pending: PendingErasure, outcome: ErasureOutcome
) -> None:
    """Logs the erasure last of all, so that whoever hears of it and reads again finds the words gone."""
    report = Report(summary=f"The words of {counted(outcome.erased_entries, 'entry', 'entries')} are erased for good.")
    command: Command[Any] = Command(
        kind=ERASE,
        decide=lambda context: Decision(context.game, report, affects=outcome.passages),
        request=pending.request,
        undoable=False,
        needs="player",
    )
    caller = _as_left_by(pending, pending.caller)
    uow.games.set_erasure(game.id, None)
    take_turn(uow, system, replace(game, erasure=None), caller, command, Retry(pending.retry_key, pending.fingerprint))
