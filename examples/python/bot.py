"""A bridge between a chat and devils-dice. Each channel gets a campaign, and each person in it a seat.

Usage: DICE_KEY=your-api-key python bot.py [URL], with httpx installed. Then type lines such as `tavern ann 2d6+1`.
"""

import os
import sys
import time
import uuid
from datetime import timedelta
from email.utils import parsedate_to_datetime
from urllib.parse import quote

import httpx


class Bot:
    def __init__(self, api):
        """`api` is an `httpx.Client` that has the server's URL and sends the bot's API key."""
        self.api = api
        self.since = None
        self.heard = {}
        # This notes where each game stands, so that a restart does not announce old plays again.
        for game in self.list_changed_games():
            self.heard[game["id"]] = game["version"]

    def send(self, method, path, **options):
        """Sends a request, and repeats it after an outage. The one idempotency key makes a repeat safe."""
        headers = {"Idempotency-Key": uuid.uuid4().hex, "Prefer": "return=minimal"} | options.pop("headers", {})
        for pause in (0.5, 1, 2, 4):
            try:
                response = self.api.request(method, path, headers=headers, **options)
                if response.status_code not in (429, 502, 503, 504):
                    return response
                time.sleep(int(response.headers.get("Retry-After", pause)))
            except httpx.TransportError:
                time.sleep(pause)
        return self.api.request(method, path, headers=headers, **options)

    def find_or_create(self, channel):
        """Returns the path of the channel's campaign. If it exists already, the refusal gives its id."""
        response = self.send("POST", "/campaigns", json={"external_id": channel, "title": channel})
        if response.json().get("code") == "external-id-taken":
            return f"/campaigns/{response.json()['id']}"
        return f"/campaigns/{response.raise_for_status().json()['campaign']['id']}"

    def roll(self, channel, person, dice, message_id):
        """Rolls as this person, and returns the reply. A chat that delivers a message twice gets one roll."""
        game = self.find_or_create(channel)
        headers = {"Act-As": quote(person), "Idempotency-Key": message_id}
        answer = self.send("POST", f"{game}/rolls", json={"expression": dice}, headers=headers).json()
        if answer.get("code") == "no-seat":
            self.send("POST", f"{game}/tokens", json={"role": "player", "external_id": person, "label": person})
            answer = self.send("POST", f"{game}/rolls", json={"expression": dice}, headers=headers).json()
        if "entry" not in answer:
            return answer["detail"]
        return answer["entry"]["summary"]

    def read_all(self, path, **params):
        """Yields every item of a paged list."""
        while True:
            page = self.send("GET", path, params=params).raise_for_status().json()
            yield from page["items"]
            if page["next_cursor"] is None:
                return
            params["cursor"] = page["next_cursor"]

    def list_changed_games(self):
        """Lists the games that may have changed since the last call, by the server's own clock."""
        filters = {"updated_since": self.since} if self.since else {}
        started_at = parsedate_to_datetime(self.send("GET", "/health").headers["Date"])
        games = list(self.read_all("/games", game="band-of-blades", **filters))
        # The overlap catches a play that was being saved just then. `heard` keeps it from being announced twice.
        self.since = (started_at - timedelta(minutes=1)).isoformat()
        return games

    def poll(self):
        """Yields a channel and a summary for each new play that did not come from one of the chat's own people."""
        for game in self.list_changed_games():
            # A game's version goes down when the server is restored from a backup.
            after = min(self.heard.get(game["id"], 1), game["version"])
            self.heard[game["id"]] = after
            if game["version"] > after:
                for entry in self.read_all(f"/campaigns/{game['id']}/log", after=after):
                    self.heard[game["id"]] = entry["seq"]
                    if entry["actor"]["external_id"] is None:
                        yield game["external_id"], entry["summary"]


if __name__ == "__main__":
    url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
    bot = Bot(httpx.Client(base_url=url, headers={"Authorization": f"Bearer {os.environ['DICE_KEY']}"}))
    for line in sys.stdin:
        words = line.split(maxsplit=2)
        if len(words) == 3:
            print(bot.roll(*words, message_id=uuid.uuid4().hex), flush=True)
        for channel, summary in bot.poll():
            print(f"[{channel}] {summary}", flush=True)
