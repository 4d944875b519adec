"""The parts of an incoming interaction that the bot reads."""

from enum import IntEnum
from typing import Any

from pydantic import BaseModel, Field

from domain.core import limits
from domain.core.errors import malformed

_ADMINISTRATOR = 1 << 3
_MANAGE_CHANNELS = 1 << 4
_USE_EXTERNAL_APPS = 1 << 50
_USER_INSTALL = "1"
_PERMISSIONS = r"^[0-9]{1,100}$"


class Asked(IntEnum):
    PING = 1
    COMMAND = 2
    CLICK = 3
    AUTOCOMPLETE = 4
    FORM = 5


class User(BaseModel):
    id: str = Field(pattern=r"^[0-9]{1,20}$")
    username: str | None = None
    global_name: str | None = None

    @property
    def label(self) -> str | None:
        return (self.global_name or self.username or "")[: limits.NAME] or None


class Member(BaseModel):
    user: User
    permissions: str = Field(default="0", pattern=_PERMISSIONS)


class Channel(BaseModel):
    id: str = Field(max_length=40)


class Option(BaseModel):
    name: str
    value: Any = None
    options: list["Option"] = []


class Component(BaseModel):
    custom_id: str = ""
    value: str | bool | None = None
    values: list[str] = []
    component: "Component | None" = None
    components: list["Component"] = []

    def answers(self) -> dict[str, list[str]]:
        """By field, leaving out those that are empty."""
        inner = [*self.components, *([self.component] if self.component else [])]
        found = {name: values for each in inner for name, values in each.answers().items()}
        given = self.values or ([] if self.value is None else [str(self.value)])
        values = [each for each in given if each.strip()]
        return found | ({self.custom_id: values} if values else {})

    def typed(self) -> list[str]:
        """What a modal's text fields hold."""
        inner = [*self.components, *([self.component] if self.component else [])]
        own = [self.value] if isinstance(self.value, str) and self.value.strip() else []
        return own + [text for each in inner for text in each.typed()]


class Data(Component):
    name: str = ""
    options: list[Option] = []


class Interaction(BaseModel):
    type: int
    id: str = ""
    token: str = ""
    application_id: str = ""
    app_permissions: str = Field(default="0", pattern=_PERMISSIONS)
    authorizing_integration_owners: dict[str, object] = {}
    attachment_size_limit: int = 10 * limits.MIB
    channel: Channel | None = None
    channel_id: str = Field(default="", max_length=40)
    member: Member | None = None
    user: User | None = None
    data: Data = Data()

    @property
    def author(self) -> User:
        """`member` in a server, and `user` in a DM."""
        if author := self.member.user if self.member else self.user:
            return author
        raise malformed("user", "The interaction does not say who sent it.")

    @property
    def where(self) -> str:
        return self.channel.id if self.channel else self.channel_id

    @property
    def manages_channel(self) -> bool:
        return bool(self.member and int(self.member.permissions) & (_ADMINISTRATOR | _MANAGE_CHANNELS))

    @property
    def is_shown_only_to_its_author(self) -> bool:
        """A server that has not installed the app, and forbids external apps, makes every reply private."""
        if self.member is None or set(self.authorizing_integration_owners) != {_USER_INSTALL}:
            return False
        return not int(self.app_permissions) & (_ADMINISTRATOR | _USE_EXTERNAL_APPS)

    @property
    def subcommand(self) -> str:
        return self.data.options[0].name if self._has_subcommand else ""

    @property
    def options(self) -> dict[str, Any]:
        return {each.name: each.value for each in (self.data.options[0] if self._has_subcommand else self.data).options}

    @property
    def _has_subcommand(self) -> bool:
        return bool(self.data.options) and self.data.options[0].value is None
