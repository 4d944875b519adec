"""Reading the dossier."""

from typing import Annotated

from fastapi import Query, Response

from api.http.answers import json_answer, streamed_page
from api.http.dependencies import Number, Spectator, Text
from api.http.every_game import EveryGameRouter
from api.http.openapi_parts import STRICT_QUERY, json_of
from domain.core.cards import CardKind, CardStatus, DossierCard
from domain.services import dossier
from schemas.answers import Dossier
from schemas.fields import Typed

router = EveryGameRouter()


@router.get(
    "/{id}/dossier",
    operation_id="list{Noun}Cards",
    summary="Read the dossier",
    responses=json_of(Dossier),
    openapi_extra=STRICT_QUERY,
)
async def list_cards(
    visitor: Spectator,
    kind: Annotated[Typed[CardKind] | None, Query(description="Only cards of this kind.")] = None,
    status: Annotated[Typed[CardStatus] | None, Query(description="Only open cards, or only closed ones.")] = None,
    q: Annotated[Text, Query(description="Words to find in the name or the text.")] = "",
) -> Response:
    """The people, places and leads of the game. Only the owner meets a secret card."""
    return streamed_page(dossier.cards_for(visitor.services, await visitor.game(), visitor.caller, kind, status, q))


@router.get("/{id}/dossier/{n}", operation_id="get{Noun}Card", summary="Read a card", responses=json_of(DossierCard))
async def read_card(visitor: Spectator, n: Number) -> Response:
    return json_answer(await dossier.card_for(visitor.services, visitor.game_id, visitor.caller, n))
