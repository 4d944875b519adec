"""The parts of an incoming interaction that the bot reads."""

from enum import IntEnum
from typing import Any

from pydantic import BaseModel, Field

from domain.errors import malformed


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


class Member(BaseModel):
    user: User


class Option(BaseModel):
    name: str
    value: Any = None
    options: list["Option"] = []


class Component(BaseModel):
    custom_id: str = ""
    value: str | None = None
    values: list[str] = []
    component: "Component | None" = None
    components: list["Component"] = []

    def filled_in(self) -> dict[str, str]:
        inner = [*self.components, *([self.component] if self.component else [])]
        found = {name: value for each in inner for name, value in each.filled_in().items()}
        value = self.values[0] if self.values else self.value
        return found | ({self.custom_id: value} if value and value.strip() else {})


class Data(Component):
    name: str = ""
    options: list[Option] = []


class Interaction(BaseModel):
    type: int
    id: str = ""
    token: str = ""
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
    def subcommand(self) -> str:
        return self.data.options[0].name if self.data.options else ""

    @property
    def options(self) -> dict[str, Any]:
        return {option.name: option.value for option in self.data.options[0].options} if self.data.options else {}
