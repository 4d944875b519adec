"""Declares for a route the credentials, headers and errors that follow from who may call it and what it does."""

from dataclasses import dataclass

from api.http.openapi.declarations import JsonObject, Responses, declare_header, declare_parameter, declare_problems
from api.http.preconditions import IDEMPOTENCY_KEY, IF_MATCH, MAX_KEY_LENGTH
from api.shared.auth import Level

LEVELS_WITH_QUERY_TOKEN = ("listener", "reader")
"""A route at one of these levels takes a token as `?token=`, as well as in the header."""
_LEVELS_INSIDE_A_GAME = ("reader", "listener", "spectator", "player", "owner")
_LEVELS_THAT_CREATE = ("creator", "sequel")
_CREDENTIAL_BY_LEVEL = {
    "creator": "It needs an API key if the server has any, and otherwise no credential.",
    "sequel": "It needs the API key that owns the game if the server has any keys, and otherwise an owner's token.",
    "key": "It needs an API key.",
    "reader": "It needs any of the game's tokens.",
    "listener": "It needs a spectator's, a player's or an owner's token.",
    "spectator": "It needs a spectator's, a player's or an owner's token.",
    "player": "It needs a player's or an owner's token.",
    "owner": "It needs an owner's token.",
}
"""A level that is not here needs no credential."""

_IDEMPOTENCY_KEY = declare_parameter(
    "header",
    IDEMPOTENCY_KEY,
    "Send any unique text, to make a retry safe. A repeat with the same key rolls nothing, and answers with the first "
    "entry.",
) | {"schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH}}
_IF_MATCH = declare_parameter("header", IF_MATCH, 'Act only if the game is still at this version, such as `"7"`.')
_ACTOR_LABEL = declare_parameter(
    "header", "Actor-Label", "With an API key, the log shows this name as the actor's. Percent-encode it as UTF-8."
)
_ACT_AS = declare_parameter(
    "header", "Act-As", "With an API key, act as the seat that has this `external_id`. Percent-encode it as UTF-8."
)
_PREFER = declare_parameter(
    "header", "Prefer", "Send `return=minimal` for a light answer, which has the `entry` but not the game."
)
_IF_NONE_MATCH = declare_parameter(
    "header", "If-None-Match", "Send the `ETag` of a copy that you hold, to get a 304 if that is still current."
)
_QUERY_TOKEN = declare_parameter(
    "query", "token", "If you cannot send headers, put a spectator's token here. The journal also takes a reader's."
)

_VERSION_ETAG = declare_header('This is the game\'s version, such as `"7"`.')
_CONTENT_ETAG = declare_header("Send this as `If-None-Match`.")
_REPLAYED = declare_header("It is `true` for a repeat.", required=False)
_PREFERENCE_APPLIED = declare_header("It confirms `Prefer`.", required=False)
_LOCATION = declare_header("The new game is at this address.")


@dataclass(frozen=True, kw_only=True)
class RouteFacts:
    """Holds what a route's common parts depend on."""

    level: Level
    method: str
    path: str
    etag: str | None
    may_be_minimal: bool
    is_conditional: bool
    is_repeatable: bool


def describe_credential(route: RouteFacts) -> str:
    """Returns the sentence that ends the route's description."""
    return _CREDENTIAL_BY_LEVEL.get(route.level, "")


def declare_request(route: RouteFacts) -> JsonObject:
    """Returns the `openapi_extra` that declares the credential, and the parameters that the signature does not show."""
    parameters = []
    if route.is_repeatable:
        parameters.append(_IDEMPOTENCY_KEY)
    if route.is_conditional:
        parameters.append(_IF_MATCH)
    if route.may_be_minimal:
        parameters.append(_PREFER)
    if route.etag in ("content", "version-or-304"):
        parameters.append(_IF_NONE_MATCH)
    if route.level in _LEVELS_INSIDE_A_GAME:
        parameters.append(_ACT_AS)
    if route.is_repeatable or route.level in _LEVELS_THAT_CREATE:
        parameters.append(_ACTOR_LABEL)
    if route.level in LEVELS_WITH_QUERY_TOKEN:
        parameters.append(_QUERY_TOKEN)

    security: list[JsonObject] = []
    if route.level in _CREDENTIAL_BY_LEVEL:
        security.append({"bearer": []})
    if route.level == "creator":
        # The empty object says that the credential may be left out.
        security.append({})
    return {"parameters": parameters, "security": security}


def declare_responses(route: RouteFacts) -> Responses:
    """Returns the `responses` that declare the answer's headers, and the errors other than 409."""
    responses = declare_problems(*_list_error_statuses(route))
    headers = _declare_answer_headers(route)
    if route.level in _LEVELS_THAT_CREATE:
        responses[201] = {"headers": {"ETag": _VERSION_ETAG, "Location": _LOCATION}}
    elif headers:
        responses[200] = {"headers": headers}
    if route.etag in ("content", "version-or-304"):
        responses[304] = {"description": "Your copy is still current.", "headers": headers}
    return responses


def _declare_answer_headers(route: RouteFacts) -> JsonObject:
    headers = {}
    if route.etag == "content":
        headers["ETag"] = _CONTENT_ETAG
    elif route.etag is not None:
        headers["ETag"] = _VERSION_ETAG
    if route.is_repeatable:
        headers["ETag"] = _VERSION_ETAG
        headers["Idempotent-Replayed"] = _REPLAYED
    if route.may_be_minimal:
        headers["Preference-Applied"] = _PREFERENCE_APPLIED
    return headers


def _list_error_statuses(route: RouteFacts) -> list[int]:
    # Any route refuses a web page that is not allowed.
    statuses = [403]
    if route.level in _CREDENTIAL_BY_LEVEL:
        statuses += [401, 503]
    if route.level != "unlimited":
        statuses += [422, 429]
    if "{" in route.path:
        statuses.append(404)
    if route.is_conditional:
        statuses.append(412)
    if route.method in ("POST", "PUT", "PATCH"):
        statuses += [408, 413, 415]
    return statuses
