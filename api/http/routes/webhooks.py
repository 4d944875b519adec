"""Routes that manage an API key's webhooks, and the description of what a webhook is sent."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Header, Path, Request, Response

from api.http.dependencies import AppServices, KeyHolder
from api.http.openapi.declarations import STRICT_QUERY, declare_json, make_schema_ref
from api.http.responses import build_json_response
from api.http.routing import Router
from domain.core.webhooks import Webhook
from domain.services.feeds import webhooks
from schemas.resources.webhooks import CreatedWebhook, NewWebhook, WebhookEdit, WebhookList

router = Router(prefix="/webhooks", tags=["Webhooks"])
outgoing_router = APIRouter(tags=["Webhooks"], default_response_class=Response)
"""This router serves nothing. It describes, for OpenAPI, the requests that the server sends."""
WebhookId = Annotated[str, Path(description="The webhook's `id`.")]


@router.post(
    "",
    operation_id="createWebhook",
    summary="Add a webhook",
    status_code=201,
    responses=declare_json(CreatedWebhook, 201),
)
async def create_webhook(request: Request, api_key: KeyHolder, services: AppServices, body: NewWebhook) -> Response:
    """Its secret is shown this once."""
    await request.app.state.check_webhook_url(body.url)
    webhook, secret = await webhooks.create(services, str(api_key.key_name), body.url, body.kinds)
    return build_json_response(CreatedWebhook(**asdict(webhook), secret=secret), status=201)


@router.get(
    "",
    operation_id="listWebhooks",
    summary="List the key's webhooks",
    responses=declare_json(WebhookList),
    openapi_extra=STRICT_QUERY,
)
async def list_webhooks(api_key: KeyHolder, services: AppServices) -> Response:
    items = await webhooks.list_webhooks(services, str(api_key.key_name))
    return build_json_response(WebhookList(items=items))


@router.patch("/{webhook_id}", operation_id="editWebhook", summary="Change a webhook", responses=declare_json(Webhook))
async def edit_webhook(
    request: Request, api_key: KeyHolder, services: AppServices, webhook_id: WebhookId, body: WebhookEdit
) -> Response:
    if body.url:
        await request.app.state.check_webhook_url(body.url)
    webhook = await webhooks.change(services, str(api_key.key_name), webhook_id, body.get_changes())
    return build_json_response(webhook)


@router.delete("/{webhook_id}", operation_id="removeWebhook", summary="Remove a webhook", status_code=204)
async def remove_webhook(api_key: KeyHolder, services: AppServices, webhook_id: WebhookId) -> Response:
    """Undelivered entries are dropped."""
    await webhooks.remove(services, str(api_key.key_name), webhook_id)
    return Response(status_code=204)


@outgoing_router.post(
    "entry.created",
    operation_id="entryCreated",
    summary="An entry was made",
    response_description="Any 2xx counts as delivered. A 410 disables the webhook, and all else is tried again.",
    openapi_extra={"requestBody": {"content": {"application/json": {"schema": make_schema_ref("EntryCreated")}}}},
)
def entry_created(
    webhook_id: Annotated[str, Header(description="The same on every retry.")],
    webhook_timestamp: Annotated[int, Header(description="This attempt's time, in Unix seconds.")],
    webhook_signature: Annotated[str, Header(description="`v1,` and the HMAC-SHA256 of `id.timestamp.body`.")],
) -> None:
    """Sent at least once, in order within its game, and signed as the Standard Webhooks spec says."""
