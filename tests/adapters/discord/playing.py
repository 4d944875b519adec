"""Takes the steps of play that several tests need."""

import random
import re
from contextlib import closing, contextmanager

from api.storage.driver import sqlite3
from tests.adapters.discord.chat import COMMAND, build_options, find_controls, is_private
from tests.adapters.discord.limits import MODAL
from tests.support.games import Game


def play_to_the_end(chat, seed):
    """Plays Devil's Dice by clicking at random, and returns the last reply."""
    chance = random.Random(seed)
    reply = chat.slash("start", prologue="guided")
    for turn in range(300):
        labels = list(find_controls(reply))
        if not labels:
            return reply
        endings = [label for label in labels if "End the story" in label]
        others = [label for label in labels if label not in endings]
        if endings and (turn > 30 or not others):
            reply = chat.click(reply, chance.choice(endings))
        else:
            reply = chat.click(reply, chance.choice(others))
        if reply["type"] == MODAL:
            reply = chat.submit(reply)
        assert not is_private(reply), reply
        assert reply["data"]["embeds"]
    raise AssertionError("The game never ended")


def open_session(chat, **options):
    """Opens the user's session over HTTP, with a new token."""
    reply = chat.slash("token", **options)
    assert is_private(reply)
    return Game(chat.client, "session", *re.findall(r"`(?:/sessions/)?(\S+)`", reply["data"]["content"]))


def blades(chat, subcommand, **options):
    return chat.slash(subcommand, "blades", **options)


def open_campaign(chat):
    """Opens the channel's campaign over HTTP, with a new token for the user's seat."""
    content = blades(chat, "token")["data"]["content"]
    return Game(chat.client, "campaign", *re.findall(r"`(?:/campaigns/)?(\S+)`", content))


def click_and_submit(chat, reply, label, **values):
    """Clicks a control, and submits the modal that it opens."""
    return chat.submit(chat.click(reply, label), **values)


def declare(player):
    return click_and_submit(player, blades(player, "act"), "Declare", action="skirmish", goal="Hold the gate")


def roll(chat, **options):
    return chat.send(COMMAND, {"name": "roll", "options": build_options(options)})


@contextmanager
def slow_database(server):
    """Holds the database's write lock, so that any command must be deferred."""
    with closing(sqlite3.connect(server.folder / "games.db", isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        yield


def choose_an_action(person, chance):
    """Returns a page of a person's actions and the label of one, turning the page whenever that is what is drawn."""
    choices = blades(person, "act")
    while True:
        label = chance.choice([label for label in find_controls(choices) if not label.startswith("more")])
        if label != "More…":
            return choices, label
        choices = person.click(choices, label)


def play_whatever_is_offered(master, player, turns):
    """Returns the labels of the actions that were accepted."""
    chance = random.Random(0)
    played = set()
    for _ in range(turns):
        person = chance.choice([master, master, player])
        choices, label = choose_an_action(person, chance)
        if not is_private(click_and_submit(person, choices, label)):
            played.add(label)
    return played
