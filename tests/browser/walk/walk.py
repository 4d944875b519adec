"""One seeded walk: it takes a step, waits for the pages to come to rest, and checks the invariants."""

import json
import random
import time

from playwright.sync_api import TimeoutError as BrowserTimeoutError

from tests.browser.walk.bodies import Bodies
from tests.browser.walk.choosing import choose_step
from tests.browser.walk.overwrites import Overwrites
from tests.browser.walk.places import Places
from tests.browser.walk.screen import markers_in, read_screen
from tests.browser.walk.seats import Missed
from tests.browser.walk.secrecy import Secrecy

PATIENCE_SECONDS = 15


class Walk:
    """`seats` are the owner, the player and the spectator. `tally` counts what was done and seen."""

    def __init__(self, seed, seats, tally):
        self.random = random.Random(seed)
        self.seats = seats
        self.tally = tally
        self.tab = seats[0].tabs[0]
        self.history = []
        self.visited = set()
        self.places = Places(tally)
        self.secrecy = Secrecy(self.places, tally)
        self.bodies = {seat: Bodies(self.places, tally) for seat in seats}
        self.overwrites = Overwrites()
        self.landed = set()
        self.has_game_changed = True

    @property
    def tabs(self):
        return [tab for seat in self.seats for tab in seat.tabs]

    def take_step(self):
        step = choose_step(self)
        self.history.append(f"{len(self.history) + 1}. {self.tab}: {step.kind} {step.words}")
        try:
            step.take()
            self.tally[step.kind] += 1
        except Missed:
            self.history.append("      but it had gone")
        except BrowserTimeoutError:
            # On a busy machine, something may open over the control after the page had seemed to be at rest.
            before = self.tab.screen
            now = read_screen(self.tab.page)
            if (now.dialog, now.is_audience_unfolded) == (before.dialog, before.is_audience_unfolded):
                raise
            self.history.append("      but something had covered it")
        outage = self.tab.seat.relay.outage
        self.tally["a step with the stream cut"] += bool(outage and outage.is_cut)
        self.check()

    def check(self):
        self.check_places()
        for tab in self.tabs:
            self.secrecy.note_screen(tab.screen)
            fail_on(self.secrecy.find_lost_marks(tab.screen))
        for seat in self.seats:
            fail_on(self.secrecy.find_faults(seat, self.has_game_changed))
            fail_on([f"The {seat.role}'s page logged: {error}" for error in seat.errors])
            if not any(tab.screen.is_busy or tab.screen.has_unanswered for tab in seat.tabs):
                self.bodies[seat].presses.clear()
        self.has_game_changed = False

    def check_places(self):
        """Words take a moment to move, so the first invariant has to hold once nothing more is happening."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            self.await_rest()
            faults = self.places.find_faults(self.tabs)
            if not faults or time.monotonic() > deadline:
                break
        fail_on(faults)
        self.places.end_copying()

    def await_rest(self):
        """Returns once every tab has been seen at rest, and no command has landed since."""
        while True:
            for tab in sorted(self.tabs, key=lambda tab: tab is not self.tab):
                tab.await_rest()
            landed = len(self.landed)
            for seat in self.seats:
                for attempt in seat.relay.take_attempts():
                    self.note_attempt(seat, attempt)
                if not seat.relay.outage:
                    self.places.end_doubt(seat)
            if len(self.landed) == landed:
                return

    def note_attempt(self, seat, attempt):
        is_new = attempt.key not in self.bodies[seat].first_tries
        if is_new:
            self.history.append(f"      the {seat.role} sends {attempt}: {attempt.status or 'lost'}")
        fail_on(self.bodies[seat].find_faults(attempt))
        if attempt.status is None:
            self.tally["a command that never arrived"] += 1
            return
        assert attempt.status < 500, attempt.answer
        if attempt.status >= 400:
            self.tally["a command that was refused"] += 1
        elif attempt.answer["entry"]["seq"] not in self.landed:
            self.note_landing(seat, attempt, is_new)

    def note_landing(self, seat, attempt, is_new):
        seq = attempt.answer["entry"]["seq"]
        self.landed.add(seq)
        self.has_game_changed = True
        if not is_new:
            self.history.append(f"      {attempt} lands")
        stored = self.seats[0].game.read(f"/log/{seq}")
        fresh = self.places.unsent(markers_in(attempt.body))
        fail_on(self.overwrites.find_faults(attempt, fresh))
        missing = fresh - markers_in(stored)
        assert not missing, f"{missing} was sent, and is not in {json.dumps(stored)}"
        self.tally[f"the {seat.role}'s command landed"] += 1
        self.tally[f"an entry of kind {stored['kind']}"] += 1
        self.tally["a command that lost its answer"] += not attempt.is_answered
        self.secrecy.note_landing(attempt)
        self.places.note_landing(attempt)
        self.places.quote(markers_in([action_values(action) for action in attempt.answer[seat.game.noun]["next"]]))


def action_values(action):
    """Returns the values that an action's form opens on."""
    return [action["body"], [each["default"] for each in action["inputs"]]]


def fail_on(faults):
    assert not faults, "\n".join(faults)
