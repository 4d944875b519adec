"""Games that are ready for an operation, owned by one API key."""

import re

from tests.support.games import Game

KEY = "a-key-for-the-examples"
DISCORD_SEED = bytes(32)
MIXED = ("/moves/get-bloody", "POST", {"dice": {"d6": [4, 4, 4, 4]}})
WEATHER = ("/tables/weather", "PUT", {"rows": [{"min": 1, "max": 6, "text": "Rain"}]})
CARD = ("/dossier", "POST", {"kind": "person", "name": "Mr. Pell"})
SHORT_PAST = {
    "identity": "I hunt what bites.",
    "incident": "I was dying.",
    "home": "A walk-up on Main Street.",
    "contacts": {
        "medic": {"description": "A ghost."},
        "supplier": {"description": "A pawnbroker."},
        "haunt": {"description": "Witches."},
        "handler": {"description": "A seer."},
    },
}
WITHOUT_SOLDIERS = re.compile(
    r"(add|edit|remove|draw|put|roll|undo|redo|reveal|erase|stream)Campaign\w*|\w+Clock|advance"
)
"""These operations need no soldiers, and their examples are shorter without any."""
NOUNS = ("Session", "Campaign")
DECLARED = ("/moves/declare", "POST", {"character": 1, "action": "sway", "goal": "Talk them round"})
JUDGED = ("/moves/judge", "POST", {"attempt": 1, "position": "risky", "effect": "standard"})
BEFOREHAND = {
    **{name: [DECLARED, JUDGED] for name in ("judge", "offerBargain", "join", "roll", "drop", "previewAttempt")},
    "debrief": [("/moves/engagement", "POST", {"goal": "The bridge", "squad": [1], "pool": 1})],
    **{f"{verb}{noun}Card": [CARD] for verb in ("get", "edit", "remove", "draw") for noun in NOUNS},
    **{name: [("/undo", "POST", {})] for name in ("redoSession", "redoCampaign", "rollOpening")},
    **{f"{verb}{noun}Table": [WEATHER] for verb in ("get", "remove") for noun in NOUNS},
    **{f"list{noun}Cards": [CARD] for noun in NOUNS},
    **{f"list{noun}Chapters": [("/notes", "POST", {"text": "The first night", "chapter": True})] for noun in NOUNS},
    **{f"list{noun}Tables": [WEATHER] for noun in NOUNS},
    **{f"list{noun}Outtakes": [("/undo", "POST", {})] for noun in NOUNS},
    "heartToHeart": [("/character", "PATCH", {"health": 0})],
    "faceToFace": [("/character", "PATCH", {"vices": 0})],
    "devilsBargain": [MIXED],
    "makeChoice": [MIXED],
    "waive": [MIXED],
    "endFight": [MIXED, ("/waive", "POST", {})],
}


def session(client):
    game = Game.create(client, key=KEY, title="The Missing Archivist", dice={"d6": [6] * 8})
    game.do("/notes", text="The rain had not stopped since Tuesday.")
    game.do("/character", "PATCH", **SHORT_PAST)
    game.do("/moves/sign-a-contract", task="Find the missing archivist", dice={"d6": [4, 4]})
    return game


def new_campaign(client):
    game = Game.create(client, "campaign", key=KEY, title="The Road to Skydagger")
    game.do("/notes", text="We broke camp in the rain.")
    game.do("/clocks", name="The gate", segments=6)
    return game


def campaign(client):
    game = new_campaign(client)
    add_soldiers(game)
    return game


def add_soldiers(game):
    """Adds two soldiers. The first has a consequence to settle, and the second has set something up."""
    for name in ("Vey", "Osk"):
        game.do("/characters", name=name, actions={"skirmish": 2}, armor=1, playbook="sniper", xp={"free": 6})
    game.do("/moves/action-roll", character=1, action="skirmish", dice={"d6": [2, 1]})
    game.do("/moves/setup", character=2, benefit="effect", fortune=1, dice={"d6": [6]})


def ready_for(name, path, client):
    if name == "answerPrologue":
        return Game.create(client, key=KEY, prologue="guided")
    if not path.startswith("/campaigns"):
        game = session(client)
    elif WITHOUT_SOLDIERS.fullmatch(name):
        game = new_campaign(client)
    else:
        game = campaign(client)
    for route, verb, body in BEFOREHAND.get(name, ()):
        game.do(route, verb, **body)
    return game


def path_values(game, operation):
    """The path's parameters, naming things that the game has."""
    values = {"id": game.id, "token_id": game.read("/tokens")["items"][0]["id"]}
    return {
        each["name"]: values.get(each["name"]) or each["schema"]["examples"][0]
        for each in operation["parameters"]
        if each.get("in") == "path"
    }


def example_of(operation):
    content = operation.get("requestBody", {}).get("content", {}).get("application/json")
    if content is None or "examples" not in content:
        return None
    return content["examples"]["example"]["value"]


def query_of(name):
    return {"search": {"q": "rain"}, "getExpressionOdds": {"expression": "2d6"}}.get(name, {})
