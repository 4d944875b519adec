"""Whether a request comes from Discord."""

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey


def is_signed(public_key: str, signature: str, timestamp: str, body: bytes) -> bool:
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(timestamp.encode("latin-1") + body, bytes.fromhex(signature))
    except (CryptoError, ValueError):
        return False
    return bool(timestamp)
