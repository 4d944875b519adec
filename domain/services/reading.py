"""Reading through a game a slice at a time, so that other games are served in between."""

from collections.abc import AsyncIterator, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from domain.core.access import Caller
from domain.core.errors import no_such_game
from domain.core.game import Game
from domain.core.log import Entry
from domain.journal.excerpts import Excerpt, excerpt_of, latest_passages, story_excerpt_of
from domain.journal.passages import Passage
from domain.journal.search import LogSearch, Query, StorySearch
from domain.ports import Services, UnitOfWork

_AT_ONCE = 100


def load(uow: UnitOfWork, game_id: str, *, lock: bool = False) -> Game[Any]:
    game = uow.games.get(game_id, lock=lock)
    if game is None:
        raise no_such_game()
    return game


async def excerpts_of(services: Services, game: Game[Any], seqs: range) -> AsyncIterator[Excerpt]:
    def read(wanted: range, uow: UnitOfWork) -> Excerpt:
        return excerpt_of(uow, game, uow.log.slice(game, wanted))

    while seqs:
        excerpt = await services.repository.read(partial(read, seqs[:_AT_ONCE]))
        if not excerpt.logged or excerpt.logged[0].entry.seq != seqs[0]:
            raise no_such_game()
        seqs = seqs[len(excerpt.logged) :]
        yield excerpt


async def exported_log(services: Services, game: Game[Any], caller: Caller) -> AsyncIterator[Sequence[Entry | str]]:
    """The owner sees most entries just as they are stored, and gets those as JSON that nobody has to read again."""

    def read(wanted: range, uow: UnitOfWork) -> Sequence[Entry | str]:
        # A game that is being deleted loses its entries a few at a time.
        if uow.games.get(game.id) is None:
            return []
        texts = uow.log.untouched(game, wanted) if caller.role == "owner" else []
        others = uow.log.get_if_light(game, [seq for seq, text in zip(wanted, texts, strict=False) if text is None])
        if not texts or others is None:
            return excerpt_of(uow, game, uow.log.slice(game, wanted[:_AT_ONCE])).exported(caller)
        seen = iter(excerpt_of(uow, game, others).exported(caller))
        return [text or next(seen) for text in texts]

    seqs = range(1, game.version + 1)
    while seqs:
        if not (entries := await services.repository.read(partial(read, seqs))):
            raise no_such_game()
        seqs = seqs[len(entries) :]
        yield entries


async def story_excerpts_of(
    services: Services, game: Game[Any], seqs: range, first: int = _AT_ONCE
) -> AsyncIterator[Excerpt]:
    """`first` is how many passages the first slice need hold."""

    def read(wanted: range, count: int, uow: UnitOfWork) -> Excerpt:
        heads = uow.log.passages(game, wanted, count)
        if not heads:
            # A game that is erased meanwhile must not seem to have ended.
            load(uow, game.id)
        return story_excerpt_of(uow, game, heads)

    count = min(first, _AT_ONCE)
    while seqs and (excerpt := await services.repository.read(partial(read, seqs, count))).logged:
        seqs, count = seqs[seqs.index(excerpt.logged[-1].entry.seq) + 1 :], _AT_ONCE
        yield excerpt


async def entries_found(
    services: Services, game: Game[Any], caller: Caller, search: LogSearch, seqs: range, most: int
) -> AsyncIterator[list[Entry]]:
    async for excerpt in excerpts_of(services, game, seqs[:most] if search.finds_all else seqs):
        yield (found := list(search.found_in(excerpt, caller))[:most])
        if not (most := most - len(found)):
            return


async def passages_found(
    services: Services, game: Game[Any], caller: Caller, seqs: range, most: int, q: str = "", card: int | None = None
) -> AsyncIterator[list[Passage]]:
    cards = await services.repository.read(lambda uow: uow.cards.get(game.id, [card])) if card else []
    name = next((each.name for each in cards if caller.role == "owner" or not each.secret), "")
    search = StorySearch(query=Query(q), card=card, name=name)
    async for excerpt in story_excerpts_of(services, game, seqs, first=most):
        yield (found := list(search.found_in(excerpt, caller))[:most])
        if not (most := most - len(found)):
            return


async def latest_words_of(services: Services, game: Game[Any], caller: Caller, most: int) -> list[tuple[int, str]]:
    """What the caller has written lately, each with the seq to erase it by."""

    def own(uow: UnitOfWork) -> Iterator[tuple[int, str]]:
        for passage, _ in latest_passages(uow, game, caller):
            yield from (
                (each.seq, each.text)
                for each in reversed(passage.after)
                if each.actor.id == caller.id and each.seq != passage.seq
            )
            if passage.actor.id == caller.id and (passage.note or passage.summary):
                yield passage.seq, passage.note or passage.summary or ""

    return await services.repository.read(lambda uow: list(islice(own(uow), most)))
