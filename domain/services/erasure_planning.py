"""Reading a game through, a slice at a time, to work out what an erasure takes. Nothing here writes."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.erasure import ErasureScope, ErasureStep
from domain.core.errors import no_such_game
from domain.core.game import Game, Rules
from domain.core.logged import Logged
from domain.core.moves import moves_under
from domain.core.patches import Step
from domain.journal.erasing.authors import AuthorTracer
from domain.journal.erasing.choosing import Chooser, Chosen
from domain.journal.erasing.planning import PlannedEntry, Planner, make_step
from domain.journal.erasing.previewing import ErasurePreview, Previewer
from domain.journal.excerpts import Excerpt, excerpt_of
from domain.journal.typed_words import Vocabulary, build_vocabulary
from domain.journal.visibility import Hindsight
from domain.ports import Services, UnitOfWork
from domain.services.commands import SharedCommand
from domain.services.dossier import cards_for
from domain.services.reading import excerpts_of

_SCANNED_AT_ONCE = 5_000
OnPlanned = Callable[[Logged, Hindsight, PlannedEntry], None]


@cache
def vocabulary_of(rules: Rules[Any]) -> Vocabulary:
    # The game's own moves come last, since each game has a `settings` of its own among the shared ones.
    moves = moves_under(SharedCommand) | dict(rules.moves)
    return build_vocabulary(rules.state, [rules.start, *moves.values()])


async def choose_texts(services: Services, game: Game[Any], caller: Caller, scope: ErasureScope) -> Chosen:
    tracer = AuthorTracer(vocabulary_of(game.rules))
    chooser = Chooser(scope, caller)
    async for entries in read_slices(services, game, await _list_seqs_to_read(services, game, scope)):
        for logged in entries:
            chooser.consider(logged, tracer.follow(logged, ()))
            await services.system.give_way()

    def read_what_stands(uow: UnitOfWork) -> tuple[set[int], Mapping[str, int]]:
        secret_cards = {number for number, mark in uow.cards.marks(game.id).items() if mark.secret}
        return secret_cards, uow.tables.put_at(game.id)

    secret_cards, tables_in_use = await services.repository.read(read_what_stands)
    return chooser.conclude(secret_cards, tables_in_use, tracer.list_standing())


async def make_planner(
    services: Services, game: Game[Any], caller: Caller, scope: ErasureScope, number: int
) -> Planner:
    return Planner(vocabulary_of(game.rules), await choose_texts(services, game, caller, scope), scope.actor, number)


async def plan_steps(
    services: Services, game: Game[Any], scope: ErasureScope, planner: Planner, on_planned: OnPlanned | None = None
) -> AsyncIterator[ErasureStep]:
    """Yields the steps in order. Some of them are empty."""

    def read_cards(numbers: Sequence[int], uow: UnitOfWork) -> list[DossierCard]:
        return uow.cards.get(game.id, numbers)

    if not planner.has_work:
        return
    async for excerpt, patches in _read_with_patches(services, game, await _list_seqs_to_read(services, game, scope)):
        planned = []
        for logged, patch in zip(excerpt.logged, patches, strict=True):
            each = planner.plan_entry(logged, patch)
            if each:
                planned.append(each)
            if each and on_planned:
                on_planned(logged, excerpt.hindsight, each)
            await services.system.give_way()
        yield make_step(planned)
    for numbers in planner.list_cards_to_read():
        yield planner.plan_cards(await services.repository.read(partial(read_cards, numbers)))
    for step in planner.plan_state(game):
        yield step
        await services.system.give_way()


async def preview_erasure(services: Services, game: Game[Any], caller: Caller, scope: ErasureScope) -> ErasurePreview:
    previewer = Previewer(caller, vocabulary_of(game.rules))
    planner = await make_planner(services, game, caller, scope, game.version + 1)
    async for step in plan_steps(services, game, scope, planner, previewer.note_entry):
        previewer.note_step(step)
    if not previewer.has_work:
        return previewer.preview
    async for cards in cards_for(services, game, caller):
        for card in cards:
            previewer.check_card(card)
            await services.system.give_way()
    async for excerpt in excerpts_of(services, game, range(1, game.version + 1)):
        for logged in excerpt.logged:
            previewer.check_entry(logged, excerpt.hindsight)
            await services.system.give_way()
    return previewer.preview


async def read_slices(services: Services, game: Game[Any], seqs: Sequence[int]) -> AsyncIterator[list[Logged]]:
    while seqs:
        entries = await services.repository.read(partial(_read_a_slice, game, seqs))
        seqs = seqs[len(entries) :]
        yield entries


async def _read_with_patches(
    services: Services, game: Game[Any], seqs: Sequence[int]
) -> AsyncIterator[tuple[Excerpt, Sequence[Sequence[Step]]]]:
    def read(unread: Sequence[int], uow: UnitOfWork) -> tuple[Excerpt, Sequence[Sequence[Step]]]:
        entries = _read_a_slice(game, unread, uow)
        patches = uow.log.patches(game.id, unread[: len(entries)])
        return excerpt_of(uow, game, entries[: len(patches)]), patches

    while seqs:
        excerpt, patches = await services.repository.read(partial(read, seqs))
        seqs = seqs[len(patches) :]
        yield excerpt, patches


def _read_a_slice(game: Game[Any], seqs: Sequence[int], uow: UnitOfWork) -> list[Logged]:
    entries = uow.log.slice_among(game, seqs)
    if not entries or entries[0].entry.seq != seqs[0]:
        raise no_such_game()
    return entries


async def _list_seqs_to_read(services: Services, game: Game[Any], scope: ErasureScope) -> Sequence[int]:
    """Narration is never copied into the game, so to erase that, most of the log can be passed over."""

    def read_revised(seqs: range, uow: UnitOfWork) -> list[int]:
        return uow.log.list_revised(game.id, seqs)

    whole_log = range(1, game.version + 1)
    if not scope.notes:
        return whole_log
    wanted = set(scope.notes)
    for first in range(0, game.version, _SCANNED_AT_ONCE):
        wanted.update(
            await services.repository.read(partial(read_revised, whole_log[first : first + _SCANNED_AT_ONCE]))
        )
    return sorted(wanted)
