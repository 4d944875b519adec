"""Fifty characters may be active, among two hundred in all."""

import pytest

from domain.band_of_blades.journal import standing_of
from domain.band_of_blades.rules import BAND_OF_BLADES
from domain.core.errors import Refused
from tests.rules.band_of_blades.legion import Legion, export_with_a_full_roster
from tests.rules.band_of_blades.squad import Squad, assert_imports
from tests.support.games import problem


def is_full(legion, *move, **body):
    try:
        legion.play(*move, **body)
    except Refused as refusal:
        return refusal.code == "game-full"
    return False


@pytest.mark.parametrize(("active", "fallen"), [(49, 0), (49, 100), (10, 189)])
def test_the_last_place_is_offered_and_can_be_filled_but_no_more(active, fallen):
    legion = Legion(active, fallen)
    assert legion.offer("add-character")
    assert legion.offer("campaign-action:recruit")
    assert is_full(legion, "campaign-action", kind="recruit", names=["One", "Two"])
    legion.play("add-character", name="One")
    assert legion.offer("add-character") is legion.offer("campaign-action:recruit") is None
    assert is_full(legion, "add-character", name="Two")
    assert is_full(legion, "campaign-action", kind="recruit", names=["Two"])


def test_the_fallen_take_no_active_place_and_need_one_to_return():
    legion = Legion(active=50, fallen=1)
    legion.play("add-character", name="Remembered", status="lost")
    legion.edit(2, status="active")
    assert is_full(legion, "edit-character", 1, status="active")
    legion.edit(2, status="dead")
    legion.edit(1, status="active")
    assert len(legion.state.list_active()) == 50


def test_no_choice_in_next_names_the_fallen():
    legion = Legion(active=2, fallen=150)
    legion.roll(4, character=151)
    offers = [legion.offer(slug) for slug in BAND_OF_BLADES.plays]
    labels = {option.label for offer in offers if offer for each in offer.inputs for option in each.options or ()}
    assert {each for each in labels if each.removeprefix("Soldier ").isdigit() and " " in each} == {
        "Soldier 151",
        "Soldier 152",
    }
    assert list(legion.choices("edit-consequence", "character")) == [151, 152]
    assert list(legion.choices("edit-character", "assisted_by")) == [151, 152]


def test_the_sheet_names_the_active_and_only_a_few_of_the_fallen():
    _, *lines = standing_of(Legion(active=2, fallen=150).state).sheet
    assert [line.split()[1] for line in lines[:-1]] == [str(n) for n in (151, 152, *range(141, 151))]
    assert "140 more" in lines[-1]


def test_a_full_roster_imports_plays_and_stays_in_the_annals(api):
    export = export_with_a_full_roster(Squad.create(api, "campaign"))
    squad = Squad.created(api, "campaign", api.post("/campaigns/import", json=export))
    player = squad.invite("player", characters=list(range(100, 201)))
    player.do("/moves/action-roll", character=200, action="skirmish")
    player.do("/undo")
    assert all(f"Soldier {n}:" in squad.send("GET", "/journal").text for n in range(1, 201))
    assert len(assert_imports(squad).state["characters"]) == 200


def test_an_import_holds_to_both_limits(api):
    export = export_with_a_full_roster(Squad.create(api, "campaign"))
    characters = export["campaign"]["characters"]
    characters[0]["status"] = "active"
    assert "at most 50 who are active" in problem(api.post("/campaigns/import", json=export), 422)["detail"]
    characters[0]["status"] = "dead"
    characters.append(characters[0] | {"id": 201})
    export["engine"]["last_ids"]["character"] = 201
    assert "at most 200" in problem(api.post("/campaigns/import", json=export), 422)["detail"]
