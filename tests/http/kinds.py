"""The little that these tests need to know about each game."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass

from tests.support.forms import plainest_body
from tests.support.games import HEADER, Game, bearer

JSON = {"Content-Type": "application/json"}
BOT = "bot-secret-0123456789"
ROTATED_BOT = "bot-secret-rotated-0123"
VTT = "vtt-secret-0123456789"


def unique():
    return uuid.uuid4().hex


def whole_log(game):
    entries = []
    after = 0
    while after is not None:
        page = game.read("/log", after=after, limit=1000)
        entries.extend(page["items"])
        after = page["next_cursor"]
    return entries


def position(game):
    """Returns the state without what differs between two games, or two moments, that stand at the same point."""
    state = game.state
    offered = [action["id"] for action in state["next"]]
    return state | dict.fromkeys(HEADER) | {"next": offered, "you": state["you"]["role"]}


@dataclass(frozen=True, kw_only=True)
class Kind:
    """Describes one kind of game, so that a test can be run on each."""

    noun: str
    creation: dict
    preparation: tuple
    """Commands, as a path and a body, that make the rest possible."""
    rolling: tuple
    """Rolls the server's dice, any number of times, for a player too."""
    entered: dict
    """Dice for `rolling`."""
    change: Callable[[Game], dict]
    """Changes the state, at least twenty times over."""
    opening: tuple
    """Leaves a choice open."""
    answering: str
    """How the id of its answer begins."""
    making: tuple
    """Makes something with an id."""
    most_made: int
    rating: tuple
    """Where the state has a number that cannot be 99."""

    @property
    def base(self):
        return f"/{self.noun}s"

    def start(self, client, key=None, **body):
        game = Game.create(client, self.noun, key, **self.creation | body)
        for path, fields in self.preparation:
            game.do(path, **fields)
        return game

    def send_roll(self, game, headers=None, **body):
        return game.send("POST", self.rolling[0], self.rolling[1] | body, headers)

    def roll(self, game, **body):
        return game.do(self.rolling[0], **self.rolling[1] | body)

    def open_choice(self, game):
        return game.do(self.opening[0], **self.opening[1])

    def answer(self, game):
        """Returns the path and body of an answer to the open choice that changes the state."""
        action = next(action for action in game.state["next"] if action["id"].startswith(self.answering))
        return action["path"].removeprefix(game.path), plainest_body(action)

    def send_import(self, client, content, key=None, **params):
        headers = dict(JSON)
        if key:
            headers.update(bearer(key))
        return client.post(f"{self.base}/import", content=content, headers=headers, params=params)

    def imported(self, client, content, key=None, **params):
        return Game.created(client, self.noun, self.send_import(client, content, key, **params))


SESSION = Kind(
    noun="session",
    creation={"dice": {"d6": [6] * 8}},
    preparation=(),
    rolling=("/moves/ask-the-devil", {}),
    entered={"d100": [12]},
    change=lambda game: game.do("/character", "PATCH", name=unique()),
    opening=("/moves/face-danger", {"dice": {"d6": [5, 4, 1], "d100": [12]}}),
    answering="choice:lose-health",
    making=("/moves/sign-a-contract", {"task": "Find her", "dice": {"d6": [5, 4], "d100": [12]}}),
    most_made=200,
    rating=("character", "health"),
)
CAMPAIGN = Kind(
    noun="campaign",
    creation={},
    preparation=(("/characters", {"name": "Ash"}),),
    rolling=("/moves/fortune-roll", {"pool": 3}),
    entered={"d6": [4, 2, 1]},
    change=lambda game: game.do("/moves/pass-time"),
    opening=("/moves/inflict", {"character": 1, "harm": 1}),
    answering="suffer:",
    making=("/clocks", {"name": "The gate", "segments": 6}),
    most_made=50,
    rating=("tracks", "morale"),
)
KINDS = [SESSION, CAMPAIGN]
