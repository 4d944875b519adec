"""Records the reference's examples, by sending each operation's own example request to a seeded game.

`scripts/openapi` runs this module, and a test runs it again to see that the stored examples are not stale.
"""

import json
import tempfile
import time
from base64 import b64encode
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from unittest.mock import AsyncMock, patch

from nacl.signing import SigningKey

from api.games import GAMES
from api.http.openapi.examples import RECORDING
from api.runtime.system import RealSystem
from tests.http.openapi.live import DISCORD_SEED, KEY, example_of, path_values, query_of, ready_for
from tests.http.openapi.refusals import provoke_refusals
from tests.support.documents import inlined
from tests.support.games import Game, bearer
from tests.support.in_process import events_of, running_app
from tests.support.receiver import Receiver

LONG_LIST_BYTES = 400
METRICS_LINES = ("# HELP devils_dice_requests_total", "# TYPE devils_dice_requests_total")
SHARED_EXAMPLES = {
    "faceDanger": ["compel", "stakeOut", "reflect", "changeTheScene", "gatherInformation"],
    "endFight": ["waive"],
    "editSheet": ["editSession", "editContract"],
    "editSessionCard": ["editSessionNote"],
    "removeSessionCard": ["removeSessionNote", "removeSessionTable"],
    "addSessionTables": ["putSessionTable"],
    "undoSession": ["redoSession"],
    "judge": ["offerBargain", "join", "drop"],
    "assist": ["flashback", "useSpecialist"],
    "useArmor": ["protect"],
    "advance": ["passTime"],
    "editCharacter": ["editCampaign", "editTracks", "editClock", "editConsequence"],
    "removeClock": ["removeSetup", "removeCharacter"],
    "editCampaignCard": ["editCampaignNote"],
    "removeCampaignCard": ["removeCampaignNote", "removeCampaignTable"],
    "addCampaignTables": ["putCampaignTable"],
    "undoCampaign": ["redoCampaign"],
}
"""To keep the document small, the operations in each list show the example of one that answers much as they do."""
PREVIEWS = ("eraseSessionWords", "eraseCampaignWords", "addSessionTables", "addCampaignTables")


class SeededSystem(RealSystem):
    """Has a clock that stands still, and makes the same ids, seeds and secrets after each `restart`."""

    def restart(self):
        self.count = 0

    def draw(self):
        self.count += 1
        return sha256(str(self.count).encode()).hexdigest()

    def now(self):
        return datetime(2026, 10, 31, 23, 30, tzinfo=UTC)

    def make_id(self):
        return f"065f2b1c{self.count:06x}{self.draw()[:10]}"

    def make_seed(self):
        return self.draw()

    def make_secret(self):
        return f"dd_example{self.draw()[:36]}"

    def make_signing_secret(self):
        return "whsec_" + b64encode(b"This secret is only an example.!").decode()


def record():
    """Returns what `api/http/openapi/examples.json` should hold."""
    system = SeededSystem()
    settings = {
        "api_keys": f"docs:{KEY}",
        "public_url": "https://dice.example",
        "webhooks_private": True,
        "discord_public_key": SigningKey(DISCORD_SEED).verify_key.encode().hex(),
    }
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("api.app.RealSystem", return_value=system),
        running_app(f"sqlite:///{folder}/games.db", **settings) as client,
    ):
        # The example's host is never looked up. Its webhook is removed before any entry could be sent to it.
        client.app.state.check_webhook_url = AsyncMock()
        recorder = Recorder(client, system)
        for path, methods in inlined(client.app.openapi())["paths"].items():
            for method, operation in methods.items():
                with recorder.on_an_empty_server():
                    recorder.record_operation(method.upper(), path, operation)
        with recorder.on_an_empty_server():
            recorder.record_delivery()
        with recorder.on_an_empty_server():
            problems = provoke_refusals(client)
    shared = {name: share_example(recorder.answers, name, others) for name, others in SHARED_EXAMPLES.items()}
    return {
        "games": list(GAMES.by_slug),
        "requests": dict(sorted(recorder.requests.items())),
        "answers": dict(sorted(recorder.answers.items())),
        "shared": shared,
        "problems": problems,
    }


class Recorder:
    """Gathers examples by operation id, then by media type, and then by name."""

    def __init__(self, client, system):
        self.client = client
        self.system = system
        self.requests = {}
        self.answers = {}

    @contextmanager
    def on_an_empty_server(self):
        """Lets every example have the same ids, whichever operations came before it."""
        self.system.restart()
        yield
        for webhook in self.send("GET", "/webhooks").json()["items"]:
            self.send("DELETE", f"/webhooks/{webhook['id']}")
        for noun in GAMES.by_noun:
            for game in self.send("GET", f"/{noun}s").json()["items"]:
                self.send("DELETE", f"/{noun}s/{game['id']}")

    def send(self, method, path, **options):
        response = self.client.request(method, path, **{"headers": bearer(KEY)} | options)
        assert response.is_success, f"{method} {path}: {response.text}"
        return response

    def record_operation(self, method, path, operation):
        name = operation["operationId"]
        body = example_of(operation)
        if path.startswith("/webhooks"):
            self.keep_answer(name, self.call_webhook_route(method, path, body))
        elif path.startswith("/discord"):
            self.keep_answer(name, self.ping_as_discord(path, body))
        elif path.endswith("/import"):
            export = Game.create(self.client, path.split("/")[1].removesuffix("s"), key=KEY).read("/export")
            keep(self.requests, name, "application/json", export)
            self.keep_answer(name, self.send(method, path, json=export))
        elif path.endswith("/events"):
            game = ready_for(name, path, self.client)
            (event,) = events_of(game, 1, after=game.state["version"] - 1)
            keep(self.answers, name, "text/event-stream", shorten(event))
        else:
            self.record_usual_operation(method, path, operation)

    def record_usual_operation(self, method, path, operation):
        name = operation["operationId"]
        body = example_of(operation)
        if method == "GET" or "{id}" in path:
            path = path.format(**path_values(ready_for(name, path, self.client), operation))
        preview = None
        if name in PREVIEWS:
            preview = self.send(method, path, json=body, params={"dry_run": True})
        self.keep_answer(name, self.send(method, path, json=body, params=query_of(name)))
        if preview is not None:
            keep(self.answers, name, "application/json", shorten(preview.json()), "dry_run")

    def call_webhook_route(self, method, path, body):
        if method == "POST":
            return self.send(method, path, json=body)
        webhook = self.send("POST", "/webhooks", json={"url": "https://bot.example/dice"}).json()
        return self.send(method, path.format(webhook_id=webhook["id"]), json=body)

    def ping_as_discord(self, path, body):
        moment = str(int(time.time()))
        content = json.dumps(body).encode()
        signature = SigningKey(DISCORD_SEED).sign(moment.encode() + content).signature.hex()
        headers = {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": moment}
        return self.send("POST", path, content=content, headers=headers)

    def record_delivery(self):
        game = Game.create(self.client, key=KEY, external_id="channel-7")
        with Receiver() as receiver:
            self.send("POST", "/webhooks", json={"url": receiver.url})
            game.do("/rolls", expression="2d6+1")
            (heard,) = receiver.wait_for(1)
        keep(self.requests, "entryCreated", "application/json", json.loads(heard.body))

    def keep_answer(self, name, response):
        if not response.content:
            return
        media_type = response.headers["content-type"].partition(";")[0]
        if media_type == "application/json":
            keep(self.answers, name, media_type, shorten(response.json()))
        elif name == "getMetrics":
            # The figures are those of whatever else this process has done.
            lines = [line for line in response.text.splitlines() if line.startswith(METRICS_LINES)]
            keep(self.answers, name, media_type, "\n".join([*lines, "…"]))
        else:
            keep(self.answers, name, media_type, response.text)


def keep(examples, operation_id, media_type, value, name="example"):
    examples.setdefault(operation_id, {}).setdefault(media_type, {})[name] = {"value": value}


def share_example(answers, name, borrowers):
    """Has these operations all refer to the first one's example, and returns that."""
    example = answers[name]["application/json"]["example"]
    for operation_id in (name, *borrowers):
        answers[operation_id]["application/json"]["example"] = {"$ref": f"#/components/examples/{name}"}
    return {"description": f"This answer is to `{name}`. Operations like it answer in the same way.", **example}


def shorten(value):
    """Cuts each long list down to its first few items, and keeps at least one."""
    if isinstance(value, dict):
        return {key: shorten(part) for key, part in value.items()}
    if not isinstance(value, list):
        return value
    items = []
    for item in value:
        items.append(shorten(item))
        if len(items) > 1 and len(json.dumps(items)) > LONG_LIST_BYTES:
            return items[:-1]
    return items


if __name__ == "__main__":
    RECORDING.write_text(json.dumps(record(), indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
