"""An API key's webhooks."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Header, Path, Request, Response

from api.http.answers import json_answer
from api.http.dependencies import AppServices, KeyHolder
from api.http.openapi_parts import json_of, schema_ref
from api.http.routing import Router
from api.webhooks.addresses import Unreachable, addresses_of
from api.webhooks.sending import new_secret
from domain.core.access import Caller
from domain.core.errors import NotFound, Refused
from domain.core.webhooks import WEBHOOKS_FOR_A_KEY, Webhook
from domain.ports import UnitOfWork
from schemas.jsontext import fault_at, invalid
from schemas.webhooks import CreatedWebhook, EntryCreated, NewWebhook, WebhookEdit, WebhookList

router = Router(prefix="/webhooks", tags=["Webhooks"])
events = APIRouter(tags=["Webhooks"], default_response_class=Response)
WebhookId = Annotated[str, Path(description="The webhook's `id`.")]


@router.post(
    "", operation_id="createWebhook", summary="Add a webhook", status_code=201, responses=json_of(CreatedWebhook, 201)
)
async def create(request: Request, key: KeyHolder, services: AppServices, body: NewWebhook) -> Response:
    """Its secret is shown this once."""
    await _check_url(request, body.url)
    webhook, secret = Webhook(services.system.new_id(), body.url, body.kinds), new_secret()
    if not await services.repository.write(lambda uow: uow.webhooks.add(str(key.key_name), webhook, secret)):
        raise Refused("too-many-webhooks", f"A key has {WEBHOOKS_FOR_A_KEY} webhooks at most. Remove one first.")
    return json_answer(CreatedWebhook(**vars(webhook), secret=secret), 201)


@router.get("", operation_id="listWebhooks", summary="List the key's webhooks", responses=json_of(WebhookList))
async def list_webhooks(key: KeyHolder, services: AppServices) -> Response:
    webhooks = await services.repository.read(lambda uow: uow.webhooks.all(str(key.key_name)))
    return json_answer(WebhookList(webhooks))


@router.patch("/{webhook_id}", operation_id="editWebhook", summary="Change a webhook", responses=json_of(Webhook))
async def change(
    request: Request, key: KeyHolder, services: AppServices, webhook_id: WebhookId, body: WebhookEdit
) -> Response:
    if body.url:
        await _check_url(request, body.url)

    def work(uow: UnitOfWork) -> Webhook:
        webhook = replace(_find(uow, key, webhook_id), **body.changes())
        uow.webhooks.change(webhook)
        if body.url or body.status == "active":
            uow.webhooks.hurry(webhook.id)
        return webhook

    return json_answer(await services.repository.write(work))


@router.delete("/{webhook_id}", operation_id="removeWebhook", summary="Remove a webhook", status_code=204)
async def remove(key: KeyHolder, services: AppServices, webhook_id: WebhookId) -> Response:
    """What it had yet to hear is dropped."""
    await services.repository.write(lambda uow: uow.webhooks.remove(_find(uow, key, webhook_id).id))
    return Response(status_code=204)


@events.post(
    "entry.created",
    operation_id="entryCreated",
    summary="An entry was made",
    response_description="Any 2xx counts as heard. A 410 disables the webhook, and all else is tried again.",
    openapi_extra={"requestBody": {"content": {"application/json": {"schema": schema_ref(EntryCreated)}}}},
)
def entry_created(
    webhook_id: Annotated[str, Header(description="The same on every retry.")],
    webhook_timestamp: Annotated[int, Header(description="This attempt's time, in Unix seconds.")],
    webhook_signature: Annotated[str, Header(description="`v1,` and the HMAC-SHA256 of `id.timestamp.body`.")],
) -> None:
    """Sent at least once, in order within its game, and signed as the Standard Webhooks spec says."""


async def _check_url(request: Request, url: str) -> None:
    try:
        await addresses_of(url, request.app.state.settings.webhooks_private)
    except Unreachable as error:
        raise invalid([fault_at(("url",), str(error))]) from None


def _find(uow: UnitOfWork, key: Caller, webhook_id: str) -> Webhook:
    for webhook in uow.webhooks.all(str(key.key_name)):
        if webhook.id == webhook_id:
            return webhook
    raise NotFound("not-found", "This key has no webhook with that id. GET /webhooks lists them.")
