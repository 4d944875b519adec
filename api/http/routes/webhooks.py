"""Routes that manage an API key's webhooks, and the description of what a webhook is sent."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Header, Path, Request, Response

from api.http.dependencies import AppServices, KeyHolder
from api.http.openapi.declarations import STRICT_QUERY, declare_conflicts
from api.http.responses import build_json_response
from api.http.routing import Router
from domain.core.webhooks import Webhook
from domain.services.feeds import webhooks
from schemas.resources.webhooks import CreatedWebhook, EntryCreated, NewWebhook, WebhookEdit, WebhookList

router = Router(prefix="/webhooks")
outgoing_router = APIRouter(tags=["Webhooks"], default_response_class=Response)
"""This router serves nothing. It describes, for OpenAPI, the requests that the server sends."""
WebhookId = Annotated[str, Path(description="Give the webhook's `id`.")]


@router.post(
    "",
    operation_id="createWebhook",
    summary="Add a webhook",
    status_code=201,
    response_model=CreatedWebhook,
    responses=declare_conflicts(["too-many-webhooks"]),
)
async def create_webhook(request: Request, api_key: KeyHolder, services: AppServices, body: NewWebhook) -> Response:
    """Sends each new log entry of this key's games to a URL. The `secret` that signs them is shown only this once."""
    await request.app.state.check_webhook_url(body.url)
    webhook, secret = await webhooks.create(services, str(api_key.key_name), body.url, body.kinds)
    return build_json_response(CreatedWebhook(**asdict(webhook), secret=secret), status=201)


@router.get(
    "",
    operation_id="listWebhooks",
    summary="List the key's webhooks",
    response_model=WebhookList,
    openapi_extra=STRICT_QUERY,
)
async def list_webhooks(api_key: KeyHolder, services: AppServices) -> Response:
    """Lists the key's webhooks, each with its status and its last error."""
    items = await webhooks.list_webhooks(services, str(api_key.key_name))
    return build_json_response(WebhookList(items=items))


@router.patch("/{webhook_id}", operation_id="editWebhook", summary="Change a webhook", response_model=Webhook)
async def edit_webhook(
    request: Request, api_key: KeyHolder, services: AppServices, webhook_id: WebhookId, body: WebhookEdit
) -> Response:
    """Changes a webhook's URL or kinds, or switches it off or on. Its secret stays the same."""
    if body.url:
        await request.app.state.check_webhook_url(body.url)
    webhook = await webhooks.change(services, str(api_key.key_name), webhook_id, body.get_changes())
    return build_json_response(webhook)


@router.delete("/{webhook_id}", operation_id="removeWebhook", summary="Remove a webhook", status_code=204)
async def remove_webhook(api_key: KeyHolder, services: AppServices, webhook_id: WebhookId) -> Response:
    """Removes a webhook. Entries that it has not yet delivered are never sent."""
    await webhooks.remove(services, str(api_key.key_name), webhook_id)
    return Response(status_code=204)


@outgoing_router.post(
    "entry.created",
    operation_id="entryCreated",
    summary="An entry was made",
    response_description="Any 2xx counts as delivered.",
    responses={"4XX": {"description": "A 410 disables the webhook. After any other error, the server tries again."}},
    openapi_extra={"security": []},
)
def entry_created(
    body: EntryCreated,
    webhook_id: Annotated[str, Header(description="It is the same on every retry.")],
    webhook_timestamp: Annotated[int, Header(description="This is the attempt's time, in Unix seconds.")],
    webhook_signature: Annotated[str, Header(description="It is `v1,` and the HMAC-SHA256 of `id.timestamp.body`.")],
) -> None:
    """The server sends this at least once, in order within its game, and signs it as Standard Webhooks specifies."""
