"""The tests of the rules keep their games in memory, so such a game must read the same as one on a server."""

import json
import re

from tests.rules.games import Game as GameInMemory
from tests.support.games import Game

ROWS = [{"min": 1, "max": 1, "text": "Hail"}, {"min": 2, "max": 2, "text": "Sleet"}]
# Each step is who sends it, the move and its target, the method and the path, and the body.
STEPS = [
    ("owner", "add-character", None, "POST /characters", {"name": "Vey", "items": ["Rope"]}),
    ("owner", "add-card", None, "POST /dossier", {"kind": "person", "name": "Pell"}),
    ("player", "add-card", None, "POST /dossier", {"kind": "place", "name": "The docks", "links": [1]}),
    ("player", "fortune-roll", None, "POST /moves/fortune-roll", {"pool": 2, "question": "Is he in?", "about": [1]}),
    ("player", "note", None, "POST /notes", {"text": "He is.", "follows": 5}),
    ("player", "rewrite", 6, "PUT /notes/6", {"text": "He was."}),
    ("owner", "oracle", "mystery", "POST /oracles/mystery", {"secret": True}),
    ("owner", "edit-character", 1, "PATCH /characters/1", {"name": "Veyra"}),
    ("owner", "undo", None, "POST /undo", {}),
    ("owner", "undo", None, "POST /undo", {}),
    ("owner", "redo", None, "POST /redo", {}),
    ("owner", "put-table", "sky", "PUT /tables/sky", {"rows": ROWS}),
    ("owner", "oracle", "sky", "POST /oracles/sky", {}),
    ("owner", "remove-table", "sky", "DELETE /tables/sky", {}),
    ("owner", "edit-card", 1, "PATCH /dossier/1", {"secret": True}),
    ("owner", "remove-card", 1, "DELETE /dossier/1", {}),
    ("owner", "reveal", None, "POST /reveal", {}),
    ("owner", "erase", None, "POST /erase", {"entries": [2, 4]}),
    ("owner", "undo", None, "POST /undo", {}),
]


def without_chance(value):
    """Returns a value as JSON, less its ids, its times and the commitment to a new seed."""
    text = re.sub(r'"(game-\d+|[0-9a-f]{24})"', '"an id"', json.dumps(value, indent=1))
    return re.sub(r'"(at|commitment)": "[^"]+"', r'"\1": null', text)


def test_a_game_in_memory_reads_the_same_as_one_on_a_server(api):
    served = {"owner": Game.create(api, "campaign", seed="twins")}
    kept = {"owner": GameInMemory.start("campaign", seed="twins")}
    for twin in (served, kept):
        twin["player"] = twin["owner"].invite("player")
    for sender, move, target, route, body in STEPS:
        method, path = route.split()
        answer = served[sender].do(path, method, **body)
        entry = (
            kept[sender].put_table(target, **body) if move == "put-table" else kept[sender].play(move, target, **body)
        )
        assert without_chance(entry) == without_chance(answer)
        for role, game in kept.items():
            assert without_chance(game.export()) == without_chance(served[role].read("/export"))
            assert without_chance(game.passages()) == without_chance(served[role].read("/passages")["items"])
            assert without_chance(game.outtakes()) == without_chance(served[role].read("/outtakes")["items"])
            assert game.recap() == served[role].send("GET", "/recap").text
