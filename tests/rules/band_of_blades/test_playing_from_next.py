"""A table that knows no rules, and plays only what `next` lists."""

import random
from collections import Counter
from itertools import product

import pytest

from tests.rules.band_of_blades.campaign import Campaign
from tests.rules.games import attempt
from tests.support.forms import random_body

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


class Table:
    """It plays at random, checks each step, and counts the checks that only some steps call for."""

    def __init__(self, seed, rules):
        self.chance = random.Random(seed)
        self.checked = Counter()
        self.master = Campaign.muster(seed=str(seed), house_rules=rules)
        self.master.edit(2, armor=2, stress=4, trauma=1)
        self.master.edit(3, playbook="medic", specialist={"action": "doctor"}, xp={"free": 7})
        self.master.play("edit-tracks", stores={"food": 1}, supply=6)
        self.seats = [self.master, self.master.player(1), self.master.player(2, 3)]

    def play(self, among=""):
        game = self.chance.choice(self.seats)
        before = game.position
        actions = game.state["next"]
        action = self.chance.choice([action for action in actions if action["id"].startswith(among)] or actions)
        move = action["id"].partition(":")[0]
        is_whole_form = self.chance.random() < 0.5
        body = random_body(action, self.chance, optional=is_whole_form)
        preview, foreseen = try_preview(game, move, body)
        entry, refusal = attempt(game.play, move, **body)
        if preview or foreseen:
            assert foreseen == refusal
        if refusal:
            is_a_clash = any(pointer.startswith(FIELDS_THAT_CLASH) for pointer in refusal["pointers"][:1])
            may_clash = is_whole_form or body.get("price") == "troublesome-clock"
            # A player who leads one attempt and has joined another can pair the second with the wrong member, or none.
            is_anothers_to_drop = move == "drop" and refusal["code"] == "forbidden" and len(before["attempts"]) > 1
            is_a_bad_combination = refusal["code"] in BAD_COMBINATIONS or is_anothers_to_drop
            assert (is_a_clash and may_clash) or is_a_bad_combination, (move, body, refusal)
            assert game.position == before
            self.checked["refusal"] += 1
            return
        assert len(entry["summary"]) <= 1000
        self.assert_in_bounds()
        if preview:
            self.assert_agreement(preview, entry)
        if self.chance.random() < 0.3:
            self.undo_redo_and_undo(game, before)

    def undo_redo_and_undo(self, game, before):
        after = game.position
        game.play("undo")
        game.play("redo")
        assert game.position == after
        game.play("undo")
        assert game.position == before
        self.checked["undo"] += 1

    def remove_something_and_undo(self):
        before = self.master.position
        things = [(noun, item["id"]) for noun in ("character", "clock", "setup") for item in before[f"{noun}s"]]
        noun, number = self.chance.choice(things)
        self.master.play(f"remove-{noun}", number)
        self.assert_export_imports()
        self.assert_in_bounds()
        self.master.play("undo")
        assert self.master.position == before

    def assert_agreement(self, preview, entry):
        roll = (entry["rolls"] or [entry["roll"]])[0]
        assert (preview["pool"], preview["sources"]) == (roll["pool"], roll["sources"])
        assert preview["assessment"]["position"] == entry["assessment"]["position"]
        if entry["roll"]["outcome"] == "mixed":
            assert preview["assessment"] == entry["assessment"]
            self.checked["assessment"] += 1

    def assert_in_bounds(self):
        campaign = self.master.position
        assert all(0 <= value <= (10 if track == "morale" else 20) for track, value in campaign["tracks"].items())
        assert all(0 <= clock["filled"] <= clock["segments"] for clock in campaign["clocks"] + campaign["time_clocks"])
        active = {soldier["id"] for soldier in campaign["characters"] if soldier["status"] == "active"}
        assert {consequence["character"] for consequence in campaign["consequences"]} <= active
        for soldier in campaign["characters"]:
            levels = [harm["level"] for harm in soldier["harm"]]
            assert all(levels.count(level) <= {1: 2, 2: 2, 3: 1}[level] for level in levels)
            assert 0 <= soldier["stress"] < soldier["stress_boxes"]
            assert 0 <= soldier["corruption"] <= 6
            assert soldier["id"] not in active or (
                soldier["trauma"] < soldier["trauma_boxes"] and soldier["blight"] < 4
            )

    def assert_export_imports(self):
        assert self.master.import_copy().position == self.master.position


@pytest.mark.parametrize("terms", ["players", "owner"])
def test_every_listed_action_works_and_can_be_undone(terms):
    checked = Counter()
    for gap, stacks in product([False, True], repeat=2):
        table = Table(f"{terms} {gap} {stacks}", {"terms": terms, "gap_moves_position": gap, "armor_stacks": stacks})
        for turn in range(1, 31):
            table.play()
            table.play()
            table.play(among=CONVERSATION)
            table.play(among=("judge", "roll:", "action-roll"))
            if turn % 10 == 0:
                table.remove_something_and_undo()
        table.assert_export_imports()
        checked += table.checked
    assert checked.keys() == {"refusal", "undo", "assessment"}
