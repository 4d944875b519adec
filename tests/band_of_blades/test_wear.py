import pytest

from tests.band_of_blades.squad import Squad


def test_a_full_level_of_harm_passes_it_up_until_it_kills(squad):
    for expected in ([1], [1, 1], [1, 1, 2], [1, 1, 2, 2], [1, 1, 2, 2, 3]):
        squad.take(harm=1)
        assert (squad.harm(), squad.sheet()["status"]) == (expected, "active")
    squad.move("inflict", character=1, harm=1)
    squad.take(harm=1)
    assert (squad.sheet()["status"], squad.state["consequences"]) == ("dead", [])


@pytest.mark.parametrize(
    ("trauma_on", "stress", "expected"), [("last-box", 4, (0, 1)), ("overflow", 4, (6, 0)), ("overflow", 5, (0, 1))]
)
def test_when_stress_becomes_trauma(api, trauma_on, stress, expected):
    squad = Squad.muster(api, trauma_on=trauma_on)
    squad.edit(stress=stress)
    squad.move("flashback", character=1, stress=2, text="A costly plan")
    assert (squad.sheet()["stress"], squad.sheet()["trauma"]) == expected


def test_corruption_past_6_is_blight_and_the_fourth_loses_them(squad):
    squad.take(corruption=6)
    assert (squad.sheet()["corruption"], squad.sheet()["blight"]) == (6, 0)
    squad.take(corruption=2)
    assert (squad.sheet()["corruption"], squad.sheet()["blight"]) == (0, 1)
    squad.edit(blight=3)
    squad.take(corruption=7)
    assert squad.sheet()["status"] == "lost"


def test_a_complication_ticks_a_clock_by_its_severity(squad):
    squad.roll(1, 1, position="desperate")
    squad.move("suffer", consequence=1, option="complication", clock=1)
    assert (squad.filled, squad.harm()) == (3, [])


@pytest.mark.parametrize(("filled", "expected"), [(0, 1), (6, 7), (7, 8), (8, 8)])
def test_reduced_effect_leaves_the_clock_as_1_less_effect_would(squad, filled, expected):
    squad.do("/clocks/1", "PATCH", filled=filled)
    squad.roll(4, 1, clock=1)
    squad.move("suffer", consequence=1, option="reduced-effect")
    assert squad.filled == expected


def test_withdrawing_takes_back_the_ticks_and_the_setup(squad):
    squad.do("/clocks/1", "PATCH", filled=7)
    squad.roll(4, 1, position="controlled", clock=1)
    squad.roll(4, 1, position="controlled", move="setup", benefit="effect")
    for consequence in (1, 2):
        squad.move("suffer", consequence=consequence, option="withdraw")
    assert (squad.filled, squad.state["setups"]) == (7, [])


def test_an_option_that_is_not_offered_is_refused_but_none_always_is(squad):
    squad.roll(1, 1)
    squad.refused(409, "option-not-offered", "/moves/suffer", consequence=1, option="withdraw")
    squad.move("suffer", consequence=1, option="none")
    assert (squad.state["consequences"], squad.harm()) == ([], [])


@pytest.mark.parametrize(("faces", "time"), [((1, 3), 1), ((4, 1), 2), ((6, 1), 3), ((6, 6), 5)])
def test_advancing_rolls_pressure_less_horses(squad, faces, time):
    squad.do("/tracks", "PATCH", pressure=3)
    squad.move("advance", *faces, horses=1)
    assert (squad.state["time_clocks"][0]["filled"], squad.state["tracks"]["pressure"]) == (time, 0)


def test_time_spills_over_and_tells_each_omen(squad):
    squad.do("/tracks", "PATCH", time=9, pressure=2)
    assert "The South Falls" in squad.move("advance", 6, 1)["summary"]
    assert [clock["filled"] for clock in squad.state["time_clocks"]] == [10, 2, 0]


def test_a_gain_stops_at_the_top_of_its_track(squad):
    squad.do("/tracks", "PATCH", time=29, pressure=19)
    assert "Skydagger Falls" in squad.move("pass-time")["summary"]
    assert squad.move("pass-time")["changes"] == []
    assert squad.state["tracks"] == {"pressure": 20, "morale": 7, "supply": 2, "intel": 0}


def test_ids_are_not_reused_and_undo_leaves_trauma_on_alone(squad):
    squad.do("/characters/3", "DELETE")
    assert squad.do("/characters", name="Rook")["created_id"] == 4
    squad.do("", "PATCH", trauma_on="overflow")
    squad.do("/undo")
    assert (squad.do("/characters", name="Pike")["created_id"], squad.state["trauma_on"]) == (5, "overflow")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/characters/1", {"stress": 7}),
        ("/characters/1", {"actions": {"skirmish": 5}}),
        ("/characters/1", {"actions": {"juggle": 1}}),
        ("/characters/1", {"harm": [{"level": 3}, {"level": 3}]}),
        ("/clocks/1", {"filled": 9}),
        ("/clocks/1", {"segments": 13}),
        ("/tracks", {"morale": 11}),
    ],
)
def test_an_edit_cannot_break_a_sheet(squad, path, body):
    assert squad.refused(422, "invalid-request", path, "PATCH", **body)["errors"][0]["pointer"].startswith(
        f"#/{next(iter(body))}"
    )


@pytest.mark.parametrize(("path", "already"), [("/characters", 3), ("/clocks", 1)])
def test_a_campaign_holds_50_of_each(squad, path, already):
    for _ in range(50 - already):
        squad.do(path, name="One more")
    squad.refused(409, "game-full", path, name="One too many")
