"""Tells a model which credential a tool needs, in terms of the `token` argument."""

from api.shared.auth import LEVELS_FOR_KEYS, AccessRequest, Level, acts_as
from domain.core.errors import Forbidden, Refusal, Unauthenticated


def reword_denial(refusal: Unauthenticated | Forbidden, access: AccessRequest, *, server_has_keys: bool) -> Refusal:
    """Returns the gate's refusal in words for a model, which can send a `token` but cannot choose its headers."""
    if access.level == "key" and not server_has_keys:
        reason = "This server has no API keys, so it cannot list games. Ask the player for the game's `id`."
    elif isinstance(refusal, Unauthenticated):
        reason = _advise_on_token(access.level, server_has_keys=server_has_keys)
        if access.secret:
            reason = f"That token or key is not known, and may have been revoked. {reason}"
    elif access.level in (*LEVELS_FOR_KEYS, "sequel") and acts_as(access.request):
        reason = "Your host is set up to act for one person in a game, so it cannot start or list games."
    else:
        return refusal
    return type(refusal)(refusal.code, reason)


def _advise_on_token(level: Level, *, server_has_keys: bool) -> str:
    if level == "sequel" and server_has_keys:
        return "Send the API key that owns the first game as `token`."
    if level == "sequel":
        return "Send the first game's token as `token`."
    if level not in LEVELS_FOR_KEYS:
        return "Send the game's token as `token`."
    if server_has_keys:
        return "Send an API key as `token`."
    return "Anyone may start a game on this server: leave `token` out."
