"""Random play by several seats, with a marker word in every text, against a model of secrets and erasing.

Set WORDS_SEEDS to a number for a longer run.
"""

import json
import os
import random

import pytest

from api.games import GAMES
from domain.journal.texts.typed_words import list_typed_inputs
from domain.services.actions import get_all_moves
from tests.http.kinds import BOT, whole_log
from tests.http.words.model import OWNER
from tests.http.words.players import STEPS, WRITERS, Players, markers_in
from tests.support.documents import committed
from tests.support.games import Game, bearer
from tests.support.in_process import events_of, running_app, stored_text
from tests.support.receiver import Receiver, eventually

SEEDS = int(os.environ.get("WORDS_SEEDS", 12))
MOST_EXTRA_SEEDS = 12
"""More games are played only while some rare input has yet to be sent a marker."""
READS = [path for path, methods in committed()["paths"].items() if "get" in methods and "{id}" in path]
FACTS = ("seq", "at", "kind", "withdrawn", "dice", "roll", "rolls", "assessment", "devil", "expression", "created_id")


class Client:
    """It only puts and drops passages."""

    def __init__(self, game):
        self.game, self.cursor, self.passages = game, 0, {}

    def catch_up(self, version):
        events = events_of(self.game, version - self.cursor, after=self.cursor, passages="true")
        for event in events:
            if event["passages"] is None:
                self.passages = {each["seq"]: each for each in self.game.read("/passages", limit=1000)["items"]}
            self.passages |= {each["seq"]: each for each in event["passages"] or ()}
            self.passages = {seq: each for seq, each in self.passages.items() if seq not in event["dropped"]}
        self.cursor = version
        return events


class Run:
    """One game, checked after each step."""

    def __init__(self, client, url, kind, seed, planted):
        self.kind, self.url, self.rng = kind, url, random.Random(f"{seed} {kind.noun}")
        self.players = Players(client, kind.noun, self.rng, planted)
        self.model, self.seats = self.players.model, self.players.seats
        self.clients = {name: Client(seat) for name, seat in self.seats.items()}
        self.version = 0
        self.once_public = set()

    def step(self):
        step, who = self.rng.choice(STEPS), self.rng.choice([OWNER, *WRITERS])
        if step == "erase":
            self.erase(who)
        else:
            getattr(self.players, step)(who)
        version = self.seats[OWNER].state["version"]
        if version > self.version:
            self.version = version
            self.once_public |= self.model.allowed("spectator")
            for name in self.seats:
                self.check_seat(name)

    def check_seat(self, name):
        game, allowed = self.seats[name], self.model.allowed(name)
        assert markers_in(self.read_something(game)) <= allowed
        if name == "reader":
            return
        log = whole_log(game)
        assert markers_in([log, game.read("/dossier")]) == allowed
        hidden = sorted({words.marker for words in self.model.words} - allowed)
        if hidden:
            assert game.read(self.rng.choice(["/log", "/passages"]), q=self.rng.choice(hidden))["items"] == []
        if name == OWNER:
            self.check_each_entry_has_its_own(log)
        self.check_passages(name)
        self.check_outtakes(name)

    def read_something(self, game):
        values = {"id": game.id, "seq": self.rng.randint(1, self.version), "slug": "own", "action": "narrate"}
        values["n"] = self.rng.randint(1, len(self.model.cards) or 1)
        paths = [each for each in READS if each.startswith((f"/{game.noun}s", "/games")) and "/events" not in each]
        texts = []
        for path in self.rng.sample(paths, 3):
            query = self.rng.choice(self.list_queries(values).get(path.rpartition("/")[2], [{}]))
            texts.append(game.client.get(path.format(**values), params=query, headers=bearer(game.token)).text)
        return "".join(texts)

    def list_queries(self, values):
        """Lists the ways to narrow a read, by the last step of its path."""
        parts = [{}, {"chapter": self.rng.randrange(3)}, {"after": values["seq"]}, {"evening": True}]
        return {
            "search": [{"q": "mk"}, {}, {"card": values["n"]}, {"kind": "clue", "cursor": values["n"] + 1}],
            "journal": [part | {"style": style} for part in parts for style in ("full", "story")],
            "passages": [{"card": values["n"], "filed": filed} for filed in (True, False)],
            "dossier": [{}, {"pinned": True}],
        }

    def check_parts_of_the_journal(self):
        """Even the owner's parts hold no secret, and the chapters together tell every public narration."""
        owner = self.seats[OWNER]
        chapters = owner.read("/chapters")["items"]
        parts = [
            owner.send("GET", "/journal", params={"chapter": number, "style": "story"}).text
            for number in range(len(chapters) + 1)
        ]
        told = {words.marker for words in self.model.words if words.is_in_the_story_for("spectator")}
        assert told <= markers_in(parts)
        assert markers_in([chapters, parts]) <= self.model.allowed("spectator")

    def check_sequel(self):
        """A sequel shows a guest nothing that was hidden, and stores nothing that was erased."""
        owner = self.seats[OWNER]
        if self.kind.noun != "session" or owner.state["phase"] == "prologue":
            return
        sequel = Game.created(owner.client, "session", owner.send("POST", "/sequel"))
        guest = sequel.invite("player")
        seen = [guest.send("GET", path).text for path in ("/export", "/recap", "/journal?style=story")]
        assert markers_in(seen) <= self.model.allowed("spectator")
        assert markers_in(stored_text(self.url, sequel.id)) <= self.model.allowed(OWNER)
        assert sequel.read("/dossier") == owner.read("/dossier")

    def check_each_entry_has_its_own(self, log):
        """Several entries may hold the same marker, and each keeps or loses its own."""
        held = [markers_in(entry) for entry in log]
        for words in self.model.words:
            assert (words.marker in held[words.seq - 1]) != words.is_erased, words

    def check_passages(self, name):
        page = self.seats[name].read("/passages", limit=1000)["items"]
        told = [text for each in page for text in (each["note"], *(one["text"] for one in each["after"])) if text]
        assert markers_in(told) == {words.marker for words in self.model.words if words.is_in_the_story_for(name)}
        assert markers_in(page) <= self.model.allowed(name)
        if self.rng.random() < 0.7:
            client = self.clients[name]
            assert markers_in(client.catch_up(self.version)) <= self.model.allowed(name)
            assert client.passages == {each["seq"]: each for each in page}

    def check_outtakes(self, name):
        page = self.seats[name].read("/outtakes", limit=1000)["items"]
        assert markers_in(page) <= self.model.allowed(name)
        undone = [each for each in page if each["reason"] == "undone"]
        told = [[each["note"], *(one["text"] for one in each["after"])] for each in undone]
        assert markers_in(told) == {words.marker for words in self.model.words if words.is_undone_for(name)}
        cards = {each["card"]["id"] for each in page if each["card"]}
        assert cards <= {card.id for card in self.model.cards if card.removed and name in (OWNER, card.filer)}
        for each in page:
            if each["again"]:
                assert each["actor"]["id"] == self.seats[name].state["you"]["id"]
                assert "[erased" not in json.dumps(each["again"])

    def erase(self, who):
        game, (body, tell_the_model) = self.seats[who], self.players.pick_erasure(who)
        before, seen_before = whole_log(self.seats[OWNER]), whole_log(game)
        readable = [words for words in self.model.words if words.may_be_read_by(who) and not words.is_erased]
        cards_before = {card["id"] for card in game.read("/dossier")["items"]}
        preview = game.send("POST", "/erase", body, params={"dry_run": True})
        assert whole_log(self.seats[OWNER]) == before
        assert game.send("POST", "/erase", body).status_code == preview.status_code
        if not preview.is_success:
            assert preview.status_code in (403, 409)
            return
        tell_the_model()
        assert list(map(facts_of, whole_log(self.seats[OWNER])[:-1])) == list(map(facts_of, before))
        self.check_nothing_erased_is_stored()
        gone = {words.marker for words in readable if words.is_erased}
        self.check_preview(game, preview.json(), gone, seen_before, cards_before)

    def check_preview(self, game, preview, gone, log_before, cards_before):
        log, cards = whole_log(game)[:-1], game.read("/dossier")["items"]
        assert markers_in(preview["texts"]) == gone
        losing = [old["seq"] for old, new in zip(log_before, log, strict=True) if markers_in(old) - markers_in(new)]
        changing = [old["seq"] for old, new in zip(log_before, log, strict=True) if old != new]
        assert set(losing) <= set(preview["entries"]) <= set(changing)
        assert set(preview["cards"]) == cards_before - {card["id"] for card in cards}
        assert preview["still_in"] == {
            "entries": [entry["seq"] for entry in log if markers_in(entry) & gone],
            "cards": [card["id"] for card in cards if markers_in(card) & gone],
        }

    def check_nothing_erased_is_stored(self):
        kept = {words.marker for words in self.model.words if words.is_anywhere()}
        assert markers_in(stored_text(self.url, self.seats[OWNER].id)) == kept

    def check_copies(self):
        owner, public = self.seats[OWNER], self.model.allowed("spectator")
        for name in ("ann", OWNER):
            copy = self.kind.imported(owner.client, self.seats[name].send("GET", "/export").content, BOT)
            assert markers_in(whole_log(copy.invite("spectator"))) <= public
            assert markers_in(copy.send("GET", "/journal").text) <= public
        for copied, entry in zip(copy.read("/export")["log"][:-1], owner.read("/export")["log"], strict=True):
            assert copied == entry
        assert copy.read("/passages", limit=1000) == owner.read("/passages", limit=1000)
        assert list_outtakes_of(copy) == list_outtakes_of(owner)
        return copy

    def check_undoing_to_the_start(self):
        owner = self.seats[OWNER]
        last, undone = owner.state, 0
        while owner.send("POST", "/undo").is_success:
            undone += 1
        assert not owner.state.get("contracts", owner.state.get("characters"))
        for _ in range(undone):
            owner.do("/redo")
        for name in ("character", "contracts", "foe", "characters", "attempts", "consequences", "stores", "mission"):
            assert owner.state.get(name) == last.get(name)
        self.check_nothing_erased_is_stored()

    def check_erasing_a_copy(self, copy):
        """An export says who typed what as well as the game itself does."""
        actor = self.rng.choice(WRITERS)
        copy.do("/erase", actor=self.seats[actor].seat)
        self.model.erase_actor(actor)
        assert markers_in(stored_text(self.url, copy.id)) == self.model.allowed(OWNER)

    def finish(self):
        self.check_parts_of_the_journal()
        self.check_sequel()
        copy = self.check_copies()
        self.check_undoing_to_the_start()
        self.check_erasing_a_copy(copy)


def list_outtakes_of(game):
    """Nobody's plays are their own in a copy, so `again` is left out."""
    return [each | {"again": None} for each in game.read("/outtakes", limit=1000)["items"]]


def facts_of(entry):
    facts = {name: entry.get(name) for name in FACTS}
    facts["beats"] = entry["telling"] and entry["telling"]["beats"]
    facts["oracle"] = None if entry["kind"] == "draw-card" else entry["oracle"]
    facts["price"] = [price for price in entry.get("price") or () if price["row"]]
    facts["answer"] = entry.get("answer") in ("yes", "no") and entry["answer"]
    facts["changes"] = len(entry["changes"])
    return json.dumps(facts)


def declared_inputs(noun):
    game_type = GAMES.by_noun[noun]
    moves = [game_type.rules.start, *get_all_moves(game_type.rules).values()]
    return {
        (move.spec.id, ".".join(path))
        for move in moves
        if move.spec.path is not None
        for path in list_typed_inputs(move)
    }


def test_each_seat_reads_just_what_it_may_and_an_erasure_takes_just_what_it_should(kind, tmp_path):
    url, planted = f"sqlite:///{tmp_path / 'games.db'}", set()
    with running_app(url, api_keys=f"bot:{BOT}") as client:
        for seed in range(int(os.environ.get("WORDS_FIRST", 0)), SEEDS + MOST_EXTRA_SEEDS):
            if seed >= SEEDS and declared_inputs(kind.noun) <= planted:
                break
            print("Seed", seed)
            run = Run(client, url, kind, seed, planted)
            for _ in range(80):
                run.step()
            run.finish()
    assert sorted(declared_inputs(kind.noun) - planted) == []


@pytest.mark.parametrize("seed", [100])
def test_the_same_holds_through_a_server_and_its_webhooks(kind, host, seed):
    with Receiver() as receiver:
        hook = host.client.post("/webhooks", json={"url": receiver.url}, headers=bearer(BOT)).json()
        run = Run(host.client, host.settings["database_url"], kind, seed, set())
        run.once_public |= run.model.allowed("spectator")
        for _ in range(70):
            run.step()
        eventually(lambda: receiver.heard and receiver.heard[-1].entry["seq"] == run.version)
        host.client.delete(f"/webhooks/{hook['id']}", headers=bearer(BOT))
    run.finish()
    # A webhook is told all that the owner sees outside `secret`, which includes earlier versions and private fields.
    owners = {words.marker for words in run.model.words if words.part == "private"}
    assert markers_in("".join(each.body.decode() for each in receiver.heard)) <= run.once_public | owners
    assert [each.entry["secret"] for each in receiver.heard if each.entry["secret"]] == []
