"""Reading a game through, a slice at a time, to work out what an erasure takes. Nothing here writes."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.erasure import ErasureScope
from domain.core.errors import no_such_game
from domain.core.game import Game, Rules
from domain.core.log import Logged
from domain.core.moves import moves_under
from domain.core.patches import Step
from domain.journal.erasing.authors import AuthorTracer
from domain.journal.erasing.choosing import Chooser, Chosen
from domain.journal.erasing.planning import PlannedEntry, Planner
from domain.journal.erasing.previewing import ErasurePreview, Previewer
from domain.journal.excerpts import Excerpt, excerpt_of
from domain.journal.typed_words import Vocabulary, build_vocabulary
from domain.ports import Services, UnitOfWork
from domain.services.commands import SharedCommand
from domain.services.dossier import cards_for
from domain.services.reading import excerpts_of

_SCANNED_AT_ONCE = 5_000
OnPlanned = Callable[[Excerpt, Mapping[int, PlannedEntry]], None]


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

    def read_what_stands(uow: UnitOfWork) -> tuple[set[int], Mapping[str, int]]:
        secret_cards = {number for number, mark in uow.cards.marks(game.id).items() if mark.secret}
        return secret_cards, uow.tables.put_at(game.id)

    return chooser.conclude(*await services.repository.read(read_what_stands))


async def plan_erasure(
    services: Services, game: Game[Any], caller: Caller, scope: ErasureScope, on_planned: OnPlanned | None = None
) -> Planner:
    def read_cards(numbers: Sequence[int], uow: UnitOfWork) -> list[DossierCard]:
        return uow.cards.get(game.id, numbers)

    chosen = await choose_texts(services, game, caller, scope)
    planner = Planner(game, vocabulary_of(game.rules), chosen, scope.actor)
    if chosen.texts or chosen.cards or scope.actor:
        async for excerpt, patches in _read_with_patches(
            services, game, await _list_seqs_to_read(services, game, scope)
        ):
            planned = planner.plan_entries(zip(excerpt.logged, patches, strict=True))
            if on_planned:
                on_planned(excerpt, planned)
    for numbers in planner.list_cards_to_read():
        planner.plan_cards(await services.repository.read(partial(read_cards, numbers)))
    return planner


async def preview_erasure(services: Services, game: Game[Any], caller: Caller, scope: ErasureScope) -> ErasurePreview:
    previewer = Previewer(caller, vocabulary_of(game.rules))
    planner = await plan_erasure(services, game, caller, scope, previewer.note_planned)
    previewer.note_steps(planner.steps)
    if planner.steps:
        async for cards in cards_for(services, game, caller):
            previewer.check_cards(cards)
        async for excerpt in excerpts_of(services, game, range(1, game.version + 1)):
            previewer.check_entries(excerpt)
    return previewer.conclude()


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
