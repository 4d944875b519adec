"""A game's tokens."""

from typing import Annotated, Any

from fastapi import Path, Response

from api.http.calls import Call
from api.http.routing import Routes, json_answer
from domain import tokens
from domain.access import Token
from schemas.answers import IssuedToken, NewToken, TokenEdit, TokenList
from schemas.kinds import Kind

TokenId = Annotated[str, Path(description="The token's `id`, not its secret.")]


def add(routes: Routes, kind: Kind[Any]) -> None:
    name, one = kind.noun.title(), "/tokens/{token_id}"

    @routes.add("POST", "/tokens", f"issue{name}Token", "Issue a token", needs="owner", answers=IssuedToken, status=201)
    async def issue(call: Call, body: NewToken) -> Response:
        token, secret = await tokens.issue(call.house, call.game_id, body.role, body.label, body.characters)
        return json_answer(IssuedToken(**vars(token), token=secret), 201)

    @routes.add("GET", "/tokens", f"list{name}Tokens", "List the tokens", needs="owner", answers=TokenList)
    async def listing(call: Call) -> Response:
        return json_answer(
            TokenList(await call.house.repository.read(lambda records: records.tokens.all(call.game_id)))
        )

    @routes.add("PATCH", one, f"edit{name}Token", "Change a token", needs="owner", answers=Token)
    async def change(call: Call, token_id: TokenId, body: TokenEdit) -> Response:
        return json_answer(await tokens.change(call.house, call.game_id, token_id, body.changes()))

    @routes.add("DELETE", one, f"revoke{name}Token", "Revoke a token", needs="owner", status=204)
    async def revoke(call: Call, token_id: TokenId) -> Response:
        """It stops working at once, and its streams end. An owner can revoke their own."""
        await tokens.revoke(call.house, call.game_id, token_id)
        return Response(status_code=204)
