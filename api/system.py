"""The real clock, and real chance."""

import secrets
import time
from base64 import b64encode
from datetime import UTC, datetime


class RealSystem:
    def now(self) -> datetime:
        return datetime.now(UTC).replace(microsecond=0)

    def new_id(self) -> str:
        return f"{time.time_ns() // 1000:014x}{secrets.token_hex(5)}"

    def new_seed(self) -> str:
        return secrets.token_hex(32)

    def new_secret(self) -> str:
        return f"dd_{secrets.token_urlsafe(32)}"

    def new_signing_secret(self) -> str:
        return f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"
