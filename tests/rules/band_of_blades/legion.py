"""A campaign's state, and moves played on it as plain functions."""

from dataclasses import replace

from domain.band_of_blades.moves.base import Now
from domain.band_of_blades.rules import BAND_OF_BLADES
from domain.band_of_blades.soldier import recruit
from domain.band_of_blades.state import CampaignIds, CampaignState
from domain.core.access import Caller
from domain.core.dice import Dice
from domain.core.turns import Turn
from schemas.bodies import read

MASTER = Caller("master", "owner")
PLAYER = Caller("player", "player", characters=(1,))


class Legion:
    """Everyone has Skirmish 1. Each move that is played must leave a state that an import would accept."""

    def __init__(self, active=3, fallen=0):
        """The fallen come first on the roster."""
        soldiers = [replace(recruit(n, f"Soldier {n}"), actions={"skirmish": 1}) for n in range(1, fallen + active + 1)]
        roster = [replace(each, status="dead") for each in soldiers[:fallen]] + soldiers[fallen:]
        self.state = CampaignState(characters=tuple(roster)).noting(last_ids=CampaignIds(len(roster), 0, 0, 0))

    def play(self, slug, target=None, /, *, by=MASTER, faces=None, **body):
        """Plays a move, and returns its report. `target` is what its path would name."""
        turn = Turn(1, Dice("seed", entered=faces and {6: faces}), by)
        result = read(BAND_OF_BLADES.moves[slug], body, target).play(self.state, turn)
        assert list(BAND_OF_BLADES.faults(result.state)) == []
        self.state = result.state
        return result.report

    def roll(self, face, move="action-roll", **body):
        return self.play(move, faces=[face], **{"character": 1, "action": "skirmish", **body})

    def preview(self, **body):
        move = read(BAND_OF_BLADES.moves["action-roll"], {"character": 1, "action": "skirmish", **body})
        return move.preview(self.state, MASTER)

    def edit(self, character=1, **fields):
        return self.play("edit-character", character, **fields)

    def set_rules(self, **rules):
        self.state = replace(self.state, house_rules=replace(self.state.house_rules, **rules))

    def sheet(self, character=1):
        return next(each for each in self.state.characters if each.id == character)

    def offer(self, action, by=MASTER):
        """Returns the action as `next` lists it, or None."""
        offers = BAND_OF_BLADES.moves[action.partition(":")[0]].offers(Now(self.state, by))
        return next((each for each in offers if each.id == action), None)

    def choices(self, action, name, by=MASTER):
        """Returns each value of one input, with its warning."""
        (field,) = [each for each in self.offer(action, by).inputs if each.name == name]
        return {option.value: option.warning for option in field.options}


def export_with_a_full_roster(game):
    """Returns a new campaign's export, with 150 of the fallen and then 50 who are active."""
    game.do("/characters", name="Soldier", actions={"skirmish": 1})
    export = game.read("/export")
    (sheet,) = export["campaign"]["characters"]
    export["campaign"]["characters"] = [
        sheet | {"id": n, "name": f"Soldier {n}", "status": "dead" if n <= 150 else "active"} for n in range(1, 201)
    ]
    export["engine"]["last_ids"]["character"] = 200
    return export
