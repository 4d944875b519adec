"""Whole games, played by a client that knows only `next`."""

import json

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.rules.devils_dice.session import ACTIONS, CRISES, STATS, Session, needs
from tests.rules.games import attempt
from tests.support.forms import bodies, plainest_body
from tests.support.games import HEADER

TWO = {"method": "pick-two", "likely": "Rain", "otherwise": "Fire"}
OPTIONS = [
    *(f"lose-{stat}" for stat in STATS),
    *("gain-resonance", "new-danger", "short-stay", "ambushed", "lose-initiative", "no-cost"),
    *("accept", "sign-contract", "raise-soul-and-vices", "raise-health-and-gear"),
]
PLAYS = {
    **{move: needs(move) for move in (*ACTIONS, *CRISES, "devils-bargain")},
    **{f"choice:{option}": {"option": option} for option in OPTIONS},
    "pay-the-price:table": {},
    "pay-the-price:obvious": {"method": "obvious", "outcome": "Rain"},
    "pay-the-price:pick-two": TWO,
    "ask-the-devil:yes-no": {},
    "ask-the-devil:pick-two": TWO,
    "ask-the-devil:spark": {"method": "spark"},
    "ask-the-devil:conclusion": {"method": "conclusion", "answer": "Rain"},
    "prologue": {},
    "opening": {},
    "end-fight": {},
    "ending": {"reason": "Love"},
}
EDITS = st.fixed_dictionaries(
    {},
    optional={
        **{stat: st.integers(0, 3) for stat in STATS},
        "resonance": st.integers(0, 6),
        "contacts": st.dictionaries(
            st.sampled_from(["medic", "supplier", "haunt", "handler"]), st.fixed_dictionaries({"lost": st.booleans()})
        ),
    },
)


def position(state):
    """Returns a session, less what differs between two copies of one game."""
    kept = {field: value for field, value in state.items() if field not in HEADER}
    return json.loads(json.dumps(kept).replace(state["id"], "ID"))


def moving_on(state):
    return [action for action in state["next"] if not action["id"].startswith("ask-the-devil")]


def send(game, action, body):
    entry = game.play(action["id"].partition(":")[0], **body)
    assert 0 < len(entry["summary"]) <= 1000
    return game.state


class Player(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 999), prologue=st.sampled_from(["rolled", "rolled", "rolled", "guided"]))
    def sit_down(self, seed, prologue):
        self.game = Session.create(seed=str(seed), prologue=prologue)
        self.state = self.game.state

    @rule(data=st.data(), turns=st.integers(1, 5))
    def play_on(self, data, turns):
        for _ in range(turns):
            actions = moving_on(self.state)
            if actions:
                action = data.draw(st.sampled_from(actions))
                self.state = send(self.game, action, data.draw(bodies(action)))
                self.next_keeps_its_limits_and_offers_a_way_on()

    @rule(data=st.data())
    def every_listed_action_succeeds_and_undo_takes_it_back(self, data):
        for action in self.state["next"]:
            send(self.game, action, data.draw(bodies(action)))
            self.undo_restores_the_game()

    @rule()
    def every_unlisted_play_is_refused_and_changes_nothing(self):
        listed = {action["id"] for action in self.state["next"]}
        for name, body in PLAYS.items():
            if name not in listed:
                _, problem = attempt(self.game.play, name.partition(":")[0], **body)
                assert problem["is_a_conflict"]
        assert self.game.state == self.state

    @precondition(lambda self: self.state["phase"] not in ("prologue", "ended"))
    @rule(fields=EDITS, keep=st.booleans())
    def edit_the_sheet(self, fields, keep):
        self.game.edit(**{"name": f"Kass {self.game.state['version']}"} | fields)
        if keep:
            self.state = self.game.state
        else:
            self.undo_restores_the_game()

    @precondition(lambda self: self.state["pending"] and self.state["pending"]["move"] not in CRISES)
    @rule()
    def waive_and_think_again(self):
        self.game.play("waive")
        self.undo_restores_the_game()

    @rule()
    def an_export_imports_to_the_same_game(self):
        twin = self.game.import_copy()
        assert position(twin.state) == position(self.state)
        assert twin.export()["engine"] == self.game.export()["engine"]

    @invariant()
    def next_keeps_its_limits_and_offers_a_way_on(self):
        actions = self.state["next"]
        assert len({action["id"] for action in actions}) == len(actions) <= 25
        assert all(len(action["id"]) <= 40 and 0 < len(action["label"]) <= 80 for action in actions)
        assert bool(moving_on(self.state)) == (self.state["phase"] != "ended")
        character = self.state["character"]
        if character:
            assert all(0 <= character[stat] <= 3 for stat in STATS)
            assert 0 <= character["resonance"] <= 6

    def undo_restores_the_game(self):
        before = self.state
        self.game.play("undo")
        self.state = self.game.state
        assert position(self.state) == position(before)


def test_next_is_the_whole_truth_at_every_point_of_a_game():
    run_state_machine_as_test(Player, settings=settings(max_examples=10, stateful_step_count=16))


@pytest.mark.parametrize("seed", range(4))
def test_a_client_that_only_presses_buttons_reaches_the_end(seed):
    game = Session.create(seed=str(seed), prologue="guided")
    state = game.state
    for turn in range(300):
        actions = moving_on(state)
        if not actions:
            break
        action = actions[(turn + seed) % len(actions)]
        if turn > 50 and actions[-1]["id"] == "ending":
            action = actions[-1]
        state = send(game, action, plainest_body(action))
    assert state["phase"] == "ended"
    assert state["ending"]["outcome"]
