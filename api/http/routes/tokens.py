"""Routes that issue, list, change and revoke a game's tokens."""

from dataclasses import asdict
from typing import Annotated

from fastapi import Path, Response

from api.http.dependencies import Owner, Player
from api.http.every_game import EveryGameRouter
from api.http.openapi.declarations import STRICT_QUERY, declare_conflicts
from api.http.responses import build_json_response
from domain.core.access import Token
from domain.services.seating import tokens
from schemas.resources.tokens import IssuedToken, NewToken, Seat, SeatList, TokenEdit, TokenList

router = EveryGameRouter()
TokenId = Annotated[str, Path(description="Give the token's `id`, and not its secret.")]


@router.post(
    "/{id}/tokens",
    operation_id="issue{Noun}Token",
    summary="Issue a token",
    status_code=201,
    response_model=IssuedToken,
    responses=declare_conflicts(["unknown-character", "external-id-taken", "game-full"]),
)
async def issue_token(visitor: Owner, body: NewToken) -> Response:
    """Gives someone a seat, which is a role in the game with its own token. The `token` is shown only this once.
    If the game has a list of characters, give a player their `characters` too."""
    token, secret = await tokens.issue(
        visitor.services, visitor.game_id, visitor.caller, body.role, body.label, body.characters, body.external_id
    )
    return build_json_response(IssuedToken(**asdict(token), token=secret), status=201)


@router.get(
    "/{id}/tokens",
    operation_id="list{Noun}Tokens",
    summary="List the tokens",
    response_model=TokenList,
    openapi_extra=STRICT_QUERY,
)
async def list_tokens(visitor: Owner) -> Response:
    """Lists the game's tokens with their roles and external ids, but without their secrets."""
    game_tokens = await tokens.list_tokens(visitor.services, visitor.game_id)
    return build_json_response(TokenList(items=game_tokens))


@router.get(
    "/{id}/seats",
    operation_id="list{Noun}Seats",
    summary="List the seats",
    response_model=SeatList,
    openapi_extra=STRICT_QUERY,
)
async def list_seats(visitor: Player) -> Response:
    """Lists the people who have access to the game. To share a secret with some of them, send their ids in `to`."""
    game_tokens = await tokens.list_tokens(visitor.services, visitor.game_id)
    seats = [
        Seat(id=token.id, label=token.label, role=token.role, characters=token.characters) for token in game_tokens
    ]
    return build_json_response(SeatList(items=seats))


@router.patch(
    "/{id}/tokens/{token_id}",
    operation_id="edit{Noun}Token",
    summary="Change a token",
    response_model=Token,
    responses=declare_conflicts(["last-owner", "unknown-character", "external-id-taken"]),
)
async def edit_token(visitor: Owner, token_id: TokenId, body: TokenEdit) -> Response:
    """Changes a token's details. Its secret stays the same. A new role or new characters make a `seat` log entry."""
    token = await tokens.change(visitor.services, visitor.game_id, visitor.caller, token_id, body.get_changes())
    return build_json_response(token)


@router.delete(
    "/{id}/tokens/{token_id}",
    operation_id="revoke{Noun}Token",
    summary="Revoke a token",
    status_code=204,
    responses=declare_conflicts(["last-owner"]),
)
async def revoke_token(visitor: Owner, token_id: TokenId) -> Response:
    """Revokes a token at once, and ends its streams. A game must keep one owner, unless an API key owns it."""
    await tokens.revoke(visitor.services, visitor.game_id, token_id)
    return Response(status_code=204)
