"""Reads a game through, a slice at a time, to work out what an erasure takes. Nothing here writes.

The log is read twice: once to choose the texts, and once to plan the steps that remove every copy of them. The rules
for both are in `domain.journal.erasing`.
"""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from functools import cache, partial

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.errors import make_no_such_game_error
from domain.core.game import AnyGame, AnyRules
from domain.core.history.erasure import ErasureScope, ErasureStep
from domain.core.history.logged import LoggedEntry
from domain.core.history.patches import Step
from domain.core.play.moves import AnyMove, collect_moves
from domain.journal.erasing.authors import AuthorTracer
from domain.journal.erasing.choosing import Chooser, Chosen
from domain.journal.erasing.planning import PlannedEntry, Planner, make_step
from domain.journal.erasing.previewing import ErasurePreview, Previewer
from domain.journal.privacy.visibility import VisibilityContext
from domain.journal.story.excerpts import Excerpt, load_excerpt
from domain.journal.texts.typed_words import Vocabulary, build_vocabulary
from domain.ports import Services, UnitOfWork
from domain.services.commands import SharedCommand
from domain.services.queries.dossier import read_cards
from domain.services.queries.reading import read_excerpts

_SCANNED_AT_ONCE = 5_000

OnPlanned = Callable[[LoggedEntry, VisibilityContext, PlannedEntry], None]
"""A function that is called with each entry which an erasure changes, and with the plan for that entry."""


@cache
def get_vocabulary(rules: AnyRules) -> Vocabulary:
    """Returns the fields in which one kind of game holds typed words. They are worked out once, and then cached."""
    moves: dict[str, AnyMove] = dict(collect_moves(SharedCommand))
    # Each game's `settings` is derived from `SharedCommand`, so this game's own must replace any other's.
    moves.update(rules.moves)
    return build_vocabulary(rules.state, [rules.start, *moves.values()])


async def choose_texts(services: Services, game: AnyGame, caller: Caller, scope: ErasureScope) -> Chosen:
    """Reads the log to find who typed each text, and returns the texts that this erasure takes."""

    def read_cards_and_tables(uow: UnitOfWork) -> tuple[set[int], Mapping[str, int]]:
        secret_cards = {card_id for card_id, metadata in uow.cards.load_metadata(game.id).items() if metadata.secret}
        return secret_cards, uow.tables.load_upload_seqs(game.id)

    tracer = AuthorTracer(get_vocabulary(game.rules))
    chooser = Chooser(scope, caller)
    seqs = await _list_seqs_to_read(services, game, scope)
    async for logged_entries in read_slices(services, game, seqs):
        for logged in logged_entries:
            chooser.consider(logged, tracer.follow(logged, ()))
            await services.system.give_way()

    secret_cards, tables_in_use = await services.repository.read(read_cards_and_tables)
    return chooser.conclude(secret_cards, tables_in_use, tracer.list_standing())


async def make_planner(
    services: Services, game: AnyGame, caller: Caller, scope: ErasureScope, erasure_number: int
) -> Planner:
    """Chooses the texts that an erasure takes, and returns the planner that finds every copy of them."""
    targets = await choose_texts(services, game, caller, scope)
    return Planner(get_vocabulary(game.rules), targets, scope.actor, erasure_number)


async def plan_steps(
    services: Services, game: AnyGame, scope: ErasureScope, planner: Planner, on_planned: OnPlanned | None = None
) -> AsyncIterator[ErasureStep]:
    """Yields an erasure's steps: those for the log, then for the cards, and then for the state. Some are empty."""

    def load_cards(card_ids: Sequence[int], uow: UnitOfWork) -> list[DossierCard]:
        return uow.cards.get(game.id, card_ids)

    if not planner.has_work:
        return
    seqs = await _list_seqs_to_read(services, game, scope)
    async for excerpt, patches in _read_with_patches(services, game, seqs):
        planned_entries = []
        for logged, patch in zip(excerpt.logged, patches, strict=True):
            planned_entry = planner.plan_entry(logged, patch)
            if planned_entry:
                planned_entries.append(planned_entry)
                if on_planned:
                    on_planned(logged, excerpt.visibility, planned_entry)
            await services.system.give_way()
        yield make_step(planned_entries)

    for card_ids in planner.list_cards_to_read():
        cards = await services.repository.read(partial(load_cards, card_ids))
        yield planner.plan_cards(cards)

    for step in planner.plan_state(game):
        yield step
        await services.system.give_way()


async def preview_erasure(services: Services, game: AnyGame, caller: Caller, scope: ErasureScope) -> ErasurePreview:
    """Plans an erasure without storing the plan, and then looks through the game for what it would leave behind."""
    previewer = Previewer(caller, get_vocabulary(game.rules))
    planner = await make_planner(services, game, caller, scope, erasure_number=game.version + 1)
    async for step in plan_steps(services, game, scope, planner, on_planned=previewer.note_entry):
        previewer.note_step(step)
    if not previewer.has_work:
        return previewer.preview

    async for cards in read_cards(services, game, caller):
        for card in cards:
            previewer.check_card(card)
            await services.system.give_way()
    async for excerpt in read_excerpts(services, game, range(1, game.version + 1)):
        for logged in excerpt.logged:
            previewer.check_entry(logged, excerpt.visibility)
            await services.system.give_way()
    return previewer.preview


async def read_slices(services: Services, game: AnyGame, seqs: Sequence[int]) -> AsyncIterator[list[LoggedEntry]]:
    """Yields these entries a few at a time, with nothing hidden. Their seqs must rise, but may have gaps."""
    while seqs:
        logged_entries = await services.repository.read(partial(_read_slice, game, seqs))
        seqs = seqs[len(logged_entries) :]
        yield logged_entries


async def _read_with_patches(
    services: Services, game: AnyGame, seqs: Sequence[int]
) -> AsyncIterator[tuple[Excerpt, Sequence[Sequence[Step]]]]:
    """Yields these entries a few at a time, along with the reverse patch of each."""

    def read(unread_seqs: Sequence[int], uow: UnitOfWork) -> tuple[Excerpt, Sequence[Sequence[Step]]]:
        logged_entries = _read_slice(game, unread_seqs, uow)
        # The patches may be bigger than their entries, and then they cut the slice shorter.
        patches = uow.log.load_patches(game.id, unread_seqs[: len(logged_entries)])
        return load_excerpt(uow, game, logged_entries[: len(patches)]), patches

    while seqs:
        excerpt, patches = await services.repository.read(partial(read, seqs))
        seqs = seqs[len(patches) :]
        yield excerpt, patches


def _read_slice(game: AnyGame, seqs: Sequence[int], uow: UnitOfWork) -> list[LoggedEntry]:
    """Loads the first few of these entries. If the very first is missing, the game has been deleted meanwhile."""
    logged_entries = uow.log.load_slice_among(game, seqs)
    if not logged_entries or logged_entries[0].entry.seq != seqs[0]:
        raise make_no_such_game_error()
    return logged_entries


async def _list_seqs_to_read(services: Services, game: AnyGame, scope: ErasureScope) -> Sequence[int]:
    """Lists the entries that may hold the words to erase, which is usually all of them.

    Narration is never copied into the game's state. To erase only that, it is enough to read the entries that were
    named, and those that were undone or rewritten or that follow or amend another.
    """

    def read_revised(seqs: range, uow: UnitOfWork) -> list[int]:
        return uow.log.list_revised(game.id, seqs)

    whole_log = range(1, game.version + 1)
    if not scope.notes:
        return whole_log
    wanted_seqs = set(scope.notes)
    for first in range(0, game.version, _SCANNED_AT_ONCE):
        scanned_seqs = whole_log[first : first + _SCANNED_AT_ONCE]
        revised_seqs = await services.repository.read(partial(read_revised, scanned_seqs))
        wanted_seqs.update(revised_seqs)
    return sorted(wanted_seqs)
