"""A game's tokens."""

from typing import Annotated

from fastapi import Path, Response

from api.http.answers import json_answer
from api.http.dependencies import Owner, Player
from api.http.every_game import EveryGameRouter
from api.http.openapi_parts import STRICT_QUERY, json_of
from domain.core.access import Token
from domain.services import tokens
from schemas.answers import IssuedToken, NewToken, Seat, SeatList, TokenEdit, TokenList

router = EveryGameRouter()
TokenId = Annotated[str, Path(description="The token's `id`, not its secret.")]


@router.post(
    "/{id}/tokens",
    operation_id="issue{Noun}Token",
    summary="Issue a token",
    status_code=201,
    responses=json_of(IssuedToken, 201),
)
async def issue(visitor: Owner, body: NewToken) -> Response:
    """Its secret is shown this once."""
    token, secret = await tokens.issue(
        visitor.services, visitor.game_id, visitor.caller, body.role, body.label, body.characters, body.external_id
    )
    return json_answer(IssuedToken(**vars(token), token=secret), 201)


@router.get(
    "/{id}/tokens",
    operation_id="list{Noun}Tokens",
    summary="List the tokens",
    responses=json_of(TokenList),
    openapi_extra=STRICT_QUERY,
)
async def list_tokens(visitor: Owner) -> Response:
    return json_answer(TokenList(await tokens.all_of(visitor.services, visitor.game_id)))


@router.get(
    "/{id}/seats",
    operation_id="list{Noun}Seats",
    summary="List the seats",
    responses=json_of(SeatList),
    openapi_extra=STRICT_QUERY,
)
async def list_seats(visitor: Player) -> Response:
    """Who is at the table. A secret's `to` takes these ids."""
    found = await tokens.all_of(visitor.services, visitor.game_id)
    return json_answer(SeatList([Seat(each.id, each.label, each.role, each.characters) for each in found]))


@router.patch(
    "/{id}/tokens/{token_id}", operation_id="edit{Noun}Token", summary="Change a token", responses=json_of(Token)
)
async def change(visitor: Owner, token_id: TokenId, body: TokenEdit) -> Response:
    """Its secret stays the same. A change of role or characters is logged, as the kind `seat`."""
    return json_answer(await tokens.change(visitor.services, visitor.game_id, visitor.caller, token_id, body.changes()))


@router.delete("/{id}/tokens/{token_id}", operation_id="revoke{Noun}Token", summary="Revoke a token", status_code=204)
async def revoke(visitor: Owner, token_id: TokenId) -> Response:
    """It stops working at once, and its streams end. The only owner cannot go, unless an API key owns the game."""
    await tokens.revoke(visitor.services, visitor.game_id, token_id)
    return Response(status_code=204)
