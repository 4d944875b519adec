"""Fifty characters may be active, among two hundred in all."""

import pytest

from tests.rules.band_of_blades.campaign import Campaign
from tests.rules.games import refused


@pytest.mark.parametrize(("active", "fallen"), [(49, 0), (49, 100), (10, 189)])
def test_the_last_place_is_offered_and_can_be_filled_but_no_more(active, fallen):
    legion = Campaign.enlist(active, fallen)
    assert {"add-character", "campaign-action:recruit"} <= set(legion.next_ids)
    legion.refuses("game-full", "campaign-action", kind="recruit", names=["One", "Two"])
    legion.play("add-character", name="One")
    assert not {"add-character", "campaign-action:recruit"} & set(legion.next_ids)
    legion.refuses("game-full", "add-character", name="Two")
    legion.refuses("game-full", "campaign-action", kind="recruit", names=["Two"])


def test_the_fallen_take_no_active_place_and_need_one_to_return():
    legion = Campaign.enlist(active=50, fallen=1)
    legion.play("add-character", name="Remembered", status="lost")
    legion.edit(2, status="active")
    legion.refuses("game-full", "edit-character", 1, status="active")
    legion.edit(2, status="dead")
    legion.edit(1, status="active")
    assert [soldier["status"] for soldier in legion.state["characters"]].count("active") == 50


def test_no_choice_in_next_names_the_fallen():
    legion = Campaign.enlist(active=2, fallen=150)
    legion.roll(4, character=151)
    inputs = [form_field for action in legion.state["next"] for form_field in action["inputs"]]
    labels = {option["label"] for form_field in inputs for option in form_field["options"] or ()}
    assert labels & {f"Soldier {number}" for number in range(1, 153)} == {"Soldier 151", "Soldier 152"}
    assert list(legion.choices("edit-consequence", "character")) == [151, 152]
    assert list(legion.choices("edit-character", "assisted_by")) == [151, 152]


def test_the_sheet_names_the_active_and_only_a_few_of_the_fallen():
    _, *lines = Campaign.enlist(active=2, fallen=150).standing["sheet"]
    assert [line.split()[1] for line in lines[:-1]] == [str(n) for n in (151, 152, *range(141, 151))]
    assert "140 more" in lines[-1]


def test_a_full_roster_imports_plays_and_stays_in_the_annals():
    legion = Campaign.enlist(active=50, fallen=150)
    player = legion.player(*range(100, 201))
    player.roll(character=200)
    player.play("undo")
    journal = legion.journal()
    assert all(f"Soldier {number}:" in journal for number in range(1, 201))
    assert len(legion.import_copy().position["characters"]) == 200


@pytest.mark.parametrize(
    ("active", "fallen", "limit"), [(51, 149, "at most 50 who are active"), (50, 151, "at most 200")]
)
def test_an_import_holds_to_both_limits(active, fallen, limit):
    assert limit in refused("invalid-export", Campaign.enlist, active, fallen)["detail"]


def test_one_of_the_fallen_can_return_to_a_roster_of_200():
    legion = Campaign.enlist(active=1, fallen=199)
    legion.edit(1, status="active")
    assert legion.sheet(1)["status"] == "active"
