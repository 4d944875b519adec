"""Stands in for Discord: signs interactions, and holds every reply to its rules."""

import itertools
import json
import time

from nacl.signing import SigningKey

from tests.adapters.discord.limits import check_reply

KEY = SigningKey(bytes(range(32)))
PUBLIC_KEY = KEY.verify_key.encode().hex()
TOKEN = "an-interactions-token"
_ids = itertools.count(10**19)


def signed(body, at=None):
    timestamp = str(int(at or time.time()))
    signature = KEY.sign(timestamp.encode() + body).signature.hex()
    return {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp, "Content-Type": "application/json"}


DETOURS = {"Add details or narration first…": "form: ", "Set more details first…": "more: "}


def controls(reply):
    """Each thing that can be clicked, by its label, as the data that Discord would send."""
    found = {}
    for control in (each for row in reply["data"].get("components", []) for each in row["components"]):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        prefix = DETOURS.get(control.get("placeholder"), "")
        options = {prefix + each["label"]: data | {"values": [each["value"]]} for each in control.get("options", [])}
        found |= options or {control["label"]: data}
    return found


def is_private(reply):
    return reply["data"].get("flags") == 64


class Chat:
    """One user in one channel."""

    permissions = "0"

    def __init__(self, client, replies, user=None, channel=None, dm=False, token=TOKEN):
        self.client, self.replies, self.dm = client, replies, dm
        self.user, self.channel = user or str(next(_ids)), channel or str(next(_ids))
        self.token = token
        self.installation = {"authorizing_integration_owners": {"0": "1"}, "app_permissions": "0"}

    def beside(self, **other):
        return Chat(
            self.client, self.replies, **{"user": self.user, "channel": self.channel, "token": self.token} | other
        )

    def send(self, kind, data):
        user = {"id": self.user, "username": "kass"}
        who = (
            {"user": user} if self.dm else {"member": {"user": user, "permissions": self.permissions}, "guild_id": "1"}
        )
        where = {"application_id": "7", "channel": {"id": self.channel, "type": 0}, **self.installation}
        self.last = {"id": str(next(_ids)), "token": self.token, "type": kind, "data": data, **where, **who}
        return self.redeliver()

    def redeliver(self):
        body = json.dumps(self.last).encode()
        response = self.client.post("/discord/interactions", content=body, headers=signed(body))
        assert response.status_code == 200, response.text
        assert response.elapsed.total_seconds() < 3
        check_reply(response.json())
        self.replies.append(response.json())
        return response.json()

    def slash(self, subcommand, command="devils-dice", kind=2, **options):
        given = [{"name": name, "type": 3, "value": value} for name, value in options.items()]
        return self.send(kind, {"name": command, "options": [{"name": subcommand, "type": 1, "options": given}]})

    def click(self, reply, label):
        return self.send(3, next(data for name, data in controls(reply).items() if name.startswith(label)))

    def submit(self, modal, **values):
        fields = []
        for control in (label["component"] for label in modal["data"]["components"]):
            usual = control["options"][0]["value"] if "options" in control else "Something"
            value = values.get(control["custom_id"], usual if control["required"] else "")
            picked = value if isinstance(value, list) else [value] if value else []
            answer = {"value": value} if control["type"] == 4 or isinstance(value, bool) else {"values": picked}
            fields.append(
                {"type": 18, "component": {"type": control["type"], "custom_id": control["custom_id"], **answer}}
            )
        return self.send(5, {"custom_id": modal["data"]["custom_id"], "components": fields})
