"""Carries out the short way's operations, all but its search, for HTTP and MCP. The adapter has checked access."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from domain.core.access import Caller, compute_digest
from domain.core.errors import VersionMismatch
from domain.core.game import Game
from domain.core.play.moves import Move
from domain.core.play.offers import Offer
from domain.ports import Retry, Services
from domain.services import actions
from domain.services.hosting import lifecycle, sequels
from domain.services.hosting.lifecycle import Creator
from domain.services.preconditions import Preconditions, make_retry_key
from domain.services.queries.games import list_game_summaries, load_game_and_recap
from domain.services.recording import Played
from schemas.game_types import GameTypes
from schemas.short.actions import build_offered_move, explain_action
from schemas.short.answers import Acted, Explained, GameList, GameStatus, Look, Started
from schemas.short.requests import Act, GameQuery, GameRequest
from schemas.short.status import build_acted, build_listed_game, build_look, build_started, build_status

_STALE_VERSION_ADVICE = "Use `look` to see what has changed, and then send the new `version`."


async def new_game(services: Services, games: GameTypes, key: Caller | None, request: GameRequest) -> Started:
    """Starts a game, which belongs to the API key if there is one. A sequel needs the level of access `sequel`."""
    creator = Creator(key=key, external_id=request.external_id)
    if request.continues is None:
        game_type = request.get_game_type(games)
        created = await lifecycle.start(services, game_type.rules, request.build_start(game_type), creator)
    else:
        first = await sequels.load_first_game(services, request.continues)
        move = request.build_sequel(games.get_type_of(first), first)
        created = await sequels.start_sequel(services, first, move, creator)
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
