"""Plays Discord's part: signs interactions, and checks every reply against Discord's limits."""

import itertools
import json
import time

from nacl.signing import SigningKey

from tests.adapters.discord.limits import check_reply

KEY = SigningKey(bytes(range(32)))
PUBLIC_KEY = KEY.verify_key.encode().hex()
TOKEN = "an-interactions-token"

# These are Discord's numbers for types of interaction, and then for types of component.
PING = 1
COMMAND = 2
CLICK = 3
AUTOCOMPLETE = 4
MODAL_SUBMIT = 5
_TEXT_BOX = 4
_LABEL = 18

_LABEL_PREFIXES = {"Add details or narration first…": "form: ", "Set more details first…": "more: "}
"""These menus repeat the labels of buttons, so tests tell their options apart by a prefix."""

_ids = itertools.count(10**19)


def _make_id():
    return str(next(_ids))


def sign(body, at=None):
    """Returns the headers that Discord would send with a body, now or at another time."""
    if at is None:
        at = time.time()
    timestamp = str(int(at))
    signature = KEY.sign(timestamp.encode() + body).signature.hex()
    return {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp, "Content-Type": "application/json"}


def find_controls(reply):
    """Returns each thing that can be clicked, by its label, as the data that Discord would send."""
    clicks = {}
    for row in reply["data"].get("components", []):
        for control in row["components"]:
            click = {"custom_id": control["custom_id"], "component_type": control["type"]}
            if "options" in control:
                prefix = _LABEL_PREFIXES.get(control["placeholder"], "")
                for option in control["options"]:
                    clicks[prefix + option["label"]] = {**click, "values": [option["value"]]}
            else:
                clicks[control["label"]] = click
    return clicks


def is_private(reply):
    return reply["data"].get("flags") == 64


def build_options(values):
    """Lists a command's options as Discord sends them."""
    return [{"name": name, "type": 3, "value": value} for name, value in values.items()]


class Chat:
    """One user in one channel. It adds every reply that it gets to the list `replies`."""

    permissions = "0"

    def __init__(self, client, replies, user=None, channel=None, dm=False, token=TOKEN):
        if user is None:
            user = _make_id()
        if channel is None:
            channel = _make_id()
        self.client = client
        self.replies = replies
        self.user = user
        self.channel = channel
        self.dm = dm
        self.token = token
        self.installation = {"authorizing_integration_owners": {"0": "1"}, "app_permissions": "0"}
        self.last_interaction = None

    def beside(self, user=None, channel=None):
        """Returns another user in this channel, or this user in another channel."""
        if user is None:
            user = self.user
        if channel is None:
            channel = self.channel
        return Chat(self.client, self.replies, user=user, channel=channel, token=self.token)

    def send(self, interaction_type, data):
        """Sends a new interaction, and returns the reply."""
        interaction = {
            "id": _make_id(),
            "token": self.token,
            "type": interaction_type,
            "data": data,
            "application_id": "7",
            "channel": {"id": self.channel, "type": 0},
            **self.installation,
        }
        user = {"id": self.user, "username": "kass"}
        if self.dm:
            interaction["user"] = user
        else:
            interaction["member"] = {"user": user, "permissions": self.permissions}
            interaction["guild_id"] = "1"
        self.last_interaction = interaction
        return self.redeliver()

    def redeliver(self):
        """Sends the last interaction once more, and returns the reply."""
        body = json.dumps(self.last_interaction).encode()
        response = self.client.post("/discord/interactions", content=body, headers=sign(body))
        assert response.status_code == 200, response.text
        assert response.elapsed.total_seconds() < 3
        reply = response.json()
        check_reply(reply)
        self.replies.append(reply)
        return reply

    def slash(self, subcommand, command="devils-dice", interaction_type=COMMAND, **options):
        """Types a slash command."""
        subcommand_data = {"name": subcommand, "type": 1, "options": build_options(options)}
        return self.send(interaction_type, {"name": command, "options": [subcommand_data]})

    def click(self, reply, label):
        """Clicks the first control in a reply whose label starts with `label`."""
        for full_label, click in find_controls(reply).items():
            if full_label.startswith(label):
                return self.send(CLICK, click)
        raise AssertionError(f"There is no control labelled {label!r} in {reply}")

    def submit(self, modal, **values):
        """Submits a modal with these values, and with some value for every other required field."""
        fields = []
        for label in modal["data"]["components"]:
            control = label["component"]
            value = values.get(control["custom_id"], _choose_default(control))
            fields.append({"type": _LABEL, "component": _fill_in(control, value)})
        return self.send(MODAL_SUBMIT, {"custom_id": modal["data"]["custom_id"], "components": fields})


def _choose_default(control):
    if not control["required"]:
        return ""
    if "options" in control:
        return control["options"][0]["value"]
    return "Something"


def _fill_in(control, value):
    """Returns a modal's field as Discord sends it back."""
    field = {"type": control["type"], "custom_id": control["custom_id"]}
    if control["type"] == _TEXT_BOX or isinstance(value, bool):
        field["value"] = value
    elif isinstance(value, list):
        field["values"] = value
    elif value:
        field["values"] = [value]
    else:
        field["values"] = []
    return field
