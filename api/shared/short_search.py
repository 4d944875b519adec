"""Carries out the short way's search, for HTTP and for MCP. The adapter has already checked access."""

from collections.abc import AsyncIterable
from typing import TypeVar

from domain.core.access import Caller
from domain.core.errors import make_field_error
from domain.core.game import AnyGame
from domain.journal.finding.search import Query
from domain.journal.story.passages import Passage
from domain.ports import Services
from domain.services.queries.dossier import CardFilter, load_card, read_cards
from domain.services.queries.games import load_game
from domain.services.queries.reading import search_passages
from schemas.short.answers import Found
from schemas.short.requests import SearchQuery
from schemas.short.search_results import advise_on_no_results, build_found_card, build_found_entry
from schemas.short.status import list_portrait

T = TypeVar("T")
_MAX_RESULTS = 10


async def search(services: Services, game_id: str, caller: Caller, query: SearchQuery) -> Found:
    """Finds the newest cards and passages that hold some words, lists the cards, or reads one card's history."""
    q = (query.q or "").strip()
    game = await load_game(services, game_id)
    if query.card is not None:
        if query.kind or query.status or query.cursor:
            raise make_field_error("card", "“card” reads one card. Leave out “kind”, “status” and “cursor”.")
        return await _read_history(services, game, caller, query.card, q)

    answer = await _list_cards(services, game, caller, query, q)
    # A later page only continues the cards.
    if not q or query.cursor:
        return answer

    passages = await _find_passages(services, game, caller, _MAX_RESULTS, q)
    answer["entries"] = [build_found_entry(passage, q) for passage in passages]
    text_query = Query(q)
    portrait = [line for line in list_portrait(game) if text_query.finds(line)]
    if portrait:
        answer["who"] = portrait
    if not answer["cards"] and not passages and not portrait:
        answer["advice"] = advise_on_no_results(q)
    return answer


async def _list_cards(services: Services, game: AnyGame, caller: Caller, query: SearchQuery, q: str) -> Found:
    """Returns one page of the matching cards, newest first."""
    wanted = CardFilter(kind=query.kind, status=query.status, q=q, before=query.cursor)
    # One more card is read than the page holds, to learn whether another page follows.
    cards = await _take_first(read_cards(services, game, caller, wanted, newest_first=True), _MAX_RESULTS + 1)
    page = cards[:_MAX_RESULTS]
    answer = Found(cards=[build_found_card(card, q) for card in page], entries=[])
    if len(cards) > len(page):
        answer["next_cursor"] = page[-1].id
    elif not q or query.cursor:
        answer["next_cursor"] = None
    return answer


async def _read_history(services: Services, game: AnyGame, caller: Caller, card_id: int, q: str) -> Found:
    """Returns a card whole, with what is filed under it. Guesses from its name fill any room that is left."""
    card = await load_card(services, game.id, caller, card_id)
    filed_passages = await _find_passages(services, game, caller, _MAX_RESULTS, q, card_id, filed=True)
    entries = [build_found_entry(passage, q) for passage in filed_passages]

    room = _MAX_RESULTS - len(entries)
    if room:
        for passage in await _find_passages(services, game, caller, room, q, card_id, filed=False):
            guess = build_found_entry(passage, q)
            guess["guess"] = True
            entries.append(guess)
    entries.sort(key=lambda entry: entry["seq"], reverse=True)
    return Found(cards=[build_found_card(card, q=None)], entries=entries)


async def _find_passages(
    services: Services,
    game: AnyGame,
    caller: Caller,
    most: int,
    q: str,
    card_id: int | None = None,
    filed: bool | None = None,
) -> list[Passage]:
    newest_first = range(game.version, 0, -1)
    return await _take_first(search_passages(services, game, caller, newest_first, most, q, card_id, filed), most)


async def _take_first(slices: AsyncIterable[list[T]], most: int) -> list[T]:
    """Reads slices only until there are enough results."""
    results: list[T] = []
    async for items in slices:
        results += items
        if len(results) >= most:
            break
    return results[:most]
