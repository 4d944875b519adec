"""A seeded random walk through both games, which checks what becomes of every word that is typed.

For a longer run: WALK_SEEDS=1-20 WALK_STEPS=500 .venv/bin/pytest tests/browser/walk
"""

import contextlib
import os
from collections import Counter

import pytest
from playwright.sync_api import Error

from tests.browser.walk.relay import Relay
from tests.browser.walk.seats import Seat
from tests.browser.walk.walk import Walk
from tests.support.games import Game

STEPS = int(os.environ.get("WALK_STEPS", "120"))
MOST_EXTRA_STEPS = 1000
MUST_DO = [
    *("type", "narrate", "select", "tick", "mark secret", "file or address", "submit", "note", "move", "edit"),
    *("escape", "back", "reload", "second tab", "change places", "open a draft", "discard"),
    *("undo", "redo", "put it back", "play it again", "cancel", "send again"),
    *("lose requests", "lose answers", "reconnect"),
]
MUST_SEE = [
    *(f"a marker in a form ({zone})" for zone in ("composer", "menu", "dialog")),
    *(f"a marker in the {place}" for place in ("story", "list of drafts", "waiting list")),
    *(f"a marker in the {role}'s {way}" for role in ("player", "spectator") for way in ("page", "answers", "GET")),
    *(f"a stored secret kept from the {role}" for role in ("player", "spectator")),
    *(f"the {role}'s command landed" for role in ("owner", "player")),
    *(f"an entry of kind {kind}" for kind in ("undo", "redo")),
    "a command that never arrived",
    "a command that lost its answer",
    "a step with the stream cut",
    "a body compared with its form",
]


def seeds():
    first, _, last = os.environ.get("WALK_SEEDS", "1").partition("-")
    return range(int(first), int(last or first) + 1)


def set_the_table(api, noun, seed):
    """Returns a game as each role holds it. It has a public card and a secret one, and a campaign has two soldiers."""
    owner = Game.create(api, noun, seed=f"walk {seed}")
    owner.do("/dossier", kind="person", name="Mr. Pell")
    owner.do("/dossier", kind="faction", name="The Choir", secret=True)
    soldiers = {}
    if noun == "campaign":
        for name in ("Vey", "Osk"):
            owner.do("/characters", name=name, actions={"skirmish": 2}, stress=1)
        owner.do("/clocks", name="The gate")
        soldiers["characters"] = [1]
    return {
        "owner": owner,
        "player": owner.invite("player", label="Ada", **soldiers),
        "spectator": owner.invite("spectator", label="Sam"),
    }


@contextlib.contextmanager
def walking(browser, server, noun, seed, tally):
    with contextlib.ExitStack() as stack:
        seats = []
        for role, game in set_the_table(server.client, noun, seed).items():
            seat = Seat(role, game, stack.enter_context(Relay(server.port)), browser)
            stack.callback(seat.context.close)
            seats.append(seat)
        walk = Walk(f"{noun} {seed}", seats, tally)
        walk.secrecy.secret_cards.add("2")
        try:
            walk.check()
            yield walk
        except (AssertionError, Error) as fault:
            steps = "\n".join(walk.history)
            pytest.fail(f"{steps}\n\nThe walk through a {noun} failed with WALK_SEEDS={seed}:\n{fault}", pytrace=False)


@pytest.mark.parametrize("seed", seeds())
def test_typed_words_stay_in_one_place_keep_their_secrecy_and_are_sent_as_shown(browser, server, seed):
    tally = Counter()
    with walking(browser, server, "session", seed, tally) as walk:
        for _ in range(STEPS):
            walk.take_step()
    with walking(browser, server, "campaign", seed, tally) as walk:
        for _ in range(STEPS):
            walk.take_step()
        # Timing can turn a seeded walk aside, so it goes on until it has done all that it must.
        for _ in range(MOST_EXTRA_STEPS):
            if not undone(tally):
                break
            walk.take_step()
        assert undone(tally) == []


def undone(tally):
    return [each for each in (*MUST_DO, *MUST_SEE) if not tally[each]]
