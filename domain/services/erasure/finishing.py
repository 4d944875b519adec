"""Carries out an erasure that has been accepted, in many short commits, so that other games are served in between.

Its game takes no other command until it is done. All that it has yet to do is stored, so any process can finish it:
the one that was asked, one that is starting, or one that has a command for that game.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from domain.core.access import Caller
from domain.core.errors import Unavailable
from domain.core.game import AnyGame
from domain.core.history.erasure import EntryRewrite, ErasureOutcome, ErasureStep, PendingErasure
from domain.core.history.log import ERASE, Report
from domain.core.play.turns import S
from domain.core.text.wording import format_count
from domain.journal.erasing.planning import Planner
from domain.journal.erasing.rewriting import apply_replacements, rewrite_entry, rewrite_game
from domain.journal.story.updates import MOST_AFFECTED, sort_if_few
from domain.ports import Retry, Services, StoredEntry, System, UnitOfWork
from domain.services.commands import CommandContext, Decision, InternalMove, build_command
from domain.services.erasure.planning import get_vocabulary, make_planner, plan_steps
from domain.services.recording import record_command

T = TypeVar("T")

_WAIT_SECONDS = 5
_MAX_ATTEMPTS = 10
_BATCH_WEIGHT = 5_000
"""The total `weight` of the steps that are stored in one commit."""


class ErasureUnderWay(Exception):
    """A command has found that its game is being erased. `wait_out_erasures` handles this."""

    def __init__(self, erasure: PendingErasure) -> None:
        self.erasure = erasure


class _FinishedErasure(InternalMove, id=ERASE, title="Log an erasure", needs="player"):
    """Logs an erasure once all of its steps have been taken."""

    pending: PendingErasure
    outcome: ErasureOutcome

    def to_logged_request(self) -> dict[str, Any]:
        return self.pending.request

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        entries = format_count(self.outcome.erased_entries, "entry", "entries")
        summary = f"Text was permanently erased from {entries}."
        if self.outcome.erased_entries == 0 and self.outcome.changes_anything:
            summary = "The erasure is finished, and is permanent. None of what it took was in an entry's text."
        elif self.outcome.erased_entries == 0:
            summary = "The erasure is finished. No entry had text to erase."
        return Decision(game=context.game, report=Report(summary=summary), affects=self.outcome.passages)


def require_no_erasure(game: AnyGame) -> None:
    """Raises `ErasureUnderWay` if the game is being erased. Call it only from an attempt of `wait_out_erasures`."""
    if game.erasure:
        raise ErasureUnderWay(game.erasure)


async def wait_out_erasures(
    services: Services, game_id: str, caller: Caller, attempt: Callable[[Caller], Awaitable[T]]
) -> T:
    """Makes an attempt, and makes it again if an erasure stood in its way and ends soon.

    The attempt is handed the caller, since that erasure may have taken their label.
    """
    for _ in range(_MAX_ATTEMPTS):
        try:
            return await attempt(caller)
        except ErasureUnderWay as error:
            caller = _drop_erased_label(caller, error.erasure)
            is_finished = await finish_erasure(services, game_id, _WAIT_SECONDS)
            if not is_finished:
                break
    raise Unavailable("unavailable", "Words are being erased from this game. Try again in a moment.")


async def finish_erasure(services: Services, game_id: str, seconds: float | None = None) -> bool:
    """Finishes the game's erasure, if it has one. After `seconds` it returns False, and the work goes on."""
    return await services.system.share_work(f"erasure of {game_id}", partial(_carry_out, services, game_id), seconds)


def _drop_erased_label(caller: Caller, erasure: PendingErasure) -> Caller:
    """Takes the label from a caller who is being erased, since their next entry must not bring it back."""
    if caller.id == erasure.scope.actor:
        return replace(caller, label=None)
    return caller


async def _carry_out(services: Services, game_id: str) -> None:
    """Plans the game's erasure, unless it has been planned, and then takes its steps one commit at a time."""
    game = await services.repository.read(lambda uow: uow.games.get(game_id))
    if game is None or game.erasure is None:
        return
    outcome = game.erasure.outcome
    if outcome is None:
        outcome = await _plan(services, game, game.erasure)

    take_step = partial(_take_next_step, services.system, game_id)
    while await services.change_to_free_room(game_id, take_step):
        await services.system.give_way()
    if outcome.changes_anything:
        await services.repository.scrub()


async def _plan(services: Services, game: AnyGame, pending: PendingErasure) -> ErasureOutcome:
    """Works out and stores an erasure's steps, and returns what they will have done."""
    try:
        planner = await make_planner(services, game, pending.caller, pending.scope, pending.number)
        step_count = await _store_steps(services, game, pending, planner)
    except Unavailable:
        raise
    except Exception:
        # Nothing has changed yet, and an erasure that cannot be planned must not shut its game for good.
        await services.change_to_free_room(game.id, partial(_call_off, game.id, pending))
        raise
    outcome = await services.repository.read(partial(_predict_outcome, game.id, pending, planner, step_count))
    await services.change_to_free_room(game.id, partial(_close_plan, game.id, pending, step_count, outcome))
    return outcome


async def _store_steps(services: Services, game: AnyGame, pending: PendingErasure, planner: Planner) -> int:
    """Stores the steps a batch at a time, and returns how many there are. None is taken until the plan is closed.

    Two processes may plan at once. They come to the same steps, so it does not matter whose are kept.
    """

    def store(first: int, steps: Sequence[ErasureStep], uow: UnitOfWork) -> None:
        if _lock_if_unplanned(uow, game.id, pending):
            uow.erasure_steps.put(game.id, first, steps)

    stored_count = 0
    batch: list[ErasureStep] = []
    async for step in plan_steps(services, game, pending.scope, planner):
        if step.weight:
            batch.append(step)
        if sum(waiting_step.weight for waiting_step in batch) >= _BATCH_WEIGHT:
            await services.change_to_free_room(game.id, partial(store, stored_count, batch))
            stored_count += len(batch)
            batch = []
    if batch:
        await services.change_to_free_room(game.id, partial(store, stored_count, batch))
    return stored_count + len(batch)


def _lock_if_unplanned(uow: UnitOfWork, game_id: str, pending: PendingErasure) -> bool:
    """Locks the game, and says whether this erasure still awaits its plan. Another process may have got further."""
    game = uow.games.get(game_id, lock=True)
    return game is not None and game.erasure == pending


def _call_off(game_id: str, pending: PendingErasure, uow: UnitOfWork) -> None:
    """Drops an erasure that has not been planned, which opens its game again."""
    if _lock_if_unplanned(uow, game_id, pending):
        uow.erasure_steps.remove_from(game_id, 0)
        uow.games.set_erasure(game_id, None)


def _predict_outcome(
    game_id: str, pending: PendingErasure, planner: Planner, step_count: int, uow: UnitOfWork
) -> ErasureOutcome:
    """Works out what the erasure's own entry will report."""
    passage_seqs = set(planner.passages)
    # A card's earlier entries are shown under its present name, so their passages change too.
    for card_id in planner.changed_cards:
        if len(passage_seqs) <= MOST_AFFECTED:
            passage_seqs.update(uow.log.find_passages_about(game_id, card_id, MOST_AFFECTED + 1))
    takes_a_label = any(token.id == pending.scope.actor and token.label for token in uow.tokens.load_all(game_id))
    return ErasureOutcome(
        erased_entries=planner.erased_entries,
        passages=sort_if_few(list(passage_seqs)),
        changes_anything=step_count > 0 or takes_a_label,
    )


def _close_plan(
    game_id: str, pending: PendingErasure, step_count: int, outcome: ErasureOutcome, uow: UnitOfWork
) -> None:
    """Marks the plan as complete, so that its steps may be taken. A person who is being erased loses their label."""
    if not _lock_if_unplanned(uow, game_id, pending):
        return
    for token in uow.tokens.load_all(game_id):
        if token.id == pending.scope.actor:
            uow.tokens.change(game_id, replace(token, label=None))
    uow.erasure_steps.remove_from(game_id, step_count)
    uow.games.set_erasure(game_id, replace(pending, outcome=outcome))


def _take_next_step(system: System, game_id: str, uow: UnitOfWork) -> bool:
    """Takes one step or, if none is left, ends the erasure. Returns False once there is nothing more to do."""
    game = uow.games.get(game_id, lock=True)
    if game is None or game.erasure is None or game.erasure.outcome is None:
        return False
    step = uow.erasure_steps.take_next(game_id)
    if step is None:
        _end_erasure(uow, system, game, game.erasure, game.erasure.outcome)
        return False

    growth = _rewrite_entries(uow, game, step)
    growth += _rewrite_cards(uow, game_id, step)
    # The state is not rewritten by a command, since a command's entry would hold the words again in its `changes`.
    new_game = rewrite_game(game, step.in_state)
    uow.games.save(replace(new_game, size=max(0, game.size + growth)))
    if new_game.title != game.title:
        uow.games.publish(new_game)
    return True


def _rewrite_entries(uow: UnitOfWork, game: AnyGame, step: ErasureStep) -> int:
    """Rewrites a step's entries, and returns the bytes by which the game grows, which is usually negative."""
    rewrites_by_seq = {}
    for rewrite, seqs in step.entries:
        for seq in seqs:
            rewrites_by_seq[seq] = rewrite
    old_entries = uow.log.get_stored(game, rewrites_by_seq.keys())
    new_entries = [_rewrite_stored_entry(game, stored, rewrites_by_seq[stored.entry.seq]) for stored in old_entries]
    return uow.log.overwrite(game.id, new_entries)


def _rewrite_stored_entry(game: AnyGame, stored: StoredEntry, rewrite: EntryRewrite) -> StoredEntry:
    entry = rewrite_entry(stored.entry, rewrite, get_vocabulary(game.rules))
    patch = apply_replacements(stored.patch, rewrite.in_patch)
    fingerprint = stored.fingerprint
    if entry.erased or entry.request != stored.entry.request:
        # The digest of a request would confirm a guess at its words.
        fingerprint = None
    return replace(stored, entry=entry, patch=patch, fingerprint=fingerprint)


def _rewrite_cards(uow: UnitOfWork, game_id: str, step: ErasureStep) -> int:
    """Rewrites and removes a step's cards, and returns the bytes by which the game grows."""
    replacements_by_id = dict(step.rewritten_cards)
    metadata_by_id = uow.cards.load_metadata(game_id, [*replacements_by_id, *step.removed_cards])
    old_size = sum(metadata.size for metadata in metadata_by_id.values())

    new_size = 0
    for card in uow.cards.get(game_id, replacements_by_id.keys()):
        metadata = metadata_by_id[card.id]
        new_card = apply_replacements(card, replacements_by_id[card.id])
        new_size += uow.cards.put(game_id, new_card, metadata.touched, metadata.filed_by, metadata.secret_since)
    for card_id, metadata in metadata_by_id.items():
        if card_id not in replacements_by_id:
            uow.cards.remove(game_id, card_id, metadata.filed_by, metadata.secret_since)
    return new_size - old_size


def _end_erasure(
    uow: UnitOfWork, system: System, game: AnyGame, pending: PendingErasure, outcome: ErasureOutcome
) -> None:
    """Opens the game again and logs the erasure. This comes last, so that whoever hears of it finds the words gone."""
    uow.games.set_erasure(game.id, None)
    open_game = replace(game, erasure=None)
    caller = _drop_erased_label(pending.caller, pending)
    command = build_command(_FinishedErasure(pending=pending, outcome=outcome))
    retry = Retry(key=pending.retry_key, fingerprint=pending.fingerprint)
    record_command(uow, system, open_game, caller, command, retry)
