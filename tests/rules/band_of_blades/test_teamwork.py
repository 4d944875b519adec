"""Several soldiers roll, and the best result counts."""

from tests.rules.band_of_blades.campaign import assessed
from tests.rules.games import verify_export


def test_teamwork_takes_the_best_and_the_leader_pays_for_each_failure(squad):
    members = [{"character": 2, "push": ["die"]}, {"character": 3}]
    entry = squad.roll(2, 3, 1, 5, 1, move="teamwork", members=members, clock=1)
    assert [(roll["character"], roll["faces"]) for roll in entry["rolls"]] == [(1, [2, 3]), (2, [1, 5]), (3, [1])]
    assert (entry["roll"]["kept"], assessed(entry)) == (5, ("risky", 3, 3, 2))
    assert [squad.sheet(n)["stress"] for n in (1, 2, 3)] == [2, 2, 0]
    assert squad.consequence["character"] == 1


def test_a_member_cannot_push_for_effect(squad):
    refusal = squad.no_roll("invalid-request", "teamwork", members=[{"character": 2, "push": ["effect"]}])
    assert refusal["pointers"] == ["#/members/0/push/0"]


def test_sixes_do_not_add_up_across_a_team(squad):
    entry = squad.roll(6, 1, 6, move="teamwork", members=[{"character": 2}], bonus_effect=-1)
    assert (entry["roll"]["outcome"], entry["assessment"]["effect"]) == ("success", 2)


def test_a_player_who_names_anothers_soldier_is_pointed_to_declare_and_join(squad):
    detail = squad.player(1, 3).no_roll("forbidden", "teamwork", members=[{"character": 2, "push": ["die"]}])["detail"]
    assert all(word in detail for word in ("Osk", "can join"))


def test_a_player_is_offered_a_team_of_their_own_soldiers_only(squad):
    squad.player(1, 3).no_roll("forbidden", "teamwork", members=[{"character": 2}])
    assert set(squad.player(1, 3).choices("teamwork", "members.character")) == {1, 3}
    assert "teamwork" not in squad.player(2).next_ids


def test_nobody_is_in_a_team_twice(squad):
    squad.no_roll("invalid-request", "teamwork", members=[{"character": 2}, {"character": 2}])
    squad.no_roll("same-character", "teamwork", members=[{"character": 1}])


def test_of_two_mixed_results_the_higher_die_is_the_teams(squad):
    assert squad.roll(4, 1, 5, move="teamwork", members=[{"character": 2}])["roll"]["faces"] == [5]


def test_a_member_rolls_with_their_own_harm_helper_and_bonus(squad):
    squad.edit(2, harm=[{"level": 2}], assisted_by=3)
    rolls = squad.roll(move="teamwork", members=[{"character": 2, "bonus_dice": 2}])["rolls"]
    assert ([roll["pool"] for roll in rolls], squad.sheet(2)["assisted_by"]) == ([2, 3], None)


def test_a_team_is_told_by_name_with_each_ones_dice(squad):
    summary = squad.roll(6, 1, 2, move="teamwork", members=[{"character": 2}])["summary"]
    assert "Vey leads Skirmish (Vey 6, 1; Osk 2). The best is a success." in summary
    assert "Vey leads Skirmish, with Osk (risky)" in squad.journal()


def test_a_teams_roll_verifies_with_every_members_dice(squad):
    squad.roll(move="teamwork", members=[{"character": 2}])
    squad.play("reveal")
    assert verify_export(squad.export()).items() >= {"wrong": [], "checked": 3}.items()


def test_a_roll_by_one_soldier_lists_no_members(squad):
    assert squad.roll()["rolls"] is None


def test_whoever_could_not_lead_is_offered_only_as_a_member(squad):
    for _ in range(3):
        squad.play("inflict", character=1, harm=1)
    assert list(squad.choices("teamwork", "character")) == [2, 3]
    assert list(squad.choices("teamwork", "members.character")) == [1, 3, 2]
