"""Engagement, the debrief and experience."""

import pytest


@pytest.mark.parametrize(
    ("faces", "position"), [((3, 1), "desperate"), ((5, 1), "risky"), ((6, 1), "controlled"), ((6, 6), "controlled")]
)
def test_engagement_sets_the_position(squad, faces, position):
    squad.move("engagement", *faces, goal="The bridge", squad=[1, 2], pool=2)
    assert squad.state["mission"] == {"goal": "The bridge", "squad": [1, 2], "position": position}
    squad.refuses("on-a-mission", "engagement", goal="Another", squad=[3], pool=1)
    squad.refuses("on-a-mission", "campaign-action", kind="liberty")


@pytest.mark.parametrize(
    ("change", "morale", "actions"), [(4, 10, 2), (2, 8, 2), (1, 7, 1), (-2, 4, 1), (-3, 3, 0), (-9, 0, 0)]
)
def test_a_debrief_pays_the_living_and_counts_the_dead(squad, change, morale, actions):
    squad.edit(armor=2)
    squad.play("engagement", goal="Burn the bridge", squad=[1, 2], pool=1)
    squad.play("inflict", character=1, harm=1)
    squad.play("use-armor", consequence=1)
    squad.take(2, harm=4)
    squad.play("debrief", threat=2, morale=change, supply=-5, time=3)
    assert squad.tracks("morale", "campaign_actions", "supply", "mission") == (morale, actions, 0, None)
    assert ([squad.sheet(n)["xp"]["free"] for n in (1, 2, 3)], squad.sheet()["armor"]) == ([3, 0, 0], 2)
    chapter = squad.journal("story").split("## Burn the bridge\n")[1]
    assert "Osk did not come back" in chapter


def test_a_debrief_clears_everyones_assists_setups_and_footing(legion):
    legion.play("engagement", dice={"d6": [4]}, goal="Hold", squad=[1, 2], pool=1)
    legion.roll(6, move="setup", character=2, benefit="effect")
    legion.play("assist", character=2, target=1)
    legion.play("assist", character=2, target=3)
    legion.edit(3, footing="desperate")
    legion.edit(2, status="dead", footing="risky", assisted_by=1)
    assert "cleared" in legion.play("debrief")["summary"]
    assert legion.state["setups"] == []
    assert [(soldier["assisted_by"], soldier["footing"]) for soldier in legion.state["characters"]] == [
        (None, None)
    ] * 3
    assert legion.preview()["pool"] == 1


def test_a_debrief_takes_out_of_a_team_whoever_needed_their_assist_to_roll(legion):
    legion.play("engagement", dice={"d6": [4]}, goal="Hold", squad=[1], pool=1)
    legion.edit(2, harm=[{"level": 3}], assisted_by=3)
    legion.judged()
    legion.play("join", attempt=1, character=2)
    legion.play("debrief")
    assert legion.state["attempts"][0]["members"] == []


def test_a_desperate_roll_teaches_only_those_with_a_playbook(squad):
    squad.play("add-character", name="Hawk", playbook="sniper")
    squad.roll(move="teamwork", members=[{"character": 4}], trade=True)
    assert [squad.sheet(number)["xp"]["prowess"] for number in (1, 4)] == [0, 1]


def test_a_dot_takes_six_xp_the_attributes_own_first(squad):
    squad.edit(xp={"prowess": 4, "insight": 5, "free": 3})
    squad.refuses("no-xp", "improve", character=1, action="sway")
    squad.play("improve", character=1, action="skirmish")
    assert squad.sheet()["xp"] == {"insight": 5, "prowess": 0, "resolve": 0, "free": 1}
    assert squad.sheet()["actions"]["skirmish"] == 3


def test_xp_raises_an_action_only_to_3(squad):
    squad.edit(actions={"skirmish": 3}, xp={"prowess": 6})
    squad.refuses("rating-full", "improve", character=1, action="skirmish")


def test_there_is_no_debrief_without_a_mission(squad):
    assert "debrief" not in squad.next_ids
    squad.refuses("no-mission", "debrief")


def test_on_a_mission_there_is_no_engagement_and_no_campaign_action(squad):
    squad.play("engagement", goal="The bridge", squad=[1], pool=1)
    assert [action_id for action_id in squad.next_ids if action_id.startswith(("engagement", "campaign-action"))] == []


@pytest.mark.parametrize(("faces", "is_past"), [((6, 6), True), ((6, 1), False)])
def test_a_critical_engagement_starts_past_the_first_obstacle(squad, faces, is_past):
    assert ("first obstacle" in squad.move("engagement", *faces, goal="Go", squad=[1], pool=2)["summary"]) == is_past


def test_a_debrief_moves_each_track_by_its_own_change(squad):
    squad.play("engagement", goal="The bridge", squad=[1], pool=1)
    squad.play("debrief", morale=1, supply=2, intel=3, pressure=4, time=5)
    assert squad.state["tracks"] == {"morale": 8, "supply": 4, "intel": 3, "pressure": 4}
    assert squad.state["time_clocks"][0]["filled"] == 5


def test_a_debrief_leaves_armor_that_was_found_on_the_way(squad):
    squad.play("engagement", goal="The bridge", squad=[1, 2], pool=1)
    squad.edit(armor=2)
    squad.edit(2, harm=[{"level": 1}])
    summary = squad.play("debrief")["summary"]
    assert ("Everyone came back. Osk carried wounds home." in summary, "cleared" in summary) == (True, False)
    assert [squad.sheet(number)["armor"] for number in (1, 2)] == [2, 0]


def test_improving_is_offered_for_the_actions_that_the_xp_would_pay_for(squad):
    squad.edit(actions={"skirmish": 3}, xp={"prowess": 5})
    assert "improve" not in squad.next_ids
    squad.edit(xp={"free": 1})
    assert list(squad.choices("improve", "action")) == ["maneuver", "shoot", "wreck"]
    squad.play("improve", character=1, action="shoot")
    assert squad.sheet()["actions"] == {"skirmish": 3, "shoot": 1}


def test_a_risky_roll_teaches_nothing(squad):
    squad.edit(playbook="soldier")
    squad.roll(6, 1)
    assert squad.sheet()["xp"]["prowess"] == 0


def test_xp_stops_at_99(squad):
    squad.edit(playbook="soldier", xp={"prowess": 99})
    squad.roll(6, 1, position="desperate")
    assert squad.sheet()["xp"]["prowess"] == 99


def test_an_improvement_tells_the_new_rating(squad):
    squad.edit(xp={"free": 6})
    assert "improves Skirmish to 3" in squad.play("improve", character=1, action="skirmish")["summary"]
