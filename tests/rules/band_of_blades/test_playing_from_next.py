"""A table that knows no rules, and plays only what `next` lists."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.rules.band_of_blades.campaign import Campaign
from tests.rules.games import attempt
from tests.support.forms import bodies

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
CONVERSATION = ("declare", "judge", "offer-bargain", "join", "roll:", "suffer:")


def try_preview(game, move, body):
    """Returns a roll's preview and its refusal, one of which is None. Other moves have neither."""
    if move == "action-roll":
        return attempt(game.preview, **body)
    if move == "roll":
        return attempt(game.preview_attempt, body["attempt"], **body)
    return None, None


class Table(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.master = Campaign.muster(seed="the long retreat")
        self.master.edit(2, armor=2, stress=4, trauma=1)
        self.master.edit(3, playbook="medic", specialist={"action": "doctor"}, xp={"free": 7})
        self.master.play("edit-tracks", stores={"food": 1}, supply=6)
        self.seats = [self.master, self.master.player(1), self.master.player(2, 3)]

    @initialize(terms=st.sampled_from(["players", "owner"]), gap=st.booleans(), stacks=st.booleans())
    def agree_on_the_rules(self, terms, gap, stacks):
        self.master.set_rules(terms=terms, gap_moves_position=gap, armor_stacks=stacks)

    @rule(data=st.data(), seats=st.lists(st.integers(0, 2), min_size=3, max_size=6), whole_form=st.booleans())
    def talk_it_over(self, data, seats, whole_form):
        for seat in seats:
            self.play(data, seat, False, whole_form, among=CONVERSATION)

    @rule(data=st.data(), seat=st.integers(0, 2), undo=st.booleans(), whole_form=st.booleans())
    def play_anything(self, data, seat, undo, whole_form):
        self.play(data, seat, undo, whole_form)

    def play(self, data, seat, undo, whole_form, among=""):
        game = self.seats[seat]
        before = game.position
        actions = {each["id"]: each for each in game.state["next"]}
        action_id = data.draw(st.sampled_from([each for each in actions if each.startswith(among)] or list(actions)))
        move = action_id.partition(":")[0]
        body = data.draw(bodies(actions[action_id], optional=whole_form))
        preview, foreseen = try_preview(game, move, body)
        entry, refusal = attempt(game.play, move, **body)
        if preview or foreseen:
            assert foreseen == refusal
        if refusal:
            is_a_clash = any(pointer.startswith(FIELDS_THAT_CLASH) for pointer in refusal["pointers"][:1])
            may_clash = whole_form or body.get("price") == "troublesome-clock"
            assert (is_a_clash and may_clash) or refusal["code"] in BAD_COMBINATIONS, refusal
            assert game.position == before
            return
        assert len(entry["summary"]) <= 1000
        if preview:
            self.agree(preview, entry)
        if undo:
            after = game.position
            game.play("undo")
            game.play("redo")
            assert game.position == after
            game.play("undo")
            assert game.position == before

    def agree(self, preview, entry):
        roll = (entry["rolls"] or [entry["roll"]])[0]
        assert (preview["pool"], preview["sources"]) == (roll["pool"], roll["sources"])
        assert preview["assessment"]["position"] == entry["assessment"]["position"]
        if entry["roll"]["outcome"] == "mixed":
            assert preview["assessment"] == entry["assessment"]

    @rule(data=st.data())
    def remove_something_and_undo(self, data):
        before = self.master.position
        things = [(noun, each["id"]) for noun in ("character", "clock", "setup") for each in before[f"{noun}s"]]
        noun, number = data.draw(st.sampled_from(things))
        self.master.play(f"remove-{noun}", number)
        self.an_export_imports_to_the_same_campaign()
        self.stays_in_bounds()
        self.master.play("undo")
        assert self.master.position == before

    @invariant()
    def stays_in_bounds(self):
        campaign = self.master.position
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
        assert self.master.import_copy().position == self.master.position


def test_every_listed_action_works_and_can_be_undone():
    run_state_machine_as_test(Table, settings=settings(max_examples=12, stateful_step_count=30))
