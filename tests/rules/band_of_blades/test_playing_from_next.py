"""A table that knows no rules, and plays only what `next` lists."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.rules.band_of_blades.squad import Squad
from tests.support.forms import bodies
from tests.support.games import HEADER, Game

BAD_COMBINATIONS = {
    "same-character",
    "incapacitated",
    "nothing-to-trade",
    "not-a-member",
    "no-xp",
    "no-specialist",
    "no-uses",
    "no-help",
    "nothing-to-tick",
    "rating-full",
}
FIELDS_THAT_CLASH = (
    "#/push",
    "#/clock",
    "#/bargain",
    "#/fortune",
    "#/trade",
    "#/setup",
    "#/bonus_dice",
    "#/against",
    "#/potency",
    "#/ignore_harm",
)


def rules_state(campaign):
    return {name: value for name, value in campaign.items() if name not in (*HEADER, "next")}


class Table(RuleBasedStateMachine):
    def __init__(self, api):
        super().__init__()
        self.master = Squad.muster(api, seed="the long retreat")
        self.master.edit(2, armor=2, stress=4, trauma=1)
        self.master.edit(3, playbook="medic", specialist={"action": "doctor"}, xp={"free": 7})
        self.master.do("/tracks", "PATCH", stores={"food": 1}, supply=6)
        self.seats = [
            self.master,
            self.master.invite("player", characters=[1]),
            self.master.invite("player", characters=[2, 3]),
        ]

    @initialize(terms=st.sampled_from(["players", "owner"]), gap=st.booleans(), stacks=st.booleans())
    def agree_on_the_rules(self, terms, gap, stacks):
        self.master.do("", "PATCH", house_rules={"terms": terms, "gap_moves_position": gap, "armor_stacks": stacks})

    @rule(data=st.data(), seats=st.lists(st.integers(0, 2), min_size=3, max_size=6), whole_form=st.booleans())
    def talk_it_over(self, data, seats, whole_form):
        for seat in seats:
            self.play(
                data, seat, False, whole_form, among=("declare", "judge", "offer-bargain", "join", "roll:", "suffer:")
            )

    @rule(data=st.data(), seat=st.integers(0, 2), undo=st.booleans(), whole_form=st.booleans())
    def play_anything(self, data, seat, undo, whole_form):
        self.play(data, seat, undo, whole_form)

    def play(self, data, seat, undo, whole_form, among=""):
        game = self.seats[seat]
        before = game.state
        action = data.draw(
            st.sampled_from([each for each in before["next"] if each["id"].startswith(among)] or before["next"])
        )
        body = data.draw(bodies(action, optional=whole_form))
        previews = {
            "action-roll": "/preview",
            f"roll:{body.get('attempt')}": f"/attempts/{body.get('attempt')}/preview",
        }
        preview = game.send("POST", previews[action["id"]], body) if action["id"] in previews else None
        response = game.send("POST", action["path"].removeprefix(game.path), body)
        assert preview is None or preview.status_code == response.status_code
        if not response.is_success:
            refusal = response.json()
            clash = refusal["errors"] and refusal["errors"][0]["pointer"].startswith(FIELDS_THAT_CLASH)
            clash = clash and (whole_form or body.get("price") == "troublesome-clock")
            assert clash or refusal["code"] in BAD_COMBINATIONS, refusal
            assert game.state == before
            return
        entry = response.json()["entry"]
        assert len(entry["summary"]) <= 1000
        if preview:
            self.agree(preview.json(), entry)
        if undo:
            after = game.state
            game.do("/undo")
            game.do("/redo")
            assert rules_state(game.state) == rules_state(after)
            game.do("/undo")
            assert rules_state(game.state) == rules_state(before)

    def agree(self, preview, entry):
        roll, assessment = (entry["rolls"] or [entry["roll"]])[0], entry["assessment"]
        assert (preview["pool"], preview["sources"]) == (roll["pool"], roll["sources"])
        assert preview["assessment"]["position"] == assessment["position"]
        if entry["roll"]["outcome"] == "mixed":
            assert preview["assessment"] == assessment

    @rule(data=st.data())
    def remove_something_and_undo(self, data):
        before = self.master.state
        paths = [f"/{nouns}/{each['id']}" for nouns in ("characters", "clocks", "setups") for each in before[nouns]]
        self.master.do(data.draw(st.sampled_from(paths)), "DELETE")
        self.an_export_imports_to_the_same_campaign()
        self.stays_in_bounds()
        self.master.do("/undo")
        assert rules_state(self.master.state) == rules_state(before)

    @invariant()
    def stays_in_bounds(self):
        campaign = self.master.state
        assert all(0 <= value <= (10 if track == "morale" else 20) for track, value in campaign["tracks"].items())
        assert all(0 <= each["filled"] <= each["segments"] for each in campaign["clocks"] + campaign["time_clocks"])
        active = {each["id"] for each in campaign["characters"] if each["status"] == "active"}
        assert {each["character"] for each in campaign["consequences"]} <= active
        for each in campaign["characters"]:
            levels = [harm["level"] for harm in each["harm"]]
            assert all(levels.count(level) <= {1: 2, 2: 2, 3: 1}[level] for level in levels)
            assert 0 <= each["stress"] < each["stress_boxes"]
            assert 0 <= each["corruption"] <= 6
            assert each["id"] not in active or (each["trauma"] < each["trauma_boxes"] and each["blight"] < 4)

    def teardown(self):
        self.an_export_imports_to_the_same_campaign()

    @rule()
    def an_export_imports_to_the_same_campaign(self):
        client = self.master.client
        copy = Game.created(client, "campaign", client.post("/campaigns/import", json=self.master.read("/export")))
        assert rules_state(copy.state) == rules_state(self.master.state)


def test_every_listed_action_works_and_can_be_undone(api):
    run_state_machine_as_test(lambda: Table(api), settings=settings(max_examples=12, stateful_step_count=30))
