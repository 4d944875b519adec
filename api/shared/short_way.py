"""Carries out the six operations of the short way, for HTTP and for MCP. The adapter has already checked access."""

import json
from collections.abc import AsyncIterable, Callable
from dataclasses import replace
from typing import Any, TypeVar

from domain.core.access import Caller, compute_digest
from domain.core.errors import VersionMismatch, make_field_error
from domain.core.game import Game
from domain.core.play.moves import Move
from domain.core.play.offers import Offer
from domain.journal.finding.search import Query
from domain.ports import Retry, Services
from domain.services import actions
from domain.services.hosting import lifecycle
from domain.services.hosting.lifecycle import Creator
from domain.services.preconditions import Preconditions, make_retry_key
from domain.services.queries.dossier import load_card, read_cards
from domain.services.queries.games import list_game_summaries, load_game, load_game_and_recap
from domain.services.queries.reading import search_passages
from domain.services.recording import Played
from schemas.game_types import GameTypes
from schemas.short.actions import build_offered_move, explain_action
from schemas.short.answers import Acted, Explained, Found, GameList, GameStatus, Look, Started
from schemas.short.requests import Act, GameQuery, GameRequest, SearchQuery
from schemas.short.search_results import build_found_card, build_found_entry
from schemas.short.status import build_acted, build_listed_game, build_look, build_started, build_status, list_portrait

T = TypeVar("T")
_MAX_RESULTS = 10
_STALE_VERSION_ADVICE = "Use `look` to see what has changed, and then send the new `version`."


async def new_game(services: Services, games: GameTypes, key: Caller | None, request: GameRequest) -> Started:
    """Starts a game, which belongs to the API key if there is one."""
    game_type = games.by_slug[request.game]
    creator = Creator(key=key, external_id=request.external_id)
    created = await lifecycle.start(services, game_type.rules, request.build_start(game_type), creator)
    owner = Caller(id=created.played.entry.actor.id, role="owner")
    status = await _load_status(services, created.played.game, owner)
    return build_started(created, status)


async def list_games(services: Services, games: GameTypes, key: Caller, query: GameQuery) -> GameList:
    """Returns one page of an API key's games."""
    # One more game is read than the page holds, to learn whether another page follows.
    rows = await list_game_summaries(
        services, str(key.key_name), query.build_filter(games), query.start_after, query.limit + 1
    )
    items = [build_listed_game(games, row) for row in rows[: query.limit]]
    next_cursor = None
    if len(rows) > query.limit:
        next_cursor = items[-1].id
    return GameList(items=items, next_cursor=next_cursor)


async def look(services: Services, game_id: str, caller: Caller) -> Look:
    """Recaps a game, and says what the caller may do in it."""
    game, recap = await load_game_and_recap(services, game_id, caller)
    status = await _load_status(services, game, caller)
    return build_look(game, recap, status)


async def explain(services: Services, game_id: str, caller: Caller, action: str) -> Explained:
    """Describes an action that is open to the caller."""
    move, offer = await actions.explain(services, game_id, caller, action)
    return explain_action(move, offer)


async def act(
    services: Services,
    game_id: str,
    caller: Caller,
    action: str,
    request: Act,
    preconditions: Preconditions,
    *,
    before_play: Callable[[Game[Any]], None] | None = None,
) -> tuple[Played[Any], Acted]:
    """Takes an action by its id. It returns the play, from which HTTP makes its headers, and the answer.

    `before_play` is shown the game as it stands, once it is locked.
    """

    def fill_in(game: Game[Any], move: type[Move[Any]], offer: Offer) -> Move[Any]:
        if before_play is not None:
            before_play(game)
        if request.dice and request.dice.group_by_sides():
            game.house_rules.require(caller, "entered_dice")
        return build_offered_move(move, offer, request)

    has_only_body_version = request.version is not None and preconditions.versions is None
    if request.version is not None:
        preconditions = _add_version(preconditions, request.version)
    retry = _build_retry(caller, action, request, preconditions.idempotency_key)
    try:
        played = await actions.play_action(services, game_id, caller, action, fill_in, preconditions, retry)
    except VersionMismatch as refusal:
        if not has_only_body_version:
            raise
        raise VersionMismatch(refusal.code, f"{refusal.reason} {_STALE_VERSION_ADVICE}") from None
    status = await _load_status(services, played.game, caller)
    return played, build_acted(played.entry, caller, status)


def list_unchanged_fields(answer: Acted, before: Game[Any], caller: Caller) -> list[str]:
    """Names the parts of an answer's turn that are the same as they were in the game before the action."""
    status = build_status(before, caller, actions.list_also(before, caller))
    return [name for name in ("sheet", "next", "also") if answer.get(name) == status.get(name)]


async def search(services: Services, game_id: str, caller: Caller, query: SearchQuery) -> Found:
    """Finds the newest cards and passages that hold some words, or one card and the passages about it."""
    q = query.q or ""
    if not q and query.card is None:
        raise make_field_error("q", "Send “q”, a word to look for, or “card”, a card's id.")
    game = await load_game(services, game_id)

    portrait = []
    if query.card is None:
        cards = await _take_first_results(read_cards(services, game, caller, q=q, newest_first=True))
        found_cards = [build_found_card(card, q) for card in cards]
        text_query = Query(q)
        portrait = [line for line in list_portrait(game) if text_query.finds(line)]
    else:
        card = await load_card(services, game_id, caller, query.card)
        found_cards = [build_found_card(card, q=None)]

    seqs = range(game.version, 0, -1)
    passages = await _take_first_results(search_passages(services, game, caller, seqs, _MAX_RESULTS, q, query.card))
    answer = Found(cards=found_cards, entries=[build_found_entry(passage, q) for passage in passages])
    if portrait:
        answer["who"] = portrait
    return answer


async def _load_status(services: Services, game: Game[Any], caller: Caller) -> GameStatus:
    also = await actions.list_also_for_caller(services, game, caller)
    return build_status(game, caller, also)


def _add_version(preconditions: Preconditions, version: int) -> Preconditions:
    """Requires the version in the body as well as any in `If-Match`. If they disagree, no version will do."""
    if preconditions.versions is None or version in preconditions.versions:
        return replace(preconditions, versions=[version])
    return replace(preconditions, versions=[])


def _build_retry(caller: Caller, action: str, request: Act, idempotency_key: str | None) -> Retry | None:
    """Fingerprints what was sent, and not the move, since the action may no longer be listed when it is sent again."""
    if idempotency_key is None:
        return None
    sent = request.model_dump(mode="json", exclude_none=True, exclude={"version"})
    fingerprint = compute_digest(json.dumps([action, sent], sort_keys=True))
    return Retry(key=make_retry_key(caller, idempotency_key), fingerprint=fingerprint)


async def _take_first_results(slices: AsyncIterable[list[T]]) -> list[T]:
    """Reads slices only until there are enough results."""
    results: list[T] = []
    async for items in slices:
        results += items
        if len(results) >= _MAX_RESULTS:
            break
    return results[:_MAX_RESULTS]
