import pytest

from tests.rules.band_of_blades.squad import Squad


def camp(squad, kind, *faces, **body):
    return squad.move("campaign-action", *faces, kind=kind, **body)


def tracks(squad, *names):
    state = squad.state
    return tuple((state["tracks"] | state)[name] for name in names)


def test_a_playbook_supplies_its_specialist_action_and_a_desperate_roll_teaches(squad):
    for playbook in ("sniper", "rookie"):
        squad.do("/characters", name=playbook, playbook=playbook)
    sniper, rookie = squad.sheet(4), squad.sheet(5)
    assert (sniper["specialist"], sniper["attributes"]["insight"]) == ({"action": "aim", "rating": 1, "used": 0}, 1)
    assert (rookie["specialist"], rookie["trauma_boxes"], sniper["trauma_boxes"]) == (None, 1, 2)
    squad.roll(move="teamwork", members=[{"character": 4}], trade=True)
    assert [squad.sheet(n)["xp"]["prowess"] for n in (1, 4)] == [0, 1]
    assert "changes no roll" in squad.move("use-specialist", character=4)["summary"]
    squad.refused(409, None, "/moves/use-specialist", character=4)
    squad.move("engagement", goal="The bridge", squad=[4], pool=1)
    assert squad.sheet(4)["specialist"]["used"] == 0


@pytest.mark.parametrize(
    ("faces", "position"), [((3, 1), "desperate"), ((5, 1), "risky"), ((6, 1), "controlled"), ((6, 6), "controlled")]
)
def test_engagement_sets_the_position(squad, faces, position):
    squad.move("engagement", *faces, goal="The bridge", squad=[1, 2], pool=2)
    assert squad.state["mission"] == {"goal": "The bridge", "squad": [1, 2], "position": position}
    squad.refused(409, None, "/moves/engagement", goal="Another", squad=[3], pool=1)
    squad.refused(409, None, "/moves/campaign-action", kind="liberty")


@pytest.mark.parametrize(
    ("change", "morale", "actions"), [(4, 10, 2), (2, 8, 2), (1, 7, 1), (-2, 4, 1), (-3, 3, 0), (-9, 0, 0)]
)
def test_a_debrief_pays_the_living_and_counts_the_dead(squad, change, morale, actions):
    squad.edit(armor=2)
    squad.move("engagement", goal="Burn the bridge", squad=[1, 2], pool=1)
    squad.move("inflict", character=1, harm=1)
    squad.move("use-armor", consequence=1)
    squad.take(2, harm=4)
    squad.move("debrief", threat=2, morale=change, supply=-5, time=3)
    assert tracks(squad, "morale", "campaign_actions", "supply", "mission") == (morale, actions, 0, None)
    assert ([squad.sheet(n)["xp"]["free"] for n in (1, 2, 3)], squad.sheet()["armor"]) == ([3, 0, 0], 2)
    chapter = squad.send("GET", "/journal", params={"style": "story"}).text.split("## Burn the bridge\n")[1]
    assert "Osk did not come back" in chapter


def test_campaign_actions_cost_an_action_or_supply_and_some_come_once(squad):
    squad.do("/tracks", "PATCH", campaign_actions=1, morale=3)
    squad.edit(stress=5)
    camp(squad, "liberty")
    assert (*tracks(squad, "morale", "campaign_actions", "supply"), squad.sheet()["stress"]) == (5, 0, 2, 2)
    squad.refused(409, None, "/moves/campaign-action", kind="liberty")
    assert "campaign-action:liberty" not in squad.next_ids
    camp(squad, "recruit", names="Ana\n\n Bo \nCy", boosted=True)
    assert [(each["name"], each["playbook"]) for each in squad.state["characters"][3:]] == [
        ("Ana", "soldier"),
        ("Bo", "soldier"),
        ("Cy", "rookie"),
    ]
    squad.refused(409, "no-supply", "/moves/campaign-action", kind="recuperate")
    squad.move("engagement", goal="Forage", squad=[1], pool=1)
    squad.move("debrief", supply=1)
    camp(squad, "liberty", boosted=True)
    assert (*tracks(squad, "morale", "supply"), squad.sheet()["stress"]) == (9, 0, 0)


def test_a_level_of_harm_clears_at_its_number_of_ticks(squad):
    squad.do("/tracks", "PATCH", campaign_actions=1)
    for character in (1, 2):
        squad.edit(character, harm=[{"level": 1}, {"level": 1}, {"level": 3}])
    squad.edit(3, harm=[{"level": 2}], healing=[0, 1, 0])
    squad.refused(409, None, "/moves/campaign-action", kind="recuperate", levels=[{"character": 2, "level": 2}])
    camp(squad, "recuperate", boosted=True, levels=[{"character": 2, "level": 1}])
    healed = [(squad.harm(n), squad.sheet(n)["healing"]) for n in (1, 2, 3)]
    assert healed == [([1, 1, 3], [0, 0, 2]), ([3], [0, 0, 0]), ([], [0, 0, 0])]


def test_a_boost_lifts_a_roll_one_step(squad):
    squad.do("/tracks", "PATCH", supply=9)
    assert "poor" in camp(squad, "acquire-assets", 2, pool=1)["summary"]
    assert "exceptional" in camp(squad, "acquire-assets", 6, pool=1, boosted=True)["summary"]
    camp(squad, "project", 4, pool=1, clock=1)
    camp(squad, "project", 6, pool=1, clock=1, boosted=True)
    assert (squad.filled, *tracks(squad, "supply")) == (7, 3)
    squad.refused(422, None, "/moves/campaign-action", kind="project", pool=1)


def test_a_dot_takes_six_xp_the_attributes_own_first(squad):
    squad.edit(xp={"prowess": 4, "insight": 5, "free": 3})
    squad.refused(409, None, "/moves/improve", character=1, action="sway")
    squad.move("improve", character=1, action="skirmish")
    assert squad.sheet()["xp"] == {"insight": 5, "prowess": 0, "resolve": 0, "free": 1}
    squad.edit(xp={"prowess": 6})
    squad.refused(409, None, "/moves/improve", character=1, action="skirmish")
    assert squad.sheet()["actions"]["skirmish"] == 3


def test_time_eats_food_and_at_the_last_is_too_late(api):
    squad = Squad.muster(api, tracks={"time": 27})
    squad.move("pass-time")
    squad.do("/tracks", "PATCH", stores={"food": 1, "black/shot": 2})
    squad.move("pass-time")
    assert tracks(squad, "morale", "stores", "outcome") == (7, {"food": 0, "black/shot": 2}, None)
    squad.move("pass-time")
    squad.do("/tracks", "PATCH", stores={"black/shot": None})
    assert tracks(squad, "morale", "stores", "outcome") == (5, {"food": 0}, "too-late")
    squad.refused(409, "game-full", "/tracks", "PATCH", stores={f"store {n}": 1 for n in range(20)})
