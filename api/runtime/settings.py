"""What whoever runs the server can set, each as DEVILS_DICE_ and its name."""

import re
from typing import Annotated, Any

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

SHORTEST_KEY = 16
USUAL_POOL_SIZE = 8


def _default_database() -> str:
    return f"sqlite:///{user_data_path('devils-dice', appauthor=False) / 'games.db'}"


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="DEVILS_DICE_", env_ignore_empty=True, hide_input_in_errors=True)

    database_url: str = Field(default_factory=_default_database, repr=False)
    api_keys: Annotated[dict[str, str], NoDecode] = Field(default_factory=dict, repr=False)
    """Each secret, and the name that it belongs to."""
    public_url: str | None = None
    """Where people reach the server, if that is by a name."""
    cors_origins: Annotated[list[str] | None, NoDecode] = None
    rate_limit: int = Field(default=1200, ge=0)
    access_log: bool = True
    discord_public_key: str | None = None
    pool_size: int = Field(default=USUAL_POOL_SIZE, ge=1, le=1000)
    """The most connections to PostgreSQL that one process opens."""
    webhooks_private: bool = False
    """Whether a webhook may use HTTP and private addresses."""
    discord_api_url: str = "https://discord.com/api/v10"

    @property
    def origins(self) -> list[str]:
        """With keys, a strange page can do nothing without a credential."""
        return self.cors_origins or (["*"] if self.api_keys else [])

    @field_validator("public_url")
    @classmethod
    def _whole_url(cls, url: str | None) -> str | None:
        if url is not None and not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", url.strip(), re.IGNORECASE):
            raise ValueError("must be a whole URL, such as https://dice.example")
        return url and url.strip().rstrip("/")

    @field_validator("api_keys", mode="before")
    @classmethod
    def _named_secrets(cls, text: Any) -> Any:
        if not isinstance(text, str):
            return text
        keys: dict[str, str] = {}
        for place, item in enumerate(_items(text), 1):
            name, _, secret = (part.strip() for part in item.partition(":"))
            if not name or not re.fullmatch(rf"[!-~]{{{SHORTEST_KEY},}}", secret):
                raise ValueError(
                    f"key {place} must be name:secret, with a secret of {SHORTEST_KEY} or more ASCII characters "
                    "and no spaces"
                )
            if keys.setdefault(secret, name) != name:
                raise ValueError(f"key {place} repeats the secret of another name")
        if not keys:
            raise ValueError("must list at least one name:secret, or be left unset")
        return keys

    @field_validator("discord_public_key")
    @classmethod
    def _hex_key(cls, key: str | None) -> str | None:
        if key is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", key.strip()):
            raise ValueError("must be the application's public key: 64 hex digits")
        return key and key.strip()

    @field_validator("cors_origins", mode="before")
    @classmethod
    def _origins(cls, text: Any) -> Any:
        return [origin.rstrip("/").lower() for origin in _items(text)] if isinstance(text, str) else text
