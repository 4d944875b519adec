"""Random play by several seats, with a marker word in every text, against a model of who may see what."""

import json
import random
import re
from itertools import count

import pytest

from tests.http.kinds import BOT
from tests.http.wire import listening
from tests.http.words.model import Card, Told, Words
from tests.support.documents import committed
from tests.support.games import bearer
from tests.support.receiver import Receiver, eventually

STEPS = 45
WRITERS = ("owner", "ann", "bob")
MARKER = re.compile(r"Mk\d+x")
READS = [path for path, methods in committed()["paths"].items() if "get" in methods and "{id}" in path]


class Table:
    def __init__(self, kind, game, rng):
        self.kind, self.rng, self.markers = kind, rng, (f"Mk{n}x" for n in count())
        guests = {"ann": "player", "bob": "player", "spectator": "spectator", "reader": "reader"}
        self.seats = {"owner": game} | {name: game.invite(role) for name, role in guests.items()}
        self.words, self.told, self.cards = [], [], []

    def send(self, who, method, path, **body):
        answer = self.seats[who].send(method, path, body or None)
        assert answer.status_code in (200, 403, 404, 409), answer.text
        return answer.json()["entry"] if answer.is_success else None

    def some(self, things):
        return self.rng.choice(things[-6:]) if things else None

    def write(self, who, marker, of, part="note", **more):
        for earlier in self.words:
            earlier.is_current &= (earlier.of, earlier.part) != (of, part)
        self.words += [Words(marker, who, of, part, **more)] if marker else []

    def tell(self, who, path, field, *, may_follow=False, may_be_secret=True, **body):
        marker, rng = next(self.markers), self.rng
        cards = [card for card in [self.some(self.cards)] if card and rng.random() < 0.5]
        parent = self.some([each for each in self.told if not each.parent]) if may_follow else None
        to = set(rng.sample(["ann", "bob"], rng.randrange(2))) if may_be_secret and rng.random() < 0.3 else None
        body |= {field: marker, "about": [card.id for card in cards]} | ({"follows": parent.seq} if parent else {})
        body |= {} if to is None else {"secret": True, "to": [self.seats[name].seat for name in to]}
        if entry := self.send(who, "POST", path, **body):
            self.told.append(Told(entry["seq"], who, path != "/notes", to, cards, parent))
            self.write(who, marker, self.told[-1])

    def note(self, who):
        self.tell(who, "/notes", "text")

    def follow(self, who):
        self.tell(who, "/notes", "text", may_follow=True, may_be_secret=False)

    def roll(self, who):
        self.tell(who, self.kind.rolling[0], "note", may_be_secret=False, **self.kind.rolling[1])

    def oracle(self, who):
        self.tell(who, "/oracles/mystery", "note")

    def rewrite(self, who):
        marker, told = next(self.markers), self.some(self.told)
        if told and self.send(who, "PUT", f"/notes/{told.seq}", text=marker):
            self.write(who, marker, told)

    def remove(self, who):
        if (told := self.some(self.told)) and self.send(who, "DELETE", f"/notes/{told.seq}"):
            self.write(who, None, told)

    def reverse(self, who):
        if entry := self.send(who, "POST", self.rng.choice(["/undo", "/undo", "/redo"])):
            for told in self.told:
                told.undone = (told.undone or told.seq == entry["undoes"]) and told.seq != entry["redoes"]

    def add_card(self, who):
        name, text, secret = next(self.markers), next(self.markers), who == "owner" and self.rng.random() < 0.4
        entry = self.send(
            who, "POST", "/dossier", kind="clue", name=name, text=text, **{"secret": True} if secret else {}
        )
        self.cards.append(Card(entry["created_id"], who, secret))
        self.write(who, name, self.cards[-1], "name", is_sealed=secret)
        self.write(who, text, self.cards[-1], "text", is_sealed=secret)

    def edit_card(self, who):
        marker, card, part = next(self.markers), self.some(self.cards), self.rng.choice(["name", "text"])
        if card and self.send(who, "PATCH", f"/dossier/{card.id}", **{part: marker}):
            self.write(who, marker, card, part, is_sealed=card.secret)

    def turn_card(self, _):
        if (card := self.some(self.cards)) and self.send(
            "owner", "PATCH", f"/dossier/{card.id}", secret=not card.secret
        ):
            card.secret = not card.secret

    def remove_card(self, who):
        if (card := self.some(self.cards)) and self.send(who, "DELETE", f"/dossier/{card.id}"):
            card.removed = True

    def draw(self, who):
        self.send(who, "POST", "/dossier/draw")

    def erase(self, who):
        told, card, actor = self.some(self.told), self.some(self.cards), self.rng.choice(["ann", "bob"])
        by = self.rng.choice(["entries", "entries", "card", "actor"])
        if by == "entries" and told and self.send(who, "POST", "/erase", entries=[told.seq]):
            self.forget(lambda words: words.of is told)
        if by == "card" and card and self.send(who, "POST", "/erase", card=card.id):
            filed = [each for each in self.told if each.is_filed_under(card) and who in ("owner", each.author)]
            self.forget(lambda words: words.of in (card, *filed))
        if by == "actor" and self.send(who, "POST", "/erase", actor=self.seats[actor].seat):
            self.forget(lambda words: actor in (words.author, getattr(words.of, "author", None) or words.of.filer))

    def forget(self, goes):
        for words in self.words:
            words.is_erased |= goes(words)

    def allowed(self, seat):
        return {words.marker for words in self.words if words.may_be_seen_by(seat)}


MOVES = (
    ["note", "follow", "roll", "add_card", "rewrite", "turn_card"] * 3
    + ["oracle", "edit_card", "reverse", "erase"] * 2
    + ["remove", "remove_card", "draw"]
)


class Client:
    """It only puts and drops."""

    def __init__(self, game):
        self.game, self.cursor, self.passages = game, 0, {}

    def catch_up(self, version):
        with listening(self.game, after=self.cursor, passages=True) as stream:
            events = [event for _, event in stream.take(version - self.cursor)]
        for event in events:
            self.passages |= {each["seq"]: each for each in event["passages"]}
            self.passages = {seq: each for seq, each in self.passages.items() if seq not in event["dropped"]}
        self.cursor = version
        return json.dumps(events)


def everything_read_by(game, version, card):
    values = {"id": game.id, "seq": version, "n": card, "slug": "none", "action": "narrate"}
    for path in READS:
        if path.startswith((f"/{game.noun}s", "/games")) and not path.endswith("/events"):
            query = {"q": "mk"} if path.endswith("/search") else {}
            yield game.client.get(path.format(**values), params=query, headers=bearer(game.token)).text


def check_no_leak(table, name, client):
    game, version, rng = table.seats[name], table.seats["owner"].state["version"], table.rng
    shown = "".join(everything_read_by(game, rng.randint(1, version), rng.randint(1, len(table.cards) or 1)))
    assert set(MARKER.findall(shown)) <= table.allowed(name)
    if name == "reader":
        return
    if hidden := sorted({words.marker for words in table.words} - table.allowed(name)):
        assert [game.read(path, q=rng.choice(hidden))["items"] for path in ("/log", "/passages")] == [[], []]
    page = game.read("/passages", limit=1000)["items"]
    in_the_story = {words.marker for words in table.words if words.is_in_the_story_for(name)}
    told = [text for each in page for text in (each["note"], *(one["text"] for one in each["after"])) if text]
    assert set(told) == in_the_story
    if rng.random() < 0.7:
        assert set(MARKER.findall(client.catch_up(version))) <= table.allowed(name)
        assert [client.passages[seq] for seq in sorted(client.passages)] == page


def check_copies(table, client):
    for name in ("owner", "ann"):
        game = table.seats[name]
        copy = table.kind.imported(client, game.send("GET", "/export").content, BOT)
        assert set(MARKER.findall(copy.invite("spectator").send("GET", "/log?limit=1000").text)) <= table.allowed("")
        assert set(MARKER.findall(copy.send("GET", "/journal").text)) <= table.allowed("")
    copy = table.kind.imported(client, table.seats["owner"].send("GET", "/export").content, BOT)
    assert copy.read("/export")["log"][:-1] == table.seats["owner"].read("/export")["log"]
    assert copy.read("/passages", limit=1000) == table.seats["owner"].read("/passages", limit=1000)


@pytest.mark.parametrize("seed", [0])
def test_no_marker_reaches_anyone_else_and_a_client_that_puts_and_drops_agrees(kind, game, host, seed):
    table = Table(kind, game, random.Random(f"{seed} {kind.noun} {host.settings['database_url'][0]}"))
    clients = {name: Client(seat) for name, seat in table.seats.items()}
    with Receiver() as receiver:
        hook = host.client.post("/webhooks", json={"url": receiver.url}, headers=bearer(BOT)).json()
        once_public = set()
        for _ in range(STEPS):
            getattr(table, table.rng.choice(MOVES))(table.rng.choice(WRITERS))
            once_public |= table.allowed("")
            for name, client in clients.items():
                check_no_leak(table, name, client)
        version = game.state["version"]
        eventually(lambda: receiver.heard and receiver.heard[-1].entry["seq"] == version)
        host.client.delete(f"/webhooks/{hook['id']}", headers=bearer(BOT))
    assert set(MARKER.findall("".join(each.body.decode() for each in receiver.heard))) <= once_public
    assert [each.entry["secret"] for each in receiver.heard if each.entry["secret"]] == []
    check_copies(table, host.client)
