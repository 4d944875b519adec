"""Routes that read the dossier. The commands that change it are moves."""

from typing import Annotated

from fastapi import Query, Response

from api.http.dependencies import PathNumber, SearchText, Spectator
from api.http.every_game import EveryGameRouter
from api.http.openapi.declarations import STRICT_QUERY
from api.http.pagination import stream_page
from api.http.responses import build_json_response
from domain.core.cards import CardKind, CardStatus, DossierCard
from domain.services.queries import dossier
from schemas.requests.fields import Typed
from schemas.resources.story import Dossier

router = EveryGameRouter()


@router.get(
    "/{id}/dossier",
    operation_id="list{Noun}Cards",
    summary="Read the dossier",
    response_model=Dossier,
    openapi_extra=STRICT_QUERY,
)
async def list_cards(
    visitor: Spectator,
    kind: Annotated[Typed[CardKind] | None, Query(description="This keeps cards of one kind.")] = None,
    status: Annotated[Typed[CardStatus] | None, Query(description="This keeps open or closed cards.")] = None,
    pinned: Annotated[bool | None, Query(description="This keeps cards that are pinned, or that are not.")] = None,
    q: Annotated[SearchText, Query(description="This finds these words in a card's name or text.")] = "",
) -> Response:
    """Lists the game's people, places and leads. Only the owner sees a secret card."""
    game = await visitor.load_game()
    wanted = dossier.CardFilter(kind=kind, status=status, pinned=pinned, q=q)
    return stream_page(dossier.read_cards(visitor.services, game, visitor.caller, wanted))


@router.get("/{id}/dossier/{n}", operation_id="get{Noun}Card", summary="Read a card", response_model=DossierCard)
async def get_card(visitor: Spectator, n: PathNumber) -> Response:
    """Returns one card of the dossier. Only the owner can read a secret card."""
    card = await dossier.load_card(visitor.services, visitor.game_id, visitor.caller, n)
    return build_json_response(card)
