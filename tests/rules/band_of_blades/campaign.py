"""A campaign played with entered dice, and the reads that only Band of Blades has."""

from domain.band_of_blades.moves.attempt_roll import RollChoices
from domain.band_of_blades.play_aid import PLAY_AID
from domain.band_of_blades.quick_rolls import QuickAction, QuickFortune, QuickResistance
from domain.band_of_blades.rolls.resisting import compute_resistance_odds
from domain.core.chance.dice import Dice
from domain.core.play.turns import TurnContext
from schemas.requests.bodies import read
from tests.rules.games import Game
from tests.rules.memory import to_json
from tests.rules.throws import list_throws

AID = to_json(PLAY_AID)
_QUICK_ROLLS = {"action": QuickAction, "resistance": QuickResistance, "fortune": QuickFortune}
_SKIRMISH = {"character": 1, "action": "skirmish"}


def roll_without_a_campaign(kind, *faces, **body):
    """Returns what a chat is told of a roll that applies to nobody."""
    dice = Dice("seed", entered={6: faces})
    text = read(_QUICK_ROLLS[kind], body).roll_and_describe(dice)
    dice.settle()
    return text


def assessed(entry):
    return tuple(entry["assessment"][name] for name in ("position", "effect", "ticks", "harm"))


class Campaign(Game):
    """A roll is character 1's Skirmish, unless it says otherwise."""

    @classmethod
    def muster(cls, **campaign):
        """Vey (1) has Skirmish 2 and threat 2. Osk (2) and Ilse (3) have Skirmish 1. Clock 1 has 8 segments."""
        squad = cls.start("campaign", **campaign)
        squad.play("add-character", name="Vey", actions={"skirmish": 2}, threat=2)
        squad.play("add-character", name="Osk", actions={"skirmish": 1})
        squad.play("add-character", name="Ilse", actions={"skirmish": 1})
        squad.play("add-clock", name="The gate", segments=8)
        return squad

    @classmethod
    def enlist(cls, active=3, fallen=0):
        """Everyone has Skirmish 1, the fallen come first on the roster, and there is no clock."""
        first = cls.start("campaign")
        first.play("add-character", name="Soldier", actions={"skirmish": 1})
        export = first.export()
        (sheet,) = export["campaign"]["characters"]
        export["campaign"]["characters"] = [
            sheet | {"id": number, "name": f"Soldier {number}", "status": "dead" if number <= fallen else "active"}
            for number in range(1, fallen + active + 1)
        ]
        export["engine"]["last_ids"]["character"] = fallen + active
        return first.import_copy(export)

    def player(self, *characters):
        return self.invite("player", characters=characters)

    def move(self, move, *faces, **body):
        """Plays a move with these faces, or with the game's own dice if there are none."""
        if faces:
            body["dice"] = {"d6": list(faces)}
        return self.play(move, **body)

    def roll(self, *faces, move="action-roll", **body):
        return self.move(move, *faces, **_SKIRMISH | body)

    def no_roll(self, code, move="action-roll", **body):
        return self.refuses(code, move, **_SKIRMISH | body)

    def declare(self, character=1, **body):
        """Returns the id of a new attempt."""
        return self.play("declare", **_SKIRMISH | {"character": character, "goal": "Hold the gate"} | body)[
            "created_id"
        ]

    def judged(self, character=1, **terms):
        """Declares an attempt, judges it, and returns its id."""
        attempt = self.declare(character)
        self.play("judge", attempt=attempt, **terms)
        return attempt

    def edit(self, character=1, **fields):
        return self.play("edit-character", character, **fields)

    def set_rules(self, **rules):
        return self.play("settings", house_rules=rules)

    def take(self, character=1, **weights):
        opened = self.play("inflict", character=character, **weights)["created_id"]
        return self.play("suffer", consequence=opened, option="take")

    def ask(self, **body):
        """Rolls for a question. This and the next three are the same in a session, for tests of both games."""
        return self.play("fortune-roll", pool=3, **body)

    def change(self):
        return self.play("pass-time")

    def open_choice(self):
        return self.play("inflict", character=1, harm=1)

    def put_at_stake(self, text):
        return self.play("add-clock", name=text[:200])

    def preview(self, move="action-roll", **body):
        return to_json(self._read(move, _SKIRMISH | body).preview(self._game.state, self.caller))

    def preview_attempt(self, attempt, /, **choices):
        return to_json(read(RollChoices, choices).preview(self._game.state, self.caller, attempt))

    def odds_of_resisting(self, consequence=1, *, specialist=False):
        return to_json(compute_resistance_odds(self._game.state, consequence, grit=specialist))

    def try_every_throw(self, move, **body):
        """Yields for each throw the roll, the campaign after it, and the campaign once any harm on offer is taken."""
        state = self._game.state
        rolling = self._read(move, body)
        taking = self._read("suffer", {"consequence": 1, "option": "harm"})
        counting = TurnContext(1, Dice("seed"), self.caller)
        rolling.play(state, counting)
        for faces in list_throws(counting.dice.draws):
            turn = TurnContext(1, Dice("seed", entered={6: faces}), self.caller)
            result = rolling.play(state, turn)
            after = to_json(result.state)
            harmed = after
            if any("harm" in consequence["options"] for consequence in after["consequences"]):
                harmed = to_json(taking.play(result.state, turn).state)
            yield to_json(result.report.roll), after, harmed

    def sheet(self, character=1):
        return next(soldier for soldier in self.position["characters"] if soldier["id"] == character)

    def harm(self, character=1):
        return sorted(harm["level"] for harm in self.sheet(character)["harm"])

    def tracks(self, *names):
        position = self.position
        return tuple((position["tracks"] | position)[name] for name in names)

    @property
    def consequence(self):
        (only,) = self.position["consequences"]
        return only

    @property
    def filled(self):
        return self.position["clocks"][0]["filled"]
