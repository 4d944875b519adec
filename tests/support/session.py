"""A session played over HTTP, with entered dice."""

from tests.support.games import Game, problem

ACTIONS = (
    "face-danger", "stake-out", "change-the-scene", "gather-information",
    "compel", "get-bloody", "reflect", "sign-a-contract",
)  # fmt: skip
CRISES = ("heart-to-heart", "face-to-face")
FULL = {"health": 3, "soul": 3, "gear": 3, "vices": 3, "resonance": 0}
_FACES = {"failure": [3, 1], "mixed": [5, 4], "success": [6, 2], "critical": [6, 6]}


def needs(move):
    """The fields without which a move is malformed."""
    return {"task": "Find the archivist"} if move == "sign-a-contract" else {}


class Session(Game):
    @classmethod
    def at_full_strength(cls, api):
        return cls.create(api, dice={"d6": [6] * 8})

    def move(self, move, **body):
        return self.do(f"/moves/{move}", **needs(move) | body)

    def refuses(self, code, move, **body):
        return self.refused(409, code, f"/moves/{move}", **needs(move) | body)

    def dice_needed(self, move, **body):
        response = self.send("POST", f"/moves/{move}", needs(move) | body | {"dice": {"d6": []}})
        return problem(response, 422, "dice-count")["dice_needed"]["d6"]

    def roll(self, move, outcome, devil=12, **body):
        """Rolls a move with dice that give this outcome."""
        faces = (_FACES[outcome] + [1] * 8)[: self.dice_needed(move, **body)]
        entry = self.move(move, dice={"d6": faces, "d100": [devil]}, **body)
        assert entry["roll"]["outcome"] == outcome
        return entry

    def pay(self, *rolls):
        return self.move("pay-the-price", dice={"d100": list(rolls)})

    def choose(self, option, **body):
        return self.do("/choice", option=option, **body)

    def edit(self, **fields):
        return self.do("/character", "PATCH", **fields)

    def lose(self, contact):
        return self.edit(contacts={contact: {"lost": True}})

    def action(self, action_id):
        return next(action for action in self.state["next"] if action["id"] == action_id)

    @property
    def ratings(self):
        character = self.state["character"]
        return {attribute: character[attribute] for attribute in FULL}

    @property
    def pending(self):
        pending = self.state["pending"]
        return pending and (pending["kind"], pending["move"])

    @property
    def options(self):
        return {option["id"] for option in self.state["pending"]["options"]}

    @property
    def open_rolls(self):
        return set(self.next_ids) & {*ACTIONS, *CRISES}

    @property
    def pools(self):
        return {item["move"]: item["pool"] for item in self.read("/odds")["items"]}
