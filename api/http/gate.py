"""Who is calling, whether they may, and how often. All of it is settled before the body is read."""

import math
import re
import time
from typing import Literal
from urllib.parse import unquote_to_bytes

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from api.http.calls import Call
from api.http.problems import RateLimited
from api.settings import Settings
from domain import limits
from domain.access import Caller, Role, digest_of, holder_of, key_holder, require_role
from domain.errors import Forbidden, Unavailable, Unidentified, malformed, no_such_game
from domain.ports import Grant

Needs = Literal["nothing", "anyone", "founder", "key", "listener", Role]
"""`nothing` is not even rate limited. A `listener` is a spectator who may put the token in the query."""
_GAME_ID = re.compile(r"[0-9a-f]{1,64}")


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._key_names = {digest_of(secret): name for secret, name in settings.api_keys.items()}
        self._rate = RateLimitItemPerMinute(settings.rate_limit) if settings.rate_limit else None
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def admit(self, call: Call, needs: Needs, kind: str) -> None:
        if needs == "nothing":
            return
        bearer = _bearer(call)
        secret = bearer or (call.query_params.get("token") if needs == "listener" else None)
        digest = digest_of(secret) if secret else None
        if bearer and digest in self._key_names:
            await _admit_key(call, needs, kind, self._key_names[digest])
            return
        grant = await _grant(call, digest, needs) if digest else None
        self.count(call, digest if grant else None)
        if grant and not bearer and grant.token.role != "spectator":
            raise Unidentified("unauthorized", "Only a spectator's token may go in ?token=. Use the header instead.")
        if needs == "anyone" or (needs == "founder" and not self._key_names and (grant or not secret)):
            return
        if grant is None:
            raise _unidentified(needs, sent=bool(secret))
        if needs in ("founder", "key"):
            raise Forbidden("forbidden", "This needs an API key, and you sent a game's token.")
        if (grant.kind, grant.game_id) != (kind, call.game_id):
            raise no_such_game()
        call.caller, call.digest, call.scope["game"] = holder_of(grant.token), digest, grant.game_id
        require_role(call.caller, "spectator" if needs == "listener" else needs)

    def count(self, call: Call, digest: str | None = None) -> None:
        if self._rate is None:
            return
        who = digest or (call.client.host if call.client else "")
        if not self._limiter.hit(self._rate, who):
            seconds = max(1, math.ceil(self._limiter.get_window_stats(self._rate, who).reset_time - time.time()))
            refusal = RateLimited(
                "rate-limited", f"That is over {self._rate.amount} requests a minute. Wait {seconds} s."
            )
            refusal.seconds = seconds
            raise refusal


def _bearer(call: Call) -> str | None:
    scheme, _, secret = call.sent.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


async def _grant(call: Call, digest: str, needs: Needs) -> Grant | None:
    try:
        return await call.house.repository.read(lambda records: records.tokens.find(digest))
    except Unavailable:
        if needs == "anyone":
            return None
        raise


async def _admit_key(call: Call, needs: Needs, kind: str, name: str) -> None:
    if needs not in ("anyone", "founder", "key"):
        game_id = call.game_id
        read = call.house.repository.read
        if not _GAME_ID.fullmatch(game_id) or await read(lambda records: records.games.key_of(kind, game_id)) != name:
            raise no_such_game()
        call.scope["game"] = game_id
    call.caller = call.key = _labelled(call, name)


def _labelled(call: Call, name: str) -> Caller:
    try:
        label = unquote_to_bytes(call.sent.get("actor-label", "").encode("latin-1")).decode()
    except UnicodeDecodeError:
        label = "\0"
    if "\0" in label or len(label) > limits.NAME:
        raise malformed("Actor-Label", f"Actor-Label must be percent-encoded UTF-8, {limits.NAME} characters at most.")
    return key_holder(name, label or None)


def _unidentified(needs: Needs, *, sent: bool) -> Unidentified:
    wanted = "an API key" if needs in ("founder", "key") else "the game's token"
    if sent:
        return Unidentified("unauthorized", f"That credential is not known: it may have been revoked. Send {wanted}.")
    return Unidentified("unauthorized", f"Send {wanted} as “Authorization: Bearer …”.")
