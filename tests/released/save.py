"""Saves what this release writes, for every later one to open: python -m tests.released.save

Run it once for each release that changes a stored format. Never rewrite an older release's folder.
"""

import json
import re
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from api.runtime.version import VERSION
from api.storage.driver import sqlite3
from tests.support.games import Game
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.squad import Squad

RETRY = {"Idempotency-Key": "saved"}
TABLE = {"name": "Weather", "rows": [{"min": 1, "max": 3, "text": "Rain"}, {"min": 4, "max": 8, "text": "Fog"}]}


def session(client):
    """It is a sequel, and stops with a choice and a bargain open."""
    first = Game.create(client, dice={"d6": [6] * 8})
    game = Game.created(client, "session", first.send("POST", "/sequel", {"title": "The Lantern Job"}))
    game.do("/moves/sign-a-contract", task="Find the archivist 🕯", dice={"d6": [4, 4]})
    game.do("/moves/pay-the-price", dice={"d100": [99, 1, 50, 60]})
    game.do("/choice", option="gain-resonance")
    game.do("/moves/get-bloody", foe="the cultists", note="Six hoods look up.", dice={"d6": [4, 1, 1, 1]})
    return game


def campaign(client):
    """It stops with a setup, a helper, a mission, an attempt, and a consequence whose ticks can be given back."""
    squad = Squad.muster(client, title="The Gate")
    squad.move("setup", 6, character=2, benefit="effect", fortune=1)
    squad.take(3, harm=1, corruption=2)
    squad.move("assist", character=2, target=3)
    squad.roll(4, 1, 2, move="teamwork", members=[{"character": 2}], clock=1)
    squad.move("engagement", 4, goal="Hold the pass", squad=[1, 2, 3], pool=1)
    squad.move("declare", character=3, action="scout", goal="Count their fires")
    squad.move("judge", attempt=1, position="risky", effect="great")
    squad.move("offer-bargain", attempt=1, price="gain-corruption")
    return squad


def with_a_past(game):
    game.do("/tables/weather", "PUT", **TABLE)
    game.do("/tables", name="Night", dice="2d6", rows=[{"min": 2, "max": 12, "text": "Late", "rolls": ["weather"]}])
    game.do("/dossier", kind="person", name="Mr. Pell", clock={"segments": 4})
    game.do("/dossier", kind="faction", name="The hoods", links=[1], secret=True)
    game.do("", "PATCH", house_rules={"undo": "owner"})
    game.do("/oracles/night")
    game.do("/undo")
    kept, removed = (game.do("/notes", text=text)["seq"] for text in ("A draft", "A mistake"))
    game.do(f"/notes/{kept}", "PUT", text="It was raining.")
    game.do(f"/notes/{removed}", "DELETE")
    game.do("/notes", text="It kept on.", follows=kept, about=[1])
    game.do("/notes", text="A whisper", secret=True)
    game.do("/rolls", expression="4d6kh3", secret=True)
    game.do("/erase", entries=[game.do("/notes", text="Regretted")["seq"]])
    game.do("/dossier/1", "PATCH", pinned=True)
    game.do("/notes", text="The second night", chapter=True, follows=kept)
    game.send("POST", "/reveal", headers=RETRY).raise_for_status()
    return game


def play(folder, name, **settings):
    with tempfile.TemporaryDirectory() as home, Server(home, **settings) as server:
        games = [with_a_past(make(server.client)) for make in (session, campaign)]
        seats = {game.noun: {"id": game.id, "token": game.token, "export": game.read("/export")} for game in games}
    (folder / f"{name}.json").write_text(json.dumps(seats, ensure_ascii=False) + "\n")


def save(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as home:
        play(folder, "sqlite", database_url=f"sqlite:///{home}/games.db")
        with closing(sqlite3.connect(f"{home}/games.db")) as database:
            database.execute("VACUUM INTO ?", [str(folder / "sqlite.db")])
    with Postgres() as cluster:
        url = cluster.new_database()
        play(folder, "postgresql", database_url=url)
        dump = subprocess.check_output([cluster.programs / "pg_dump", "--inserts", "--no-owner", url], text=True)
        (folder / "postgresql.sql").write_text(re.sub(r"(?m)^(--.*|\\.*|)\n", "", dump))


if __name__ == "__main__":
    save(Path(__file__).with_name(VERSION))
