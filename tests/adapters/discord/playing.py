"""Steps of play that several tests take."""

import random
import re
from contextlib import closing, contextmanager

from api.storage.driver import sqlite3
from tests.adapters.discord.chat import controls, is_private
from tests.support.games import Game


def play_to_the_end(chat, seed):
    chance, reply = random.Random(seed), chat.slash("start", prologue="guided")
    for turn in range(300):
        labels = list(controls(reply))
        if not labels:
            return reply
        endings = [label for label in labels if "End the story" in label]
        others = [label for label in labels if label not in endings]
        reply = chat.click(reply, chance.choice(endings if endings and turn > 30 else others or endings))
        reply = chat.submit(reply) if reply["type"] == 9 else reply
        assert not is_private(reply), reply
        assert reply["data"]["embeds"]
    raise AssertionError("The game never ended")


def blades(chat, subcommand, **options):
    return chat.slash(subcommand, "blades", **options)


def campaign_of(chat):
    content = blades(chat, "token")["data"]["content"]
    return Game(chat.client, "campaign", *re.findall(r"`(?:/campaigns/)?(\S+)`", content))


def take(chat, reply, label, **values):
    return chat.submit(chat.click(reply, label), **values)


def declare(player):
    return take(player, blades(player, "act"), "Declare", action="skirmish", goal="Hold the gate")


def roll(chat, **options):
    return chat.send(
        2, {"name": "roll", "options": [{"name": name, "type": 3, "value": each} for name, each in options.items()]}
    )


@contextmanager
def slow_database(server):
    with closing(sqlite3.connect(server.folder / "games.db", isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        yield


def play_whatever_is_offered(master, player, turns):
    """Returns the labels of the actions that were accepted."""
    chance = random.Random(0)
    played = set()
    for _ in range(turns):
        person = chance.choice([master, master, player])
        choices = blades(person, "act")
        label = chance.choice([each for each in controls(choices) if not each.startswith("more")])
        if not is_private(take(person, choices, label)):
            played.add(label)
    return played
