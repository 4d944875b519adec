"""Whether a request comes from Discord."""

import re
import time

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

_FRESH_SECONDS = 300


def is_signed(public_key: str, signature: str, timestamp: str, body: bytes) -> bool:
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(timestamp.encode("latin-1") + body, bytes.fromhex(signature))
    except (CryptoError, ValueError):
        return False
    return bool(timestamp)


def is_fresh(timestamp: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,12}", timestamp)) and abs(time.time() - int(timestamp)) <= _FRESH_SECONDS
