"""Reads through a game's log a slice at a time, so that other games are served in between.

Each slice is read in a transaction of its own, so the game may be deleted between two of them. That raises `NotFound`,
since a log that was cut short must not look complete.
"""

from collections.abc import AsyncIterator, Iterator, Sequence
from functools import partial
from itertools import islice

from domain.core.access import Caller
from domain.core.errors import make_no_such_game_error
from domain.core.game import AnyGame
from domain.core.history.log import Entry
from domain.core.history.logged import LoggedEntry
from domain.journal.finding.search import LogSearch, Query, StorySearch
from domain.journal.story.excerpts import Excerpt, load_excerpt, load_latest_passages, load_story_excerpt
from domain.journal.story.passages import Passage
from domain.ports import Services, UnitOfWork
from domain.services.queries.dossier import load_card_names
from domain.services.queries.games import get_game

_ENTRIES_AT_ONCE = 100


async def read_excerpts(services: Services, game: AnyGame, seqs: range) -> AsyncIterator[Excerpt]:
    """Yields these entries a few at a time, in the range's order."""

    def read(wanted_seqs: range, uow: UnitOfWork) -> Excerpt:
        return load_excerpt(uow, game, uow.log.load_slice(game, wanted_seqs))

    while seqs:
        excerpt = await services.repository.read(partial(read, seqs[:_ENTRIES_AT_ONCE]))
        if not excerpt.logged or excerpt.logged[0].entry.seq != seqs[0]:
            raise make_no_such_game_error()
        seqs = seqs[len(excerpt.logged) :]
        yield excerpt


async def read_story_excerpts(
    services: Services, game: AnyGame, seqs: range, first_slice_size: int = _ENTRIES_AT_ONCE, card: int | None = None
) -> AsyncIterator[Excerpt]:
    """Yields those of these entries that begin a passage, a few at a time, with the notes that follow them.

    A caller who may want only a few passages can ask for the first slice to be small. With `card`, passages that were
    never filed under that card are not read.
    """

    def read(wanted_seqs: range, count: int, uow: UnitOfWork) -> Excerpt:
        heads = uow.log.load_passages(game, wanted_seqs, count, card=card)
        if not heads:
            # Either the story has ended, or the game has been deleted, in which case this raises.
            get_game(uow, game.id)
        return load_story_excerpt(uow, game, heads)

    slice_size = min(first_slice_size, _ENTRIES_AT_ONCE)
    while seqs:
        excerpt = await services.repository.read(partial(read, seqs, slice_size))
        if not excerpt.logged:
            return
        seqs = skip_past(seqs, excerpt.logged[-1].entry.seq)
        slice_size = _ENTRIES_AT_ONCE
        yield excerpt


def skip_past(seqs: range, seq: int) -> range:
    """Returns the part of a range that comes after this seq. The range may run in either direction."""
    return seqs[seqs.index(seq) + 1 :]


async def read_log_for_export(
    services: Services, game: AnyGame, caller: Caller
) -> AsyncIterator[Sequence[Entry | str]]:
    """Yields the whole log for the caller's export, a few entries at a time.

    An owner sees most entries just as they are stored, so those are yielded as JSON that nobody has to parse.
    """
    seqs = range(1, game.version + 1)
    while seqs:
        entries = await services.repository.read(partial(_read_exported_slice, game, caller, seqs))
        if not entries:
            raise make_no_such_game_error()
        seqs = seqs[len(entries) :]
        yield entries


async def search_entries(
    services: Services, game: AnyGame, caller: Caller, search: LogSearch, seqs: range, most: int
) -> AsyncIterator[list[Entry]]:
    """Yields the entries that match a search, a few at a time, until it has found `most` of them."""

    def read(wanted_seqs: range, uow: UnitOfWork) -> Excerpt:
        candidates = _load_candidates(uow, game, search, wanted_seqs)
        # A game that is being deleted loses its entries a few at a time, and those would only seem not to match.
        get_game(uow, game.id)
        return load_excerpt(uow, game, candidates)

    if search.finds_all:
        seqs = seqs[:most]
    remaining = most
    while seqs and remaining:
        excerpt = await services.repository.read(partial(read, seqs))
        if not excerpt.logged:
            return
        seqs = skip_past(seqs, excerpt.logged[-1].entry.seq)
        entries = list(search.find_matches(excerpt, caller))[:remaining]
        remaining -= len(entries)
        yield entries


async def search_passages(
    services: Services,
    game: AnyGame,
    caller: Caller,
    seqs: range,
    most: int,
    q: str = "",
    card: int | None = None,
    filed: bool | None = None,
) -> AsyncIterator[list[Passage]]:
    """Yields the passages that hold the text `q` and concern this card, until it has found `most` of them."""
    card_names: dict[int, str] = {}
    search = StorySearch(query=Query(q))
    if card:
        card_names = await load_card_names(services, game.id, caller, [card])
        search = StorySearch(query=Query(q), card=card, name=card_names[card], filed=filed)

    remaining = most
    filed_under = card if filed else None
    async for excerpt in read_story_excerpts(services, game, seqs, first_slice_size=most, card=filed_under):
        candidates = excerpt.list_passages(caller)
        if q:
            card_ids = {card_id for passage, _ in candidates for card_id in passage.list_cards()}
            card_names |= await load_card_names(services, game.id, caller, sorted(card_ids - card_names.keys()))
        passages = list(search.find_matches(candidates, card_names))[:remaining]
        yield passages
        remaining -= len(passages)
        if remaining == 0:
            return


async def list_latest_words(services: Services, game: AnyGame, caller: Caller, most: int) -> list[tuple[int, str]]:
    """Lists the texts that the caller has written lately, newest first. Each comes after the seq that erases it."""

    def read(uow: UnitOfWork) -> list[tuple[int, str]]:
        return list(islice(_find_own_texts(uow, game, caller), most))

    return await services.repository.read(read)


def _load_candidates(uow: UnitOfWork, game: AnyGame, search: LogSearch, seqs: range) -> list[LoggedEntry]:
    """Loads the first few entries that may match a search. Storage skips those that one of its filters rules out."""
    if search.about:
        return uow.log.load_slice_about(game, seqs, search.about)
    if search.kinds:
        return uow.log.load_slice_of_kinds(game, seqs, search.kinds)
    if search.withdrawn:
        return uow.log.load_slice_of_revised(game, seqs, kinds=())
    return uow.log.load_slice(game, seqs[:_ENTRIES_AT_ONCE])


def _read_exported_slice(game: AnyGame, caller: Caller, seqs: range, uow: UnitOfWork) -> Sequence[Entry | str]:
    """Reads the first few of these entries for an export. It returns none if the game is gone."""
    # A game that is being deleted loses its entries a few at a time, so the entries alone cannot show that it is gone.
    if uow.games.get(game.id) is None:
        return []
    if caller.role == "owner":
        entries = _read_mostly_as_json(uow, game, caller, seqs)
        if entries:
            return entries
    logged_entries = uow.log.load_slice(game, seqs[:_ENTRIES_AT_ONCE])
    return load_excerpt(uow, game, logged_entries).list_for_export(caller)


def _read_mostly_as_json(uow: UnitOfWork, game: AnyGame, owner: Caller, seqs: range) -> list[Entry | str]:
    """Reads the first few of these entries, and parses only those whose stored JSON cannot be passed on as it is.

    It returns none if the entries that must be parsed are too big to hold at once.
    """
    stored_texts = uow.log.load_raw_json(game, seqs)
    seqs_to_parse = [seq for seq, text in zip(seqs, stored_texts, strict=False) if text is None]
    logged_entries = uow.log.get_if_light(game, seqs_to_parse)
    if logged_entries is None:
        return []

    parsed_entries = iter(load_excerpt(uow, game, logged_entries).list_for_export(owner))
    entries: list[Entry | str] = []
    for text in stored_texts:
        if text is None:
            entries.append(next(parsed_entries))
        else:
            entries.append(text)
    return entries


def _find_own_texts(uow: UnitOfWork, game: AnyGame, caller: Caller) -> Iterator[tuple[int, str]]:
    """Yields the seq and the text of each of the caller's notes and plays among the latest passages, newest first."""
    for passage, _ in load_latest_passages(uow, game, caller):
        for afterword in reversed(passage.after):
            if afterword.actor.id == caller.id and afterword.seq != passage.seq:
                yield afterword.seq, afterword.text
        text = passage.note or passage.summary
        if text and passage.actor.id == caller.id:
            yield passage.seq, text
