"""A clock shows the sum of what its rolls have kept, as far as it has room."""

import random

import pytest

from tests.rules.band_of_blades.campaign import Campaign

EFFECTS = ["zero", "limited", "standard", "great", "extreme"]
FORTUNE_TICKS = {1: 1, 4: 2, 6: 3}


def tick_twice():
    """On a clock of 4, a first roll ticks 2, and a second has room for 2 of its 3."""
    legion = Campaign.enlist()
    legion.play("add-clock", name="The gate", segments=4)
    legion.roll(4, position="controlled", effect="standard", clock=1)
    legion.roll(4, position="controlled", effect="great", clock=1)
    return legion


def settle(legion, consequence, option):
    legion.play("suffer", consequence=consequence, option=option)
    return legion.filled


@pytest.mark.parametrize(("filled", "expected"), [(0, 1), (6, 7), (7, 8), (8, 8)])
def test_reduced_effect_leaves_the_clock_as_1_less_effect_would(squad, filled, expected):
    squad.play("edit-clock", 1, filled=filled)
    squad.roll(4, 1, clock=1)
    squad.play("suffer", consequence=1, option="reduced-effect")
    assert squad.filled == expected


def test_withdrawing_takes_back_the_ticks_and_the_setup(squad):
    squad.play("edit-clock", 1, filled=7)
    squad.roll(4, 1, position="controlled", clock=1)
    squad.roll(4, 1, position="controlled", move="setup", benefit="effect")
    for consequence in (1, 2):
        squad.play("suffer", consequence=consequence, option="withdraw")
    assert (squad.filled, squad.state["setups"]) == (7, [])


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [
        ((1, "reduced-effect"), (2, "reduced-effect"), [4, 3]),
        ((1, "reduced-effect"), (2, "withdraw"), [4, 1]),
        ((1, "withdraw"), (2, "reduced-effect"), [3, 2]),
        ((1, "withdraw"), (2, "withdraw"), [3, 0]),
        ((2, "reduced-effect"), (1, "reduced-effect"), [4, 3]),
        ((2, "withdraw"), (1, "reduced-effect"), [2, 1]),
        ((2, "none"), (1, "reduced-effect"), [4, 4]),
    ],
)
def test_a_tick_with_no_room_makes_good_one_that_is_given_back(first, second, shown):
    legion = tick_twice()
    assert [settle(legion, *first), settle(legion, *second)] == shown


@pytest.mark.parametrize(("edit", "shown"), [({"filled": 3}, 2), ({"segments": 6}, 3), ({"name": "Door"}, 4)])
def test_a_clock_that_is_set_by_hand_forgets_its_spare_ticks(edit, shown):
    legion = tick_twice()
    legion.play("edit-clock", 1, **edit)
    assert settle(legion, 1, "reduced-effect") == shown


def test_a_clock_that_is_removed_leaves_nothing_to_give_back():
    legion = tick_twice()
    legion.play("remove-clock", 1)
    legion.play("suffer", consequence=1, option="withdraw")
    assert (legion.state["clocks"], legion.export()["engine"]["spare"]) == ([], [])


def test_a_roll_from_before_spare_ticks_were_kept_still_gives_back_its_own():
    export = tick_twice().export()
    del export["engine"]["spare"]
    for origin in export["engine"]["origins"]:
        del origin["spare_ticks"]
    legion = Campaign.enlist().import_copy(export)
    assert [settle(legion, 2, "reduced-effect"), settle(legion, 1, "withdraw")] == [4, 2]


@pytest.mark.parametrize("seed", range(40))
def test_clocks_agree_with_a_plain_sum(seed):
    chance = random.Random(seed)
    legion = Campaign.enlist(active=8)
    sizes = {clock: chance.randint(2, 12) for clock in (1, 2)}
    for size in sizes.values():
        legion.play("add-clock", name="A clock", segments=size)
    sums = dict.fromkeys(sizes, 0)
    open_rolls = {}
    for _ in range(24):
        clock = chance.choice([1, 2])
        step = chance.choice(["roll"] * 5 + ["settle"] * 5 + ["fortune", "bargain"])
        character = min(
            range(1, 9), key=[consequence["character"] for consequence in legion.position["consequences"]].count
        )
        if step == "fortune":
            face = chance.choice([1, 4, 6])
            legion.play("fortune-roll", dice={"d6": [face]}, pool=1, clock=clock)
            sums[clock] += FORTUNE_TICKS[face]
        elif step == "bargain":
            bargain = {"price": "troublesome-clock", "clock": clock}
            legion.play("action-roll", dice={"d6": [6, 1]}, character=character, action="skirmish", bargain=bargain)
            sums[clock] += 1
        elif step == "settle" and open_rolls:
            consequence = chance.choice(sorted(open_rolls))
            ticked, effect = open_rolls.pop(consequence)
            option = chance.choice(["withdraw", "withdraw", "reduced-effect", "reduced-effect", "complication", "none"])
            if option == "complication":
                legion.play("suffer", consequence=consequence, option=option, clock=clock)
                sums[clock] += 1
            else:
                legion.play("suffer", consequence=consequence, option=option)
                sums[ticked] -= {"withdraw": effect, "reduced-effect": min(effect, 1), "none": 0}[option]
        else:
            effect = chance.randrange(len(EFFECTS))
            entry = legion.roll(4, character=character, position="controlled", effect=EFFECTS[effect], clock=clock)
            open_rolls[entry["created_id"]] = (clock, effect)
            sums[clock] += effect
        assert [clock["filled"] for clock in legion.position["clocks"]] == [
            min(sums[clock_id], sizes[clock_id]) for clock_id in sizes
        ]


def test_spare_ticks_last_through_an_undo_and_an_export(squad):
    squad.play("edit-clock", 1, segments=4)
    squad.roll(4, character=2, clock=1)
    squad.roll(4, character=3, clock=1, effect="great")
    squad.play("suffer", consequence=1, option="reduced-effect")
    squad.play("undo")
    for game in (squad.import_copy(), squad):
        game.play("suffer", consequence=1, option="reduced-effect")
        assert game.filled == 4
        game.play("suffer", consequence=2, option="reduced-effect")
        assert game.filled == 3


def test_setting_one_clock_by_hand_leaves_the_spare_ticks_of_another():
    legion = tick_twice()
    legion.play("add-clock", name="The wall")
    legion.play("edit-clock", 2, filled=1)
    assert [settle(legion, 2, "reduced-effect"), settle(legion, 1, "reduced-effect")] == [4, 3]


def test_a_roll_from_before_a_clock_was_set_by_hand_has_no_claim_on_its_later_spare_ticks():
    legion = tick_twice()
    legion.play("edit-clock", 1, filled=3)
    legion.roll(4, character=2, position="controlled", clock=1)
    assert [settle(legion, 2, "reduced-effect"), settle(legion, 1, "reduced-effect")] == [4, 4]
