"""A campaign with three soldiers, played over HTTP."""

from tests.support.games import Game


class Squad(Game):
    """Vey (1) has Skirmish 2 and threat 2. Osk (2) and Ilse (3) have Skirmish 1. Clock 1 has 8 segments."""

    @classmethod
    def muster(cls, client, **campaign):
        squad = cls.create(client, "campaign", **campaign)
        squad.do("/characters", name="Vey", actions={"skirmish": 2}, threat=2)
        squad.do("/characters", name="Osk", actions={"skirmish": 1})
        squad.do("/characters", name="Ilse", actions={"skirmish": 1})
        squad.do("/clocks", name="The gate", segments=8)
        return squad

    def move(self, slug, *faces, **body):
        return self.do(f"/moves/{slug}", **body, **({"dice": {"d6": faces}} if faces else {}))

    def roll(self, *faces, move="action-roll", **body):
        return self.move(move, *faces, **{"character": 1, "action": "skirmish", **body})

    def no_roll(self, status, code, move="action-roll", **body):
        return self.refused(status, code, f"/moves/{move}", **{"character": 1, "action": "skirmish", **body})

    def edit(self, character=1, **fields):
        return self.do(f"/characters/{character}", "PATCH", **fields)

    def take(self, character=1, **weights):
        opened = self.move("inflict", character=character, **weights)["created_id"]
        return self.move("suffer", consequence=opened, option="take")

    def sheet(self, character=1):
        return next(each for each in self.state["characters"] if each["id"] == character)

    def harm(self, character=1):
        return sorted(harm["level"] for harm in self.sheet(character)["harm"])

    @property
    def consequence(self):
        (only,) = self.state["consequences"]
        return only

    @property
    def filled(self):
        return self.state["clocks"][0]["filled"]


def assert_imports(squad):
    """Checks that the campaign's export imports, and returns the copy."""
    return Squad.created(squad.client, "campaign", squad.client.post("/campaigns/import", json=squad.read("/export")))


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
