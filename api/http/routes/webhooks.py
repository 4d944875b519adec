"""An API key's webhooks."""

from typing import Annotated

from fastapi import APIRouter, Header, Path, Request, Response

from api.http.answers import json_answer
from api.http.dependencies import AppServices, KeyHolder
from api.http.openapi_parts import STRICT_QUERY, json_of, schema_ref
from api.http.routing import Router
from domain.core.webhooks import Webhook
from domain.services import webhooks
from schemas.webhooks import CreatedWebhook, NewWebhook, WebhookEdit, WebhookList

router = Router(prefix="/webhooks", tags=["Webhooks"])
events = APIRouter(tags=["Webhooks"], default_response_class=Response)
WebhookId = Annotated[str, Path(description="The webhook's `id`.")]


@router.post(
    "", operation_id="createWebhook", summary="Add a webhook", status_code=201, responses=json_of(CreatedWebhook, 201)
)
async def create(request: Request, key: KeyHolder, services: AppServices, body: NewWebhook) -> Response:
    """Its secret is shown this once."""
    await request.app.state.check_webhook_url(body.url)
    webhook, secret = await webhooks.create(services, str(key.key_name), body.url, body.kinds)
    return json_answer(CreatedWebhook(**vars(webhook), secret=secret), 201)


@router.get(
    "",
    operation_id="listWebhooks",
    summary="List the key's webhooks",
    responses=json_of(WebhookList),
    openapi_extra=STRICT_QUERY,
)
async def list_webhooks(key: KeyHolder, services: AppServices) -> Response:
    return json_answer(WebhookList(await webhooks.all_of(services, str(key.key_name))))


@router.patch("/{webhook_id}", operation_id="editWebhook", summary="Change a webhook", responses=json_of(Webhook))
async def change(
    request: Request, key: KeyHolder, services: AppServices, webhook_id: WebhookId, body: WebhookEdit
) -> Response:
    if body.url:
        await request.app.state.check_webhook_url(body.url)
    return json_answer(await webhooks.change(services, str(key.key_name), webhook_id, body.changes()))


@router.delete("/{webhook_id}", operation_id="removeWebhook", summary="Remove a webhook", status_code=204)
async def remove(key: KeyHolder, services: AppServices, webhook_id: WebhookId) -> Response:
    """What it had yet to hear is dropped."""
    await webhooks.remove(services, str(key.key_name), webhook_id)
    return Response(status_code=204)


@events.post(
    "entry.created",
    operation_id="entryCreated",
    summary="An entry was made",
    response_description="Any 2xx counts as heard. A 410 disables the webhook, and all else is tried again.",
    openapi_extra={"requestBody": {"content": {"application/json": {"schema": schema_ref("EntryCreated")}}}},
)
def entry_created(
    webhook_id: Annotated[str, Header(description="The same on every retry.")],
    webhook_timestamp: Annotated[int, Header(description="This attempt's time, in Unix seconds.")],
    webhook_signature: Annotated[str, Header(description="`v1,` and the HMAC-SHA256 of `id.timestamp.body`.")],
) -> None:
    """Sent at least once, in order within its game, and signed as the Standard Webhooks spec says."""
