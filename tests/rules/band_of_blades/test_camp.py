"""Campaign actions, between missions."""

import pytest


def camp(squad, kind, *faces, **body):
    return squad.move("campaign-action", *faces, kind=kind, **body)


def test_liberty_spends_a_campaign_action_clears_3_stress_and_raises_morale_by_2(squad):
    squad.play("edit-tracks", campaign_actions=1, morale=3)
    squad.edit(stress=5)
    camp(squad, "liberty")
    assert (*squad.tracks("morale", "campaign_actions", "supply"), squad.sheet()["stress"]) == (5, 0, 2, 2)


def test_with_no_action_left_boosted_liberty_costs_2_supply_clears_all_stress_and_raises_morale_by_4(squad):
    squad.play("edit-tracks", morale=5)
    squad.edit(stress=5)
    camp(squad, "liberty", boosted=True)
    assert (*squad.tracks("morale", "supply"), squad.sheet()["stress"]) == (9, 0, 0)
    squad.refuses("no-supply", "campaign-action", kind="recuperate")


def test_liberty_comes_once_between_two_missions(squad):
    camp(squad, "liberty")
    squad.refuses("already-done", "campaign-action", kind="liberty")
    assert "campaign-action:liberty" not in squad.next_ids
    squad.play("engagement", goal="Forage", squad=[1], pool=1)
    squad.play("debrief", supply=1)
    camp(squad, "liberty", boosted=True)
    assert squad.tracks("supply") == (1,)


def test_the_first_two_of_a_boosted_recruitment_are_soldiers(squad):
    camp(squad, "recruit", names="Ana\n\n Bo \nCy", boosted=True)
    recruits = [(soldier["name"], soldier["playbook"]) for soldier in squad.state["characters"][3:]]
    assert recruits == [("Ana", "soldier"), ("Bo", "soldier"), ("Cy", "rookie")]


def test_a_level_of_harm_clears_at_its_number_of_ticks(squad):
    squad.play("edit-tracks", campaign_actions=1)
    for character in (1, 2):
        squad.edit(character, harm=[{"level": 1}, {"level": 1}, {"level": 3}])
    squad.edit(3, harm=[{"level": 2}], healing=[0, 1, 0])
    squad.refuses("no-harm", "campaign-action", kind="recuperate", levels=[{"character": 2, "level": 2}])
    camp(squad, "recuperate", boosted=True, levels=[{"character": 2, "level": 1}])
    healed = [(squad.harm(n), squad.sheet(n)["healing"]) for n in (1, 2, 3)]
    assert healed == [([1, 1, 3], [0, 0, 2]), ([3], [0, 0, 0]), ([], [0, 0, 0])]


def test_a_boost_lifts_a_roll_one_step(squad):
    squad.play("edit-tracks", supply=9)
    assert "poor" in camp(squad, "acquire-assets", 2, pool=1)["summary"]
    assert "exceptional" in camp(squad, "acquire-assets", 6, pool=1, boosted=True)["summary"]
    camp(squad, "project", 4, pool=1, clock=1)
    camp(squad, "project", 6, pool=1, clock=1, boosted=True)
    assert (squad.filled, *squad.tracks("supply")) == (7, 3)
    squad.refuses("invalid-request", "campaign-action", kind="project", pool=1)


@pytest.mark.parametrize(
    ("kind", "body", "pointer"),
    [
        ("liberty", {"names": ["Ana"]}, "#/names"),
        ("recruit", {}, "#/names"),
        ("recuperate", {"levels": [{"character": 1, "level": 1}] * 2}, "#/levels"),
    ],
)
def test_each_kind_takes_its_own_fields(squad, kind, body, pointer):
    assert squad.refuses("invalid-request", "campaign-action", kind=kind, **body)["pointers"] == [pointer]


@pytest.mark.parametrize(
    ("kind", "required", "rolls"),
    [
        ("liberty", set(), False),
        ("recuperate", set(), False),
        ("recruit", {"names"}, False),
        ("acquire-assets", {"pool"}, True),
        ("project", {"pool", "clock"}, True),
    ],
)
def test_each_kinds_form_asks_for_what_it_needs(squad, kind, required, rolls):
    inputs = squad.inputs(f"campaign-action:{kind}")
    assert {name for name in inputs if inputs[name]["required"]} == inputs.keys() - {"boosted"} == required
    assert squad.action(f"campaign-action:{kind}")["rolls"] == rolls


@pytest.mark.parametrize(("actions", "supply", "can_boost"), [(0, 2, True), (0, 1, False), (1, 1, True), (1, 0, False)])
def test_a_boost_is_offered_only_where_the_supply_covers_it(squad, actions, supply, can_boost):
    squad.play("edit-tracks", campaign_actions=actions, supply=supply)
    assert ("boosted" in squad.inputs("campaign-action:liberty")) == can_boost
    assert ("1 supply" in squad.action("campaign-action:liberty")["label"]) == (actions == 0)


def test_a_project_needs_a_clock(legion):
    assert "campaign-action:project" not in legion.next_ids
    legion.refuses("unknown-clock", "campaign-action", kind="project", pool=1, clock=1)


def test_an_action_that_is_spent_leaves_the_other(squad):
    squad.play("edit-tracks", campaign_actions=2)
    assert camp(squad, "recruit", names=["Ana", "Bo"])["created_id"] == 4
    assert (squad.tracks("campaign_actions", "supply"), squad.sheet(4)["playbook"]) == ((1, 2), "rookie")


def test_plain_rest_marks_one_tick_at_the_worst_level(squad):
    squad.edit(harm=[{"level": 1}, {"level": 2}])
    assert "healing 1 of 2 at level 2" in camp(squad, "recuperate")["summary"]
    assert (squad.harm(), squad.sheet()["healing"]) == ([1, 2], [0, 1, 0])


def test_a_boost_cannot_lift_a_critical(squad):
    camp(squad, "project", 6, 6, pool=2, clock=1, boosted=True)
    assert squad.filled == 5


def test_liberty_leaves_no_stress_below_0_and_passes_over_the_fallen(squad):
    squad.edit(1, stress=2)
    squad.edit(2, stress=2, status="dead")
    camp(squad, "liberty")
    assert [squad.sheet(number)["stress"] for number in (1, 2)] == [0, 2]


def test_a_new_healing_tick_adds_to_those_that_are_marked(squad):
    squad.edit(harm=[{"level": 3}], healing=[0, 0, 2])
    camp(squad, "recuperate")
    assert (squad.harm(), squad.sheet()["healing"]) == ([], [0, 0, 0])


def test_a_project_is_told_in_ticks_and_assets_by_their_quality(squad):
    assert "comes to 2 ticks" in camp(squad, "project", 4, pool=1, clock=1)["summary"]
    assert "comes to poor quality" in camp(squad, "acquire-assets", 6, 1, pool=0)["summary"]
