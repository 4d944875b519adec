"""The importer: it refuses, or gives a game that can be shown, verified, played on and imported again."""

import contextlib
import json
import random
from collections import defaultdict
from dataclasses import replace

from api.games import GAMES
from domain.core.access import Caller
from domain.core.dice import Dice
from domain.core.errors import Malformed, Refusal
from domain.core.game import Game
from domain.core.patches import changes_in, differences
from domain.core.turns import Turn
from domain.services.verify import verify
from schemas.bodies import read
from schemas.codec import adapter_for, dumped
from schemas.export import CLOSING, opening_of, read_export
from tests.fuzz.engine import check_sendable
from tests.http.kinds import CAMPAIGN, SESSION
from tests.support import games
from tests.support.forms import plainest_body

OWNER = Caller(id="owner", role="owner", label=None)
# fmt: off
ODD = (
    None, True, False, -1, 0, 1, 2, 3, 4, 6, 7, 100, 2**30, 2**31, 2**63, -(2**63) - 1, 10**400, 0.5, 1e308, [], {},
    "", " ", "\n", "*<é🎲", "x" * 200, "x" * 1_001, "x" * 20_001, "\0", "\ud800", "0001-01-01T00:00:00+23:59",
    "9999-12-31T23:59:59-23:59", "2020-01-01T00:00:00",
)
# fmt: on


class Imports:
    """A case is the noun and the file. The seeds are exports of games played at random through `client`."""

    def __init__(self, client, rounds):
        rng = random.Random(0)
        played = [each for _ in range(rounds) for game in _games(client) for each in _exports(rng, game)]
        self.seeds = [(noun, json.dumps(file).encode()) for noun, file in played]
        self.seen = defaultdict(set)
        for _, file in played:
            for parent, key, name in _places(file):
                self.seen[name].add(json.dumps(parent[key]))
        self.seen = {name: sorted(values) for name, values in self.seen.items()}

    def mutate(self, rng, case):
        noun, raw = case
        file = json.loads(raw)
        for _ in range(rng.choice((1, 1, 1, 2, 3))):
            part = rng.choice((noun, noun, "engine", "engine", None))
            if places := list(_places({part: file.get(part)} if part else file))[bool(part) :]:
                self._edit(rng, *rng.choice(places))
        if rng.random() < 0.8:
            _rederive(noun, file)
        raw = json.dumps(file).encode()
        if rng.random() < 0.03:
            at = rng.randrange(len(raw))
            raw = raw[:at] + rng.randbytes(1) + rng.choice((b"", raw[at + 1 :]))
        return noun, raw

    def _edit(self, rng, parent, key, name):
        value, way = parent[key], rng.randrange(10)
        if way == 0:
            del parent[key]
        elif way < 3 and isinstance(value, list) and value:
            value += json.loads(json.dumps([rng.choice(value)] * rng.choice((1, 1, 12))))
        elif way < 4 and type(value) is int:
            parent[key] += rng.choice((-1, 1))
        elif way < 7 and name in self.seen:
            parent[key] = json.loads(rng.choice(self.seen[name]))
        else:
            alike = [each for each in ODD if type(each) is type(value)]
            parent[key] = json.loads(json.dumps(rng.choice(alike if way < 9 else ODD)))

    def check(self, case):
        noun, raw = case
        try:
            archive = read_export(raw, GAMES, noun)
        except Malformed as refusal:
            check_sendable(refusal)
            return False
        kind, rng = GAMES.by_noun[noun], random.Random(raw)
        verify([adapter_for(kind.rules.entry).validate_json(line.text) for line in archive.lines])
        game = Game(id="game", rules=kind.rules, state=archive.state, seed="seed", version=len(archive.lines))
        for _ in range(2):
            dumped(kind.build_view(game, OWNER))
            kind.rules.frame(game.state)
            game = rng.choice(list(_successors(rng, kind, game)) or [game])
        start = archive.lines[0].text.encode()
        read_export(
            opening_of(
                kind,
                replace(game, version=1, last_card=archive.last_card),
                OWNER,
                [table for table, _ in archive.tables],
            )
            + start
            + CLOSING,
            GAMES,
            noun,
        )
        return True


def _successors(rng, kind, game):
    """The game after each of its listed actions."""
    for action in kind.list_actions(game, OWNER):
        body = plainest_body(json.loads(dumped(action)))
        play = read(kind.rules.moves[action.id.partition(":")[0]], body)
        with contextlib.suppress(Refusal):
            state = play.play(game.state, Turn(game.version + 1, Dice(str(rng.random())), OWNER)).state
            changes_in(list(differences(game.state, state)))
            assert list(kind.rules.faults(state)) == [], action.id
            yield replace(game, state=state)


def _rederive(noun, file):
    """Makes the view's derived fields agree again, or few edits of the state would get past that check."""
    kind = GAMES.by_noun[noun]
    with contextlib.suppress(Exception):
        parsed = adapter_for(kind.shapes.export).validate_python(file)
        saved = getattr(parsed, noun)
        state = kind.restore_state(saved, parsed.engine)
        file[noun] = json.loads(dumped(replace(saved, **kind.show_state(state, is_owner=True))))


def _places(node, name=""):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        inner = key if isinstance(key, str) else f"{name}[]"
        yield node, key, inner
        if isinstance(value, dict | list):
            yield from _places(value, inner)


def _games(client):
    guided = games.Game.create(client, seed="fuzz", prologue="guided")
    campaign = CAMPAIGN.start(client, seed="fuzz")
    campaign.do("/characters", name="Vey", armor=1)
    campaign.do("/clocks", name="The gate", segments=6)
    return guided, SESSION.start(client, seed="fuzz"), campaign


def _exports(rng, game):
    """An export with every kind of housekeeping, then one after each play, its log cut down to two entries."""
    note = game.do("/notes", text="A note")["seq"]
    game.do(f"/notes/{note}", "PUT", text="Another")
    game.do("/tables/weather", "PUT", rows=[{"min": 1, "max": 6, "text": "Rain"}])
    game.do("/oracles/weather")
    game.do("/undo")
    yield game.noun, game.read("/export")
    for _ in range(30):
        if not (actions := game.state["next"]):
            break
        action = rng.choice(actions)
        game.send("POST", action["path"].removeprefix(game.path), plainest_body(action))
        file = game.read("/export")
        file["log"], file["tables"] = [file["log"][0], file["log"][-1] | {"seq": 2}], []
        file[game.noun]["version"] = 2
        yield game.noun, file
