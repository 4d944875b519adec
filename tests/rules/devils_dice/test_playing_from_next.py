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

from tests.rules.devils_dice.table import ACTIONS, CRISES, STATS, Session, needs
from tests.support.forms import bodies, plainest_body
from tests.support.games import HEADER, bearer, problem

TWO = {"method": "pick-two", "likely": "Rain", "otherwise": "Fire"}
OPTIONS = [
    *(f"lose-{stat}" for stat in STATS),
    *("gain-resonance", "new-danger", "short-stay", "ambushed", "lose-initiative", "no-cost"),
    *("accept", "sign-contract", "raise-soul-and-vices", "raise-health-and-gear"),
]
PLAYS = {
    **{move: (f"/moves/{move}", needs(move)) for move in (*ACTIONS, *CRISES, "devils-bargain")},
    **{f"choice:{option}": ("/choice", {"option": option}) for option in OPTIONS},
    "pay-the-price:table": ("/moves/pay-the-price", {}),
    "pay-the-price:obvious": ("/moves/pay-the-price", {"method": "obvious", "outcome": "Rain"}),
    "pay-the-price:pick-two": ("/moves/pay-the-price", TWO),
    "ask-the-devil:yes-no": ("/moves/ask-the-devil", {}),
    "ask-the-devil:pick-two": ("/moves/ask-the-devil", TWO),
    "ask-the-devil:spark": ("/moves/ask-the-devil", {"method": "spark"}),
    "ask-the-devil:conclusion": ("/moves/ask-the-devil", {"method": "conclusion", "answer": "Rain"}),
    "prologue": ("/prologue", {}),
    "opening": ("/opening", {}),
    "end-fight": ("/end-fight", {}),
    "ending": ("/ending", {"reason": "Love"}),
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
    """A session, less what differs between two copies of one game."""
    kept = {field: value for field, value in state.items() if field not in HEADER}
    return json.loads(json.dumps(kept).replace(state["id"], "ID"))


def moving_on(state):
    return [action for action in state["next"] if not action["id"].startswith("ask-the-devil")]


def send(game, action, body):
    response = game.client.request(action["method"], action["path"], json=body, headers=bearer(game.token))
    assert response.status_code == 200, (action["id"], body, response.text)
    answer = response.json()
    assert 0 < len(answer["entry"]["summary"]) <= 1000
    return answer["session"]


class Player(RuleBasedStateMachine):
    def __init__(self, api):
        super().__init__()
        self.api = api

    @initialize(seed=st.integers(0, 999), prologue=st.sampled_from(["rolled", "rolled", "rolled", "guided"]))
    def sit_down(self, seed, prologue):
        self.game = Session.create(self.api, seed=str(seed), prologue=prologue)
        self.state = self.game.state

    @rule(data=st.data(), turns=st.integers(1, 5))
    def play_on(self, data, turns):
        for _ in range(turns):
            if actions := moving_on(self.state):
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
        for name, (path, body) in PLAYS.items():
            if name not in listed:
                problem(self.game.send("POST", path, body), 409)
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
        self.game.do("/waive")
        self.undo_restores_the_game()

    @rule()
    def an_export_imports_to_the_same_game(self):
        export = self.game.read("/export")
        twin = Session.created(self.api, "session", self.api.post("/sessions/import", json=export))
        assert position(twin.state) == position(self.state)
        assert twin.read("/export")["engine"] == export["engine"]

    @invariant()
    def next_keeps_its_limits_and_offers_a_way_on(self):
        actions = self.state["next"]
        assert len({action["id"] for action in actions}) == len(actions) <= 25
        assert all(len(action["id"]) <= 40 and 0 < len(action["label"]) <= 80 for action in actions)
        assert bool(moving_on(self.state)) == (self.state["phase"] != "ended")
        if character := self.state["character"]:
            assert all(0 <= character[stat] <= 3 for stat in STATS)
            assert 0 <= character["resonance"] <= 6

    def undo_restores_the_game(self):
        response = self.game.send("POST", "/undo")
        assert response.status_code == 200, response.text
        before, self.state = self.state, response.json()["session"]
        assert position(self.state) == position(before)


def test_next_is_the_whole_truth_at_every_point_of_a_game(api):
    run_state_machine_as_test(lambda: Player(api), settings=settings(max_examples=10, stateful_step_count=16))


@pytest.mark.parametrize("seed", range(4))
def test_a_client_that_only_presses_buttons_reaches_the_end(api, seed):
    game = Session.create(api, seed=str(seed), prologue="guided")
    state = game.state
    for turn in range(300):
        if not (actions := moving_on(state)):
            break
        action = actions[-1] if turn > 50 and actions[-1]["id"] == "ending" else actions[(turn + seed) % len(actions)]
        state = send(game, action, plainest_body(action))
    assert state["phase"] == "ended"
    assert state["ending"]["outcome"]
