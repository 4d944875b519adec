"""Several seats that play at random, with a marker word in every text, and tell the model what they did."""

import json
import re
from itertools import count

from tests.http.kinds import BOT
from tests.http.words.model import OWNER, Card, Model, Told, Version, Words
from tests.support.forms import body_of
from tests.support.games import Game

MARKER = re.compile(r"Mk\d+x")
WRITERS = (OWNER, "ann", "bob")
QUESTIONS = ("ask-the-devil", "fortune-roll")
WEIGHTS = {
    "roll": 8,
    "suffer": 6,
    "judge": 4,
    "offer-bargain": 4,
    "declare": 3,
    "ending": 0.2,
    "drop": 0.2,
    "sign-a-contract": 3,
    "get-bloody": 3,
    "choice": 3,
}
ROLES = ("medic", "supplier", "haunt", "handler")


def markers_in(value):
    return set(MARKER.findall(value if isinstance(value, str) else json.dumps(value)))


def marked_inputs(value, path=()):
    """Yields the name of each input in a body, with each marker that it holds."""
    if isinstance(value, dict) and path[-1:] not in (("stores",), ("metadata",)):
        for name, part in value.items():
            yield from marked_inputs(part, (*path, name))
    elif isinstance(value, list):
        for item in value:
            yield from marked_inputs(item, path)
    else:
        yield from ((".".join(path), marker) for marker in markers_in(value))


class Players:
    """`planted` gathers the inputs that have been sent a marker, as pairs of a move's id and an input's name."""

    def __init__(self, client, noun, rng, planted):
        self.noun, self.rng, self.planted, self.model = noun, rng, planted, Model()
        self._numbers, self._narrations = count(), []
        body = {"title": self.text(), "note": self.text()}
        if noun == "campaign":
            body["time_clocks"] = [{"name": self.text(), "omen": self.text()} for _ in range(3)]
        elif rng.random() < 0.2:
            body["prologue"] = "guided"
        owner = Game.create(client, noun, BOT, seed=str(rng.random()), **body)
        self.seats = {OWNER: owner}
        owner.seat = owner.first_entry["actor"]["id"]
        # The key made the first entry, so the key is the owner's seat.
        owner.token = BOT
        self.record(OWNER, "start", owner.first_entry, body)
        for name in ("ann", "bob"):
            characters = [self.add_character(OWNER)["created_id"]] if noun == "campaign" else []
            self.seats[name] = owner.invite("player", characters=characters)
        self.seats |= {role: owner.invite(role) for role in ("spectator", "reader")}

    def text(self, longest=200):
        """Makes a new marker. Some have a long tail, so that the server cuts its quotations of them."""
        text = f"Mk{next(self._numbers)}x"
        return (text + " and so on" * 100)[: min(longest, 900)].strip() if self.rng.random() < 0.2 else text

    def narration(self):
        """Now and then someone types the very words that they or another typed before."""
        if not self._narrations or self.rng.random() > 0.2:
            self._narrations.append(self.text())
            return self._narrations[-1]
        return self.some(self._narrations)

    def some(self, things):
        return self.rng.choice(things[-6:]) if things else None

    def send(self, who, method, path, body=None):
        answer = self.seats[who].send(method, path, body)
        assert answer.status_code in (200, 403, 404, 409, 422), answer.text
        return answer.json()["entry"] if answer.is_success else None

    def play(self, who, move, method, path, body, **told):
        """Sends a command with narration, which is sometimes filed under a card."""
        cards = [card for card in [self.some(self.model.cards)] if card and self.rng.random() < 0.4]
        body = body | {"about": [card.id for card in cards]}
        if move != "note" and (self.rng.random() < 0.6 or (move, "note") not in self.planted):
            body["note"] = self.narration()
        entry = self.send(who, method, path, body)
        if entry:
            self.record(who, move, entry, body, cards=cards, **told)
        return entry

    def record(self, who, move, entry, body, **more):
        told = Told(entry["seq"], who, is_note=move == "note", **more)
        self.model.told.append(told)
        for name, marker in marked_inputs(body):
            self.planted.add((move, name))
            part = self._part_of(move, name)
            known = [each for each in self.model.words if each.marker == marker]
            if known and part != "narration":
                known[0].senders |= set() if told.is_face_down() else {who}
            else:
                self.write(who, marker, entry["seq"], told, part)

    def write(self, who, marker, seq, told, part):
        is_sealed = part.startswith("card") and told.is_face_down()
        words = Words(marker, who, seq, told, part, senders=set() if is_sealed else {who})
        if part == "narration" or words.card:
            self.replace(lambda each: each.part == part and (each.told is told or each.card is words.card is not None))
        self.model.words.append(words)
        self._add_version(who, told)

    def replace(self, is_replaced):
        for words in self.model.words:
            words.is_current &= not is_replaced(words)

    def _part_of(self, move, name):
        if name == "note" or move == "note":
            return "narration"
        if move in ("add-card", "edit-card"):
            return f"card {name}"
        if move == "table":
            return "table name" if name == "name" else "row"
        if move in QUESTIONS:
            return "question"
        return "private" if name in ("external_id", "metadata") else "public"

    def _maybe(self, flag):
        return {flag: True} if self.rng.random() < 0.3 else {}

    def secrecy(self):
        """Returns the seats of a whisper, if this is to be one, and the fields that say so."""
        if self.rng.random() > 0.3:
            return None, {}
        to = set(self.rng.sample(["ann", "bob"], self.rng.randrange(2)))
        return to, {"secret": True, "to": [self.seats[name].seat for name in to]}

    # Plays

    def move(self, who):
        """Takes something from `next`, and by preference a move that has not been tried."""
        actions = self.seats[who].state["next"]
        if not actions:
            return self.reverse(who)
        (action,) = self.rng.choices(actions, [self._weigh(each) for each in actions])
        move = action["id"].partition(":")[0]
        to, secrecy = self.secrecy() if move == "fortune-roll" else (None, {})
        body = body_of(action, self._values_for(action["inputs"])) | secrecy
        path = action["path"].removeprefix(self.seats[who].path)
        return self.play(who, move, action["method"], path, body, to=to)

    def _weigh(self, action):
        move = action["id"].partition(":")[0]
        texts = [field["name"] for field in action["inputs"] if field["type"] == "text"]
        if any((move, name) not in self.planted for name in ("note", *texts)):
            return 50
        return WEIGHTS.get(move, 1)

    def _values_for(self, inputs):
        with_bargain = self.rng.random() < 0.5
        values = {}
        for field in inputs:
            name = field["name"]
            if name.startswith("bargain") and not with_bargain:
                continue
            if field["type"] == "text":
                values[name] = self.text(field["max_length"] or 200)
            elif field["required"] or name in ("bargain", "bargain.price", "position", "harm", "action"):
                values[name] = self._value_for(field)
        return values

    def _value_for(self, field):
        if field["type"] == "integer":
            return min(field["max"], field["min"] + self.rng.randrange(3))
        options = [option["value"] for option in field["options"]]
        likeliest = [each for each in options if each in ("suffer-harm", "risky-opportunity", "controlled")]
        value = self.rng.choice(options + likeliest * 3)
        return [value] if field["multiple"] else value

    def reverse(self, who):
        move = "redo" if self.seats[who].state["redo_seq"] and self.rng.random() < 0.6 else "undo"
        entry = self.play(who, move, "POST", f"/{move}", {})
        for told in self.model.told if entry else ():
            told.undone = (told.undone or told.seq == entry["undoes"]) and told.seq != entry["redoes"]

    def aside(self, who):
        move, path, body = self.rng.choice(
            [
                ("oracle", "/oracles/mystery", {}),
                ("dice", "/rolls", {"expression": "2d6"}),
                ("reveal", "/reveal", {}),
                ("waive", "/waive", {}),
            ]
        )
        to, secrecy = self.secrecy() if move in ("oracle", "dice") else (None, {})
        self.play(who, move, "POST", path, body | secrecy, to=to)

    # Edits

    def edit(self, who):
        """Edits something, sending back unchanged whatever it does not rewrite."""
        state = self.seats[who].state
        edits = [("settings", "", {"title": self._kept_or_new(state["title"])})]
        edits += self._session_edits(state) if self.noun == "session" else self._campaign_edits(state, who)
        move, path, body = self.rng.choice([each for each in edits if (each[0], "note") not in self.planted] or edits)
        self.play(who, move, "PATCH", path, body)

    def _kept_or_new(self, text):
        return text if text and self.rng.random() < 0.5 else self.text()

    def _session_edits(self, state):
        for contract in state["contracts"]:
            yield "edit-contract", f"/contracts/{contract['id']}", {"task": self._kept_or_new(contract["task"])}
        sheet = state["character"]
        if sheet:
            body = {name: self._kept_or_new(sheet[name]) for name in ("name", "identity", "incident", "home")}
            body["contacts"] = {
                role: {name: self._kept_or_new(sheet["contacts"][role][name]) for name in ("name", "description")}
                for role in ROLES
            }
            yield "edit-character", "/character", body
            yield "edit-character", "/character", {self.rng.choice(["health", "vices"]): 0}

    def _campaign_edits(self, state, who):
        for soldier in state["characters"]:
            yield "edit-character", f"/characters/{soldier['id']}", self._sheet(soldier, who)
        for clock in state["clocks"][-1:]:
            yield "edit-clock", f"/clocks/{clock['id']}", {"name": self._kept_or_new(clock["name"])}
        for each in state["consequences"][-1:]:
            yield "edit-consequence", f"/consequences/{each['id']}", {"text": self._kept_or_new(each["text"])}
        stores = {name: self.rng.choice([None, 1, 2]) for name in state["stores"]}
        yield "edit-tracks", "/tracks", {"stores": stores | ({self.text(): 3} if self.rng.random() < 0.6 else {})}

    def _sheet(self, soldier, who):
        body = {name: self._kept_or_new(soldier.get(name)) for name in ("name", "notes")}
        for name in ("abilities", "items", "traumas"):
            lines = [*soldier.get(name, ()), self.text()]
            body[name] = self.rng.sample(lines, min(len(lines), 2))
        if who == OWNER:
            body["harm"] = [*soldier.get("harm", [])[-1:], {"level": 1, "text": self.text()}]
            body["external_id"] = self._kept_or_new(soldier.get("external_id"))
            names = [*soldier.get("metadata", {})][-1:] + [self.text()] * self.rng.randrange(2)
            body["metadata"] = {name: self._kept_or_new(soldier.get("metadata", {}).get(name)) for name in names}
            body |= {"armor": 2, "xp": {"free": 6}, "playbook": "medic"}
        return body

    def add_character(self, who):
        body = self._sheet({}, OWNER) | {"metadata": {self.text(): self.text()}}
        return self.play(who, "add-character", "POST", "/characters", body) if self.noun == "campaign" else None

    def take_away(self, who):
        name = self.rng.choice(["characters", "clocks"])
        things = self.seats[who].state.get(name, [])[2 if name == "characters" else 0 :]
        if things:
            self.send(who, "DELETE", f"/{name}/{self.some(things)['id']}")

    # Tables

    def table(self, who):
        rows = [{"min": face, "max": face, "text": self.text()} for face in (1, 2)]
        body = {"name": self.text(), "rows": rows}
        is_removal = self.rng.random() < 0.3
        entry = self.send(who, "DELETE" if is_removal else "PUT", "/tables/own", None if is_removal else body)
        if entry:
            self.replace(lambda words: words.part in ("row", "table name"))
        if entry and not is_removal:
            self.record(who, "table", entry, body)

    def roll_on_table(self, who):
        entry = self.play(who, "oracle", "POST", "/oracles/own", {})
        for words in self.model.words if entry else ():
            words.is_rolled |= words.marker in markers_in(entry["oracle"])

    # Notes

    def note(self, who):
        to, secrecy = self.secrecy()
        self.play(who, "note", "POST", "/notes", {"text": self.narration()} | secrecy | self._maybe("chapter"), to=to)

    def follow(self, who):
        parent = self.some([each for each in self.model.told if not each.parent])
        to, secrecy = self.secrecy()
        body = {"text": self.narration(), "follows": parent.seq} | secrecy | self._maybe("chapter")
        self.play(who, "note", "POST", "/notes", body, parent=parent, to=to)

    def rewrite(self, who):
        told, text = self.some(self.model.told), self.text()
        entry = self.send(who, "PUT", f"/notes/{told.seq}", {"text": text})
        if entry:
            self.planted.add(("rewrite", "text"))
            self.write(who, markers_in(text).pop(), entry["seq"], told, "narration")

    def refile(self, who):
        """Files a narration under another card, or unfiles it, and leaves its words as they are."""
        told = self.some(self.model.told)
        card = self.some(told.filed_under() * 2 + self.model.cards[-2:])
        if card and not told.is_filed_under(card):
            if self.send(who, "PUT", f"/notes/{told.seq}", {"about": [card.id]}):
                told.refiled = [card]
                told.unfiled = [each for each in told.unfiled if each is not card]
                told.held_by = [each for each in told.held_by if each is not card]
                self._add_version(who, told)
        elif card and self.send(who, "PUT", f"/notes/{told.seq}", {"unfile": [card.id]}):
            told.refiled = [each for each in told.refiled if each is not card]
            told.unfiled.append(card)
            told.held_by += [card] if card.secret else []
            self._add_version(who, told)

    def _add_version(self, who, told):
        for words in self.model.words:
            if words.told is told and words.part == "narration" and words.is_current:
                words.versions.append(Version(who, [card for card in told.refiled if card not in told.cards]))

    def remove(self, who):
        told = self.some(self.model.told)
        if self.send(who, "DELETE", f"/notes/{told.seq}"):
            self.replace(lambda words: words.told is told and words.part == "narration")

    # Cards

    def add_card(self, who):
        is_secret = who == OWNER and self.rng.random() < 0.4
        card = Card(len(self.model.cards) + 1, who, is_secret)
        body = {"kind": "clue", "name": self.text(), "text": self.text()} | ({"secret": True} if is_secret else {})
        body |= self._maybe("pinned")
        if self.play(who, "add-card", "POST", "/dossier", body, card=card, to=set() if is_secret else None):
            card.filing = self.model.told[-1]
            self.model.cards.append(card)

    def edit_card(self, who):
        card = self.some(self.model.cards)
        held = card and self.seats[who].send("GET", f"/dossier/{card.id}")
        if held and held.is_success:
            body = {name: self._kept_or_new(held.json()[name]) for name in ("name", "text")}
            gives_a_clock = not held.json()["clock"] and self.rng.random() < 0.15
            body |= {"clock": {"segments": 4}} if gives_a_clock else {}
            to = set() if card.secret else None
            if self.play(who, "edit-card", "PATCH", f"/dossier/{card.id}", body, card=card, to=to):
                card.is_shared |= gives_a_clock and who != card.filer

    def turn_card(self, _):
        card = self.some(self.model.cards)
        if card and self.send(OWNER, "PATCH", f"/dossier/{card.id}", {"secret": not card.secret}):
            card.secret = not card.secret
            card.is_shared |= card.filer != OWNER
            for told in self.model.told:
                told.held_by = [each for each in told.held_by if each.secret]

    def remove_card(self, who):
        card = self.some(self.model.cards)
        if card and self.send(who, "DELETE", f"/dossier/{card.id}"):
            card.removed = True

    def draw(self, who):
        body = {"note": self.narration()}
        entry = self.send(who, "POST", "/dossier/draw", body)
        if entry:
            self.record(who, "draw-card", entry, body, drawn=self.model.cards[entry["about"][0] - 1])

    # Erasing

    def pick_erasure(self, who):
        """Returns the body of an erasure, and what tells the model that it was made."""
        model, by = self.model, self.rng.choice(["entries"] * 4 + ["notes"] * 2 + ["card"] * 2 + ["actor"])
        told = self.rng.choice([each for each in model.told if who in (OWNER, each.author)] or model.told)
        card, actor = self.some(model.cards), self.rng.choice(WRITERS) if who == OWNER else who
        if by == "actor":
            return {"actor": self.seats[actor].seat}, lambda: model.erase_actor(actor)
        if by == "card" and card:
            return {"card": card.id}, lambda: model.erase_card(who, card)
        if by == "notes":
            return {"notes": [told.seq]}, lambda: model.erase_notes(who, told)
        return {"entries": [told.seq]}, lambda: model.erase_entry(who, told)


STEPS = (
    ["move"] * 16
    + ["edit", "reverse", "erase"] * 5
    + ["note", "follow", "add_card", "edit_card", "rewrite", "refile", "turn_card", "aside"] * 2
    + ["remove", "remove_card", "draw", "table", "roll_on_table", "add_character", "take_away"]
)
