"""The settings that whoever runs the server can change."""

import re
from typing import Annotated

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

USUAL_POOL_SIZE = 8

_MIN_SECRET_LENGTH = 16
_SECRET_PATTERN = re.compile(r"[!-~]+")
"""This matches printable ASCII with no spaces."""
_PUBLIC_URL_PATTERN = re.compile(r"https?://[^\s/?#@]+(/[^\s?#]*)?", re.IGNORECASE)
_DISCORD_KEY_PATTERN = re.compile(r"[0-9a-fA-F]{64}")


def _build_default_database_url() -> str:
    """Returns the URL of a SQLite file in the folder where this system keeps a user's data."""
    path = user_data_path("devils-dice", appauthor=False) / "games.db"
    return f"sqlite:///{path}"


def _split_on_commas(text: str) -> list[str]:
    """Returns the items of a list, without the spaces around them, and leaves out empty ones."""
    items = [item.strip() for item in text.split(",")]
    return [item for item in items if item]


class Settings(BaseSettings):
    """Each field is read from the environment variable that is `DEVILS_DICE_` followed by its name in capitals."""

    model_config = SettingsConfigDict(env_prefix="DEVILS_DICE_", env_ignore_empty=True, hide_input_in_errors=True)

    database_url: str = Field(default_factory=_build_default_database_url, repr=False)
    api_keys: Annotated[dict[str, str], NoDecode] = Field(default_factory=dict, repr=False)
    """Maps each API key's secret to the key's name."""
    public_url: str | None = None
    """The URL at which people reach the server, if they reach it by a host name."""
    cors_origins: Annotated[list[str] | None, NoDecode] = None
    rate_limit: int = Field(default=1200, ge=0)
    access_log: bool = True
    discord_public_key: str | None = None
    pool_size: int = Field(default=USUAL_POOL_SIZE, ge=1, le=1000)
    """The most connections to PostgreSQL that one process opens."""
    webhooks_private: bool = False
    """Whether a webhook may use plain HTTP and private addresses."""
    discord_api_url: str = "https://discord.com/api/v10"

    @property
    def origins(self) -> list[str]:
        """The origins whose pages may call the API from a browser."""
        if self.cors_origins:
            return self.cors_origins
        if self.api_keys:
            # On a server with keys, a stranger's page can do nothing without a credential.
            return ["*"]
        return []

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        url = url.strip()
        if not _PUBLIC_URL_PATTERN.fullmatch(url):
            raise ValueError("must be a full URL, such as https://dice.example")
        return url.rstrip("/")

    @field_validator("api_keys", mode="before")
    @classmethod
    def _parse_api_keys(cls, value: object) -> object:
        """Parses a list of `name:secret` items. An error gives an item's position, so that it never shows a secret."""
        if not isinstance(value, str):
            return value
        names_by_secret: dict[str, str] = {}
        for position, item in enumerate(_split_on_commas(value), start=1):
            name, _, secret = item.partition(":")
            name = name.strip()
            secret = secret.strip()
            if not name or len(secret) < _MIN_SECRET_LENGTH or not _SECRET_PATTERN.fullmatch(secret):
                raise ValueError(
                    f"key {position} must be name:secret, with a secret of {_MIN_SECRET_LENGTH} or more ASCII "
                    "characters and no spaces"
                )
            if secret in names_by_secret and names_by_secret[secret] != name:
                raise ValueError(f"key {position} has the same secret as an earlier key. Give each key its own secret")
            names_by_secret[secret] = name
        if not names_by_secret:
            raise ValueError("must list at least one name:secret, or be left unset")
        return names_by_secret

    @field_validator("discord_public_key")
    @classmethod
    def _check_discord_public_key(cls, key: str | None) -> str | None:
        if key is None:
            return None
        key = key.strip()
        if not _DISCORD_KEY_PATTERN.fullmatch(key):
            raise ValueError("must be the Discord application's public key, which is 64 hex digits")
        return key

    @field_validator("cors_origins", mode="before")
    @classmethod
    def _parse_cors_origins(cls, value: object) -> object:
        """Parses a list of origins, and writes each as a browser sends it: in lower case, with no final slash."""
        if not isinstance(value, str):
            return value
        return [origin.rstrip("/").lower() for origin in _split_on_commas(value)]
