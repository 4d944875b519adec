"""Bargains, pushes, setups, assists, flashbacks and fortune."""

import pytest

from tests.rules.band_of_blades.campaign import AID, assessed

NARRATIVE_PRICES = ["collateral-damage", "unintended-harm", "sacrifice-an-item", "betrayal", "anger-your-chosen"]


def test_the_aid_lists_nine_cards_and_eight_prices():
    assert (len(AID["cards"]), len(AID["scale"]), len(AID["harm_levels"]), len(AID["order_of_action"])) == (9, 7, 4, 6)
    assert [bargain["id"] for bargain in AID["bargains"]] == [
        *NARRATIVE_PRICES,
        "troublesome-clock",
        "suffer-harm",
        "gain-corruption",
    ]


@pytest.mark.parametrize("price", NARRATIVE_PRICES)
def test_a_told_bargain_adds_a_die_and_changes_nothing(squad, price):
    entry = squad.roll(6, 1, 1, bargain={"price": price})
    assert entry["changes"] == []
    assert price.rpartition("-")[2] in entry["summary"].lower().partition("the bargain's price:")[2]


def test_the_other_bargains_are_paid_whatever_the_roll(squad):
    squad.roll(6, 1, 1, bargain={"price": "troublesome-clock", "clock": 1, "amount": 3})
    squad.roll(1, 1, 1, bargain={"price": "gain-corruption"})
    squad.roll(6, 6, 1, bargain={"price": "suffer-harm", "amount": 2, "text": "burnt"})
    assert (squad.filled, squad.sheet()["corruption"], squad.sheet()["harm"]) == (3, 1, [{"level": 2, "text": "burnt"}])


def test_each_push_costs_2_stress(squad):
    assert squad.roll(6, 1, 1, push=["die", "effect"])["assessment"]["effect"] == 3
    assert squad.sheet()["stress"] == 4


def test_a_setup_ticks_no_clock_and_is_spent_by_the_roll_that_names_it(squad):
    made = squad.roll(6, move="setup", character=2, benefit="effect", clock=1)["created_id"]
    assert (squad.state["setups"], squad.filled) == ([{"id": made, "character": 2, "benefit": "effect"}], 0)
    assert squad.roll(6, 1)["assessment"]["effect"] == 2
    assert squad.roll(6, 1, setup=made)["assessment"]["effect"] == 3
    squad.no_roll("unknown-setup", setup=made)


def test_a_position_setup_comes_before_a_trade(squad):
    squad.move("setup", 4, character=2, benefit="position", fortune=1)
    assert squad.state["consequences"] == []
    assert assessed(squad.roll(4, 1, position="desperate", setup=1, trade=True)) == ("desperate", 3, 3, 3)


def test_a_failed_setup_makes_none(squad):
    squad.roll(3, move="setup", character=2, benefit="effect")
    assert (squad.state["setups"], squad.consequence["character"]) == ([], 2)


@pytest.mark.parametrize(
    ("code", "body"),
    [
        ("invalid-request", {}),
        ("invalid-request", {"action": "skirmish", "fortune": 2}),
        ("unknown-clock", {"fortune": 1, "clock": 9}),
    ],
)
def test_a_setup_takes_an_action_or_fortune_and_a_clock_that_exists(squad, code, body):
    squad.refuses(code, "setup", character=2, benefit="effect", **body)


def test_a_soldier_with_three_consequences_is_listed_for_a_setup_by_fortune(legion):
    for _ in range(3):
        legion.play("inflict", character=1, harm=1)
    assert list(legion.choices("setup", "character")) == [2, 3, 1]
    assert list(legion.choices("action-roll", "character")) == [2, 3]
    assert legion.roll(6, move="setup", action="fortune", benefit="effect")["created_id"] == 1


def test_an_assist_costs_1_stress_now_and_gives_one_die_once(squad):
    squad.play("assist", character=2, target=1)
    assert (squad.sheet(2)["stress"], squad.sheet()["assisted_by"]) == (1, 2)
    squad.refuses("already-assisted", "assist", character=3, target=1)
    squad.refuses("same-character", "assist", character=3, target=3)
    assert [squad.roll(*faces)["roll"]["pool"] for faces in ((6, 1, 1), (6, 1))] == [3, 2]


@pytest.mark.parametrize(("move", "body"), [("assist", {"target": 2}), ("protect", {"consequence": 1})])
def test_one_who_could_not_roll_without_a_push_cannot_help_until_they_are_helped(legion, move, body):
    player = legion.player(1)
    legion.play("inflict", character=2, harm=1)
    legion.edit(1, harm=[{"level": 3}])
    legion.edit(2, harm=[{"level": 3}])
    legion.refuses("incapacitated", move, character=1, **body)
    assert list(legion.choices(move, "character")) == [3]
    assert move not in player.next_ids
    legion.play("assist", character=3, target=1)
    assert list(player.choices(move, "character")) == [1]
    legion.play(move, character=1, **body)


@pytest.mark.parametrize("stress", [0, 1, 2])
def test_a_flashback_pays_its_stress(squad, stress):
    assert "I hid a rope" in squad.play("flashback", character=1, stress=stress, text="I hid a rope")["summary"]
    assert squad.sheet()["stress"] == stress


def test_a_fortune_roll_opens_nothing(squad):
    entry = squad.move("fortune-roll", 1, 2, 3, pool=3)
    assert (entry["roll"]["outcome"], entry["changes"]) == ("failure", [])


def test_a_fortune_roll_ticks_the_clock_that_it_names(squad):
    squad.move("fortune-roll", 6, 6, pool=2, clock=1)
    assert squad.filled == 5


def test_a_bargains_clock_must_exist(squad):
    squad.no_roll("unknown-clock", bargain={"price": "troublesome-clock", "clock": 9})


def test_a_troublesome_clock_is_offered_only_where_there_is_a_clock(squad, legion):
    assert "troublesome-clock" in squad.choices("action-roll", "bargain.price")
    assert len(legion.choices("action-roll", "bargain.price")) == 7


@pytest.mark.parametrize("extra", [{"push": ["die"]}, {"trade": True}, {"bonus_dice": 1}, {"against": {"threat": 1}}])
def test_a_setup_by_fortune_takes_nothing_that_belongs_to_an_action(squad, extra):
    refusal = squad.refuses("invalid-request", "setup", character=1, benefit="effect", fortune=1, **extra)
    assert refusal["pointers"] == [f"#/{name}" for name in extra]


@pytest.mark.parametrize(("body", "pool"), [({}, 2), ({"fortune": 0}, 1), ({"fortune": 3}, 4)])
def test_a_setup_by_fortune_rolls_its_pool_and_an_assist_and_risks_nothing(squad, body, pool):
    squad.edit(assisted_by=2, footing="risky")
    squad.declare()
    preview = squad.preview("setup", action="fortune", benefit="effect", **body)
    assert (preview["pool"], preview["stress"], assessed(preview)) == (pool, 0, ("controlled", 0, 0, 0))
    assert preview["stakes"] == {"clock_filled": None, "harm": 0, "death": 0, "lost": 0}
    assert squad.roll(move="setup", action="fortune", benefit="effect", **body)["roll"]["pool"] == pool
    assert (squad.sheet()["assisted_by"], squad.sheet()["footing"], squad.state["attempts"]) == (None, None, [])


def test_a_player_whose_soldier_may_not_roll_is_offered_a_setup_by_fortune_alone(squad):
    for _ in range(3):
        squad.play("inflict", character=1, harm=1)
    inputs = squad.player(1).inputs("setup")
    assert {name: form_field["required"] for name, form_field in inputs.items()} == dict.fromkeys(
        ("character", "benefit", "fortune"), True
    )


@pytest.mark.parametrize(
    ("face", "benefit", "text"),
    [(6, "position", "a safer position"), (6, "effect", "+1 effect for a roll"), (1, "effect", "comes to nothing")],
)
def test_a_setup_says_what_it_is_good_for(squad, face, benefit, text):
    assert text in squad.roll(face, move="setup", character=2, benefit=benefit)["summary"]


def test_the_game_master_may_remove_a_setup(squad):
    squad.roll(6, move="setup", character=2, benefit="effect")
    squad.refuses("not-found", "remove-setup", 2)
    squad.play("remove-setup", 1)
    assert squad.state["setups"] == []


def test_a_campaign_holds_50_setups(squad):
    squad.declare(2, benefit="effect")
    squad.play("judge", attempt=1)
    for _ in range(49):
        squad.move("setup", 6, character=1, benefit="effect", fortune=1)
    assert {"setup", "roll:1"} <= set(squad.next_ids)
    squad.move("setup", 6, character=1, benefit="effect", fortune=1)
    assert not {"setup", "roll:1"} & set(squad.next_ids)
    squad.no_roll("game-full", "setup", benefit="effect")
    squad.no_roll("game-full", "setup", benefit="effect", action="fortune")
    assert squad.roll(6, 1, setup=1)["assessment"]["effect"] == 3


def test_an_assist_is_offered_for_those_who_have_no_helper_yet(squad):
    squad.play("assist", character=1, target=2)
    assert list(squad.player(1).choices("assist", "target")) == [3]
    squad.play("assist", character=1, target=3)
    assert "assist" not in squad.player(1).next_ids
    assert (list(squad.choices("assist", "character")), list(squad.choices("assist", "target"))) == ([2, 3], [1])


@pytest.mark.parametrize(("face", "setups"), [(3, 0), (4, 1)])
def test_a_setup_by_fortune_needs_a_4(squad, face, setups):
    squad.move("setup", face, character=1, benefit="effect", fortune=1)
    assert len(squad.state["setups"]) == setups
