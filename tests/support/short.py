"""A client of the short way that knows no rules."""

from tests.support.games import Game, bearer


class ShortGame(Game):
    def __init__(self, client, game_id, token):
        super().__init__(client, "game", game_id, token)

    @classmethod
    def start(cls, client, game="devils-dice", key=None, **body):
        response = client.post("/games", json={"game": game, **body}, headers=bearer(key) if key else {})
        assert response.status_code == 201, response.text
        started = cls(client, response.json()["id"], response.json()["token"])
        started.full = Game(client, "session" if game == "devils-dice" else "campaign", started.id, started.token)
        return started

    @classmethod
    def of(cls, game):
        short = cls(game.client, game.id, game.token)
        short.full = game
        return short

    def attempt(self, action, inputs=None, headers=None, **body):
        return self.send("POST", f"/actions/{action}", {"inputs": inputs, **body}, headers)

    def act(self, action, inputs=None, **body):
        response = self.attempt(action, inputs, **body)
        assert response.status_code == 200, response.text
        return response.json()


def filled_in(explained, rng):
    """Any value for each required input."""

    def value(field):
        if "options" in field:
            picked = rng.choice(field["options"])["value"]
            return [picked] if field["multiple"] else picked
        if field["name"] == "expression":
            return "2d6"
        return "Something" if field["type"] == "text" else field.get("default", field["min"])

    return {field["name"]: value(field) for field in explained.get("inputs", ()) if field["required"]}


def at_random(game, turn, rng, leave_out=("ending", "add-character", "add-clock")):
    """Any of the turn's actions, other than those left out while there is a choice, and its inputs."""
    action = rng.choice([each for each in turn["next"] if each["id"] not in leave_out] or turn["next"])
    inputs = filled_in(game.read(f"/actions/{action['id']}"), rng) if "needs" in action else None
    return action, inputs
