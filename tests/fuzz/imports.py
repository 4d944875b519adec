"""Fuzzes the importer, which must refuse, or give a game that can be shown, verified, played on and imported again."""

import contextlib
import json
import random
from collections import defaultdict
from dataclasses import replace

from api.games import GAMES
from domain.core.access import Caller
from domain.core.chance.dice import Dice
from domain.core.errors import InvalidRequest, Refusal
from domain.core.game import Game
from domain.core.history.patches import find_differences, list_changes
from domain.core.play.turns import TurnContext
from domain.services.checks.verify import verify
from schemas.codec import encode, get_adapter
from schemas.export import CLOSING, read_export, write_opening
from schemas.requests.bodies import read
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
        played = []
        for _ in range(rounds):
            for game in _start_games(client):
                played.extend(_play_and_export(rng, game))
        self.seeds = [(noun, json.dumps(file).encode()) for noun, file in played]
        self.seen = defaultdict(set)
        for _, file in played:
            for parent, key, name in _walk_values(file):
                self.seen[name].add(json.dumps(parent[key]))
        self.seen = {name: sorted(values) for name, values in self.seen.items()}

    def mutate(self, rng, case):
        noun, raw = case
        file = json.loads(raw)
        for _ in range(rng.choice((1, 1, 1, 2, 3))):
            part = rng.choice((noun, noun, "engine", "engine", None))
            places = _list_editable_values(file, part)
            if places:
                self._edit(rng, *rng.choice(places))
        if rng.random() < 0.8:
            _rederive(noun, file)
        raw = json.dumps(file).encode()
        if rng.random() < 0.03:
            at = rng.randrange(len(raw))
            raw = raw[:at] + rng.randbytes(1) + rng.choice((b"", raw[at + 1 :]))
        return noun, raw

    def _edit(self, rng, parent, key, name):
        """Deletes, lengthens, nudges or replaces one value."""
        value = parent[key]
        way = rng.randrange(10)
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
        except InvalidRequest as refusal:
            check_sendable(refusal)
            return False
        kind = GAMES.by_noun[noun]
        rng = random.Random(raw)
        verify([get_adapter(kind.rules.entry).validate_json(line.text) for line in archive.lines])
        game = Game(id="game", rules=kind.rules, state=archive.state, seed="seed", version=len(archive.lines))
        for _ in range(2):
            encode(kind.build_view(game, OWNER))
            kind.rules.frame(game.state)
            game = rng.choice(list(_play_each_action(rng, kind, game)) or [game])
        start = archive.lines[0].text.encode()
        read_export(
            write_opening(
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


def _play_each_action(rng, kind, game):
    """Yields the game after each of its listed actions."""
    for action in kind.list_actions(game, OWNER):
        body = plainest_body(json.loads(encode(action)))
        play = read(kind.rules.moves[action.id.partition(":")[0]], body)
        with contextlib.suppress(Refusal):
            state = play.play(game.state, TurnContext(game.version + 1, Dice(str(rng.random())), OWNER)).state
            list_changes(list(find_differences(game.state, state)))
            assert list(kind.rules.find_faults(state)) == [], action.id
            yield replace(game, state=state)


def _rederive(noun, file):
    """Makes the view's derived fields agree again, or few edits of the state would get past that check."""
    kind = GAMES.by_noun[noun]
    with contextlib.suppress(Exception):
        parsed = get_adapter(kind.shapes.export).validate_python(file)
        saved = getattr(parsed, noun)
        state = kind.restore_state(saved, parsed.engine)
        file[noun] = json.loads(encode(replace(saved, **kind.show_state(state, is_owner=True))))


def _list_editable_values(file, part):
    """Lists the values inside one part of the file, or in the whole file if `part` is None."""
    if part is None:
        return list(_walk_values(file))
    # The first value is the part itself, which is left in the file.
    return list(_walk_values({part: file.get(part)}))[1:]


def _walk_values(node, name=""):
    """Yields the container, key and field name of every value in some JSON."""
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        inner = key if isinstance(key, str) else f"{name}[]"
        yield node, key, inner
        if isinstance(value, dict | list):
            yield from _walk_values(value, inner)


def _start_games(client):
    guided = games.Game.create(client, seed="fuzz", prologue="guided")
    campaign = CAMPAIGN.start(client, seed="fuzz")
    campaign.do("/characters", name="Vey", armor=1)
    campaign.do("/clocks", name="The gate", segments=6)
    return guided, SESSION.start(client, seed="fuzz"), campaign


def _play_and_export(rng, game):
    """Yields an export with every kind of housekeeping, then one after each play, its log cut down to two entries."""
    note = game.do("/notes", text="A note")["seq"]
    game.do(f"/notes/{note}", "PUT", text="Another")
    game.do("/tables/weather", "PUT", rows=[{"min": 1, "max": 6, "text": "Rain"}])
    game.do("/oracles/weather")
    game.do("/undo")
    yield game.noun, game.read("/export")
    for _ in range(30):
        actions = game.state["next"]
        if not actions:
            break
        action = rng.choice(actions)
        game.send("POST", action["path"].removeprefix(game.path), plainest_body(action))
        file = game.read("/export")
        file["log"] = [file["log"][0], file["log"][-1] | {"seq": 2}]
        file["tables"] = []
        file[game.noun]["version"] = 2
        yield game.noun, file
