"""Time, pressure, food and horses."""

import pytest

from tests.rules.band_of_blades.campaign import Campaign


@pytest.mark.parametrize(("faces", "time"), [((1, 3), 1), ((4, 1), 2), ((6, 1), 3), ((6, 6), 5)])
def test_advancing_rolls_pressure_less_horses(squad, faces, time):
    squad.play("edit-tracks", pressure=3)
    squad.move("advance", *faces, horses=1)
    assert (squad.state["time_clocks"][0]["filled"], squad.state["tracks"]["pressure"]) == (time, 0)


def test_time_spills_over_and_tells_each_omen(squad):
    squad.play("edit-tracks", time=9, pressure=2)
    assert "The South Falls" in squad.move("advance", 6, 1)["summary"]
    assert [clock["filled"] for clock in squad.state["time_clocks"]] == [10, 2, 0]


def test_a_gain_stops_at_the_top_of_its_track(squad):
    squad.play("edit-tracks", time=29, pressure=19)
    assert "Skydagger Falls" in squad.play("pass-time")["summary"]
    assert squad.play("pass-time")["changes"] == []
    assert squad.state["tracks"] == {"pressure": 20, "morale": 7, "supply": 2, "intel": 0}


def test_time_eats_food_and_at_the_last_is_too_late():
    squad = Campaign.muster(tracks={"time": 27})
    squad.play("pass-time")
    squad.play("edit-tracks", stores={"food": 1, "black/shot": 2})
    squad.play("pass-time")
    assert squad.tracks("morale", "stores", "outcome") == (7, {"food": 0, "black/shot": 2}, None)
    squad.play("pass-time")
    squad.play("edit-tracks", stores={"black/shot": None})
    assert squad.tracks("morale", "stores", "outcome") == (5, {"food": 0}, "too-late")


def test_a_campaign_has_at_most_20_stores(squad):
    squad.play("edit-tracks", stores={f"store {number}": 1 for number in range(20)})
    squad.refuses("game-full", "edit-tracks", stores={"food": 0})


def test_horses_that_are_counted_are_spent(squad):
    squad.play("advance", horses=5)
    squad.play("edit-tracks", stores={"Horses": 2})
    assert squad.inputs("advance")["horses"]["max"] == 2
    squad.refuses("no-horses", "advance", horses=3)
    squad.play("advance", horses=2)
    assert squad.state["stores"] == {"Horses": 0}


@pytest.mark.parametrize(("horses", "food"), [("Horse", "FOOD"), ("HORSES", "Foods"), ("horse ", "food")])
def test_horses_and_food_are_found_whatever_their_case_or_number(legion, horses, food):
    legion.play("edit-tracks", stores={horses: 2, food: 2, "Horseshoes": 2})
    legion.play("pass-time")
    legion.play("advance", horses=1)
    assert legion.state["stores"] == {horses: 1, food: 1, "Horseshoes": 2}
    legion.refuses("no-horses", "advance", horses=2)
    legion.play("edit-tracks", stores={"horses": 5, "food": None})
    assert legion.state["stores"] == {horses: 5, "Horseshoes": 2}


def test_a_campaign_starts_with_the_tracks_and_seasons_that_it_is_given():
    seasons = [{"name": name, "omen": f"{name} falls"} for name in ("Thaw", "Flood", "Frost")]
    state = Campaign.start("campaign", tracks={"morale": 3, "time": 12}, time_clocks=seasons).state
    assert state["tracks"] == {"pressure": 0, "morale": 3, "supply": 2, "intel": 0}
    assert state["time_clocks"] == [
        season | {"segments": 10, "filled": filled} for season, filled in zip(seasons, (10, 2, 0), strict=True)
    ]


def test_advancing_shows_its_pool_and_offers_no_horses_from_an_empty_stable(squad):
    squad.play("edit-tracks", pressure=3, stores={"horses": 1})
    assert (squad.action("advance")["pool"], squad.inputs("advance")["horses"]["max"]) == (3, 1)
    squad.play("advance", horses=1)
    assert squad.inputs("advance") == {}


def test_hunger_is_told_only_when_the_food_has_run_out(squad):
    squad.play("edit-tracks", stores={"food": 1})
    assert ["nothing to eat" in squad.play("pass-time")["summary"] for _ in range(2)] == [False, True]


def test_where_horses_are_not_counted_up_to_20_may_be_spent(squad):
    assert squad.inputs("advance")["horses"]["max"] == 20
    assert [source["reason"] for source in squad.play("advance")["roll"]["sources"]] == ["pressure"]
