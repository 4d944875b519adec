"""A session played with entered dice, and the names that the tests share."""

from dataclasses import replace

from domain.devils_dice.moves.sequel import NewSequel
from domain.devils_dice.rules import DEVILS_DICE
from schemas.devils_dice.reference import list_odds
from tests.rules.games import Game
from tests.rules.memory import to_json

ACTIONS = (
    "face-danger", "stake-out", "change-the-scene", "gather-information",
    "compel", "get-bloody", "reflect", "sign-a-contract",
)  # fmt: skip
CRISES = ("heart-to-heart", "face-to-face")
FIGHT_MOVES = {"get-bloody", "face-danger", "compel"}
STATS = ("health", "soul", "gear", "vices")
FULL = {"health": 3, "soul": 3, "gear": 3, "vices": 3, "resonance": 0}
_FACES = {"failure": [3, 1], "mixed": [5, 4], "success": [6, 2], "critical": [6, 6]}


def needs(move):
    """Returns the fields without which a move is malformed."""
    return {"task": "Find the archivist"} if move == "sign-a-contract" else {}


class Session(Game):
    phrases = DEVILS_DICE.phrases
    """The journal's ways of saying each beat."""

    @classmethod
    def create(cls, **body):
        return cls.start("session", **body)

    @classmethod
    def at_full_strength(cls, **body):
        return cls.create(dice={"d6": [6] * 8}, **body)

    def continue_rules(self):
        """Returns a session in the state in which this one's sequel would begin, with no cards or tables."""
        carried = NewSequel().carry_over(self._game.state, self.id)
        sequel = Session.create()
        sequel._services.repository.uow.games.save(replace(sequel._game, state=carried.state))
        return sequel.import_copy()

    def roll(self, move, outcome, devil=12, **body):
        """Rolls a move with dice that give this outcome."""
        body = needs(move) | body
        count = self.refuses("dice-count", move, dice={"d6": []}, **body)["dice_needed"]["d6"]
        faces = (_FACES[outcome] + [1] * 8)[:count]
        entry = self.play(move, dice={"d6": faces, "d100": [devil]}, **body)
        assert entry["roll"]["outcome"] == outcome
        return entry

    def pay(self, *rolls):
        return self.play("pay-the-price", dice={"d100": list(rolls)})

    def choose(self, option, **body):
        return self.play("choice", option=option, **body)

    def edit(self, **fields):
        return self.play("edit-character", **fields)

    def lose(self, contact):
        return self.edit(contacts={contact: {"lost": True}})

    def ask(self, **body):
        """Rolls for a question. This and the next three are the same in a campaign, for tests of both games."""
        return self.play("ask-the-devil", **body)

    def change(self):
        return self.edit(name=f"Kass {self.state['version']}")

    def open_choice(self):
        return self.roll("face-danger", "mixed")

    def put_at_stake(self, text):
        return self.roll("sign-a-contract", "mixed", task=text)

    def odds(self, contact=None):
        return {item["move"]: item for item in to_json(list_odds(self._game.state, contact))["items"]}

    @property
    def ratings(self):
        character = self.position["character"]
        return {attribute: character[attribute] for attribute in FULL}

    @property
    def pending(self):
        pending = self.position["pending"]
        return pending and (pending["kind"], pending["move"])

    @property
    def options(self):
        return {option["id"] for option in self.position["pending"]["options"]}

    @property
    def open_rolls(self):
        return set(self.next_ids) & {*ACTIONS, *CRISES}

    @property
    def pools(self):
        return {move: item["pool"] for move, item in self.odds().items()}
