"""Models of the parts of an incoming interaction that the bot reads."""

from enum import IntEnum
from typing import Any

from pydantic import BaseModel, Field

from domain.core import limits
from domain.core.errors import make_field_error

# These are bits in Discord's sets of permissions.
_ADMINISTRATOR = 1 << 3
_MANAGE_CHANNELS = 1 << 4
_USE_EXTERNAL_APPS = 1 << 50
_PERMISSIONS_PATTERN = r"^[0-9]{1,100}$"

_USER_INSTALL = "1"
USER_ID_PATTERN = r"^[0-9]{1,20}$"


class InteractionType(IntEnum):
    """Says what the user did to cause an interaction."""

    PING = 1
    COMMAND = 2
    CLICK = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class User(BaseModel):
    """A Discord account."""

    id: str = Field(pattern=USER_ID_PATTERN)
    username: str | None = None
    global_name: str | None = None

    @property
    def label(self) -> str | None:
        """The name under which the user appears in a game's log."""
        for name in (self.global_name, self.username):
            if name:
                return name[: limits.NAME]
        return None


class GuildMember(BaseModel):
    """A user in a Discord server, with their permissions in the channel."""

    user: User
    permissions: str = Field(default="0", pattern=_PERMISSIONS_PATTERN)


class Channel(BaseModel):
    """The channel that an interaction came from."""

    id: str = Field(max_length=40)


class CommandOption(BaseModel):
    """An option of a slash command with its value, or a subcommand with its own options."""

    name: str
    value: Any = None
    options: list["CommandOption"] = []


class Component(BaseModel):
    """A button, menu or field as the user left it, or a container of others."""

    custom_id: str = ""
    value: str | bool | None = None
    values: list[str] = []
    component: "Component | None" = None
    components: list["Component"] = []

    def collect_answers(self) -> dict[str, list[str]]:
        """Returns what was entered in each of a modal's fields, by the field's id. Empty fields are left out."""
        answers: dict[str, list[str]] = {}
        for child in self._list_children():
            answers.update(child.collect_answers())

        values = self.values
        if not values and self.value is not None:
            values = [str(self.value)]
        filled_values = [value for value in values if value.strip()]
        if filled_values:
            answers[self.custom_id] = filled_values
        return answers

    def list_typed_texts(self) -> list[str]:
        """Returns what was typed into a modal's text fields."""
        texts = []
        if isinstance(self.value, str) and self.value.strip():
            texts.append(self.value)
        for child in self._list_children():
            texts.extend(child.list_typed_texts())
        return texts

    def _list_children(self) -> list["Component"]:
        if self.component is None:
            return self.components
        return [*self.components, self.component]


class InteractionData(Component):
    """The slash command that was typed, or the component that was used."""

    name: str = ""
    options: list[CommandOption] = []


class Interaction(BaseModel):
    """Holds one request from Discord, which the bot must answer with one reply."""

    type: int
    id: str = ""
    token: str = ""
    application_id: str = ""
    app_permissions: str = Field(default="0", pattern=_PERMISSIONS_PATTERN)
    authorizing_integration_owners: dict[str, object] = {}
    attachment_size_limit: int = 10 * limits.MIB
    channel: Channel | None = None
    channel_id: str = Field(default="", max_length=40)
    member: GuildMember | None = None
    user: User | None = None
    data: InteractionData = InteractionData()

    @property
    def author(self) -> User:
        """The user who caused the interaction. Discord sends `member` in a server, and `user` in a direct message."""
        if self.member is not None:
            return self.member.user
        if self.user is not None:
            return self.user
        raise make_field_error("user", "The interaction does not say who sent it.")

    @property
    def current_channel_id(self) -> str:
        """The channel's id, from whichever of the two fields Discord sent it in."""
        if self.channel is not None:
            return self.channel.id
        return self.channel_id

    @property
    def idempotency_key(self) -> str | None:
        """The key that makes a second delivery of this interaction harmless."""
        if not self.id:
            return None
        return self.id

    @property
    def author_manages_channel(self) -> bool:
        """Says whether the author has Manage Channels here, or is an administrator."""
        if self.member is None:
            return False
        return bool(int(self.member.permissions) & (_ADMINISTRATOR | _MANAGE_CHANNELS))

    @property
    def is_shown_only_to_its_author(self) -> bool:
        """Says whether Discord makes every reply private.

        It does so in a server that has not installed the app and that forbids external apps.
        """
        if self.member is None or set(self.authorizing_integration_owners) != {_USER_INSTALL}:
            return False
        return not int(self.app_permissions) & (_ADMINISTRATOR | _USE_EXTERNAL_APPS)

    @property
    def subcommand_name(self) -> str:
        """The name of the subcommand that was typed, or an empty string if there is none."""
        subcommand = self._find_subcommand()
        if subcommand is None:
            return ""
        return subcommand.name

    def read_options(self) -> dict[str, Any]:
        """Returns a new dictionary of the values that were given to the command or its subcommand."""
        options = self.data.options
        subcommand = self._find_subcommand()
        if subcommand is not None:
            options = subcommand.options
        return {option.name: option.value for option in options}

    def _find_subcommand(self) -> CommandOption | None:
        """Discord sends a subcommand as a first option that has no value."""
        if self.data.options and self.data.options[0].value is None:
            return self.data.options[0]
        return None
