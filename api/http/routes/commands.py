"""A route for each command in the catalogue."""

from collections.abc import Awaitable, Callable
from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import Path, Response

from api.http.answers import command_answer
from api.http.dependencies import IdempotencyKey, IfMatch, Owner, Player, Visitor, preconditions_of
from api.http.openapi_parts import json_of
from api.http.routing import GAME_TAGS, Router
from domain.services.play import play
from schemas.catalogue import COMMANDS, Listing
from schemas.games import GAME_TYPES

router = Router()
_CONDITIONS = (
    Parameter("key", Parameter.KEYWORD_ONLY, annotation=IdempotencyKey, default=None),
    Parameter("tags", Parameter.KEYWORD_ONLY, annotation=IfMatch, default=None),
)


def _endpoint(listing: Listing) -> Callable[..., Awaitable[Response]]:
    async def send(visitor: Visitor, key: str | None, tags: str | None, body: Any = None, **target: Any) -> Response:
        command = listing.command(body, *target.values())
        played = await play(visitor.services, visitor.game_id, visitor.caller, command, preconditions_of(key, tags))
        return command_answer(played, visitor.caller)

    send.__signature__ = _signature(listing)  # type: ignore[attr-defined]
    return send


def _signature(listing: Listing) -> Signature:
    """FastAPI binds and documents a request by this."""
    wanted: dict[str, Any] = {"visitor": Owner if listing.role == "owner" else Player}
    if listing.body:
        wanted["body"] = listing.body
    if target := listing.target:
        wanted[target.name] = Annotated[target.shape, Path(description=target.description, examples=[target.example])]
    required = [Parameter(name, Parameter.KEYWORD_ONLY, annotation=shape) for name, shape in wanted.items()]
    return Signature([*required, *_CONDITIONS])


for noun, listings in COMMANDS.items():
    for each in listings.values():
        router.add_api_route(
            f"{GAME_TYPES[noun].base}/{{id}}{each.path}",
            _endpoint(each),
            methods=[each.method],
            operation_id=each.operation,
            summary=each.title,
            description=each.explanation,
            tags=[f"{noun.title()} records" if each.is_shared else GAME_TAGS[noun]],
            responses=json_of(GAME_TYPES[noun].shapes.answer),
        )
