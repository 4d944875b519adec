"""A campaign of 50 full sheets, which is the largest game that an answer or an event has to carry."""

from domain.core.limits import NAME, OF_EACH, SENTENCE
from tests.support.games import Game


def full_campaign(server):
    game = Game.create(server.client, "campaign")
    for number in range(1, OF_EACH + 1):
        game.do("/characters", name=f"Soldier {number}")
        lines = [f"{number} {line} ".ljust(NAME, "x") for line in range(20)]
        notes = f"{number} ".ljust(SENTENCE, "x")
        game.do(f"/characters/{number}", "PATCH", notes=notes, abilities=lines, items=lines, traumas=lines)
    return game
