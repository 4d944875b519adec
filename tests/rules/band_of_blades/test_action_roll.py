"""An action roll's pool, its assessment and the consequence that it opens."""

from itertools import product

import pytest

from tests.rules.band_of_blades.campaign import AID, Campaign, assessed

MATRIX = list(
    product({"controlled": 1, "risky": 2, "desperate": 3}.items(), {"limited": 1, "standard": 2, "great": 3}.items())
)
WOUND = {"level": 1, "text": "bruised"}


@pytest.mark.parametrize(("danger", "gain"), MATRIX)
def test_each_cell_of_the_matrix(squad, danger, gain):
    position, harm = danger
    effect, ticks = gain
    assert assessed(squad.roll(4, 1, position=position, effect=effect, clock=1)) == (position, ticks, ticks, harm)
    assert (squad.filled, squad.consequence["harm"], squad.consequence["severity"]) == (ticks, harm, harm)
    cell = {"position": position, "effect": effect, "harm": harm, "ticks": ticks}
    assert cell in AID["matrix"]


def test_threat_2_against_3_at_risky_and_standard_on_a_4_is_harm_3_and_1_tick(squad):
    entry = squad.roll(4, 2, against={"threat": 3}, clock=1)
    assert assessed(entry) == ("risky", 1, 1, 3)
    assert "risky, +1 for threat: harm 3" in entry["summary"].lower()
    assert entry["created_id"] == squad.consequence["id"]


@pytest.mark.parametrize(
    ("faces", "body", "expected"),
    [
        ((6, 1), {}, ("risky", 2, 2, 0)),
        ((6, 6), {}, ("risky", 3, 3, 0)),
        ((3, 1), {}, ("risky", 2, 0, 2)),
        ((5, 1), {"potency": True, "bonus_effect": 1}, ("risky", 4, 4, 2)),
        ((5, 1), {"against": {"scale": 3}}, ("risky", 0, 0, 4)),
        ((5, 1), {"against": {"scale": 3, "threat": 1}, "scale": 2}, ("risky", 2, 2, 2)),
        ((5, 1), {"against": {"threat": 0}, "position": "controlled"}, ("controlled", 4, 4, 0)),
        ((5, 1), {"against": {"threat": 5}, "effect": "zero", "potency": True}, ("risky", 0, 0, 5)),
        ((5, 1), {"effect": "Extreme", "trade": True}, ("desperate", 5, 5, 3)),
    ],
)
def test_the_assessment(squad, faces, body, expected):
    assert assessed(squad.roll(*faces, **body)) == expected


@pytest.mark.parametrize(
    ("stated", "threat", "position", "harm"),
    [("risky", 3, "desperate", 4), ("risky", 0, "controlled", 0), ("desperate", 4, "desperate", 5)],
)
def test_the_gap_can_move_the_position(stated, threat, position, harm):
    squad = Campaign.muster(house_rules={"gap_moves_position": True})
    assert assessed(squad.roll(4, 1, position=stated, against={"threat": threat}))[::3] == (position, harm)


def test_all_36_pairs_of_an_empty_pool_keep_the_lower_and_are_never_critical(squad):
    outcomes = {1: "failure", 2: "failure", 3: "failure", 4: "mixed", 5: "mixed", 6: "success"}
    for pair in product(range(1, 7), repeat=2):
        roll = squad.roll(*pair, action="sway")["roll"]
        assert (roll["pool"], roll["kept"], roll["outcome"], roll["devil"]) == (0, min(pair), outcomes[min(pair)], None)
        squad.play("undo")


@pytest.mark.parametrize(
    ("position", "face", "options"),
    [
        ("controlled", 4, "harm complication reduced-effect worse-position withdraw"),
        ("controlled", 1, "withdraw risky-opportunity"),
        ("risky", 4, "harm complication reduced-effect worse-position"),
        ("risky", 1, "harm complication lost-opportunity"),
        ("desperate", 4, "harm complication"),
        ("desperate", 1, "harm complication lost-opportunity"),
    ],
)
def test_the_options_of_a_consequence(squad, position, face, options):
    squad.roll(face, 1, position=position)
    assert squad.consequence["options"] == options.split()


def test_level_1_harm_costs_effect_and_level_2_a_die_unless_ignored(squad):
    squad.edit(harm=[WOUND, WOUND, {"level": 2, "text": "cut"}])
    assert squad.roll(6)["assessment"]["effect"] == 1
    assert squad.roll(6, 1, ignore_harm=[1, 2])["assessment"]["effect"] == 2


def test_level_3_harm_needs_a_push_or_a_helper(squad):
    squad.edit(harm=[{"level": 3, "text": "shot"}])
    squad.no_roll("incapacitated")
    squad.roll(6, 1, push=["act"])
    squad.roll(6, 1, ignore_harm=[3])
    squad.play("assist", character=2, target=1)
    squad.roll(6, 1, 1)
    assert squad.sheet()["stress"] == 2


def test_three_open_consequences_hold_up_only_that_character(squad):
    for _ in range(3):
        squad.roll(1, 1)
    squad.no_roll("consequences-open")
    squad.no_roll("consequences-open", "teamwork", members=[{"character": 2}])
    assert len(squad.roll(6, 6, 1, move="teamwork", character=2, members=[{"character": 1}])["rolls"]) == 2


def test_the_roll_stands_even_if_its_cost_ends_the_character(squad):
    squad.edit(stress=5, trauma=1)
    entry = squad.roll(4, 1, 1, push=["die"], clock=1)
    assert (squad.sheet()["status"], squad.filled, entry["created_id"]) == ("lost", 2, None)
    assert squad.state["consequences"] == []


def test_a_preview_gives_the_working_and_changes_nothing(squad):
    before = squad.state
    preview = squad.preview(against={"threat": 3}, push=["effect"])
    assert (preview["pool"], preview["stress"], assessed(preview)) == (2, 2, ("risky", 2, 2, 3))
    assert preview["odds"] == pytest.approx(
        {"failure": 9 / 36, "mixed": 16 / 36, "success": 10 / 36, "critical": 1 / 36}
    )
    assert squad.state == before


@pytest.mark.parametrize(
    ("code", "body", "named"),
    [
        ("invalid-request", {"action": "juggle"}, "skirmish"),
        ("invalid-request", {"push": ["die"], "bargain": {"price": "betrayal"}}, "bargain"),
        ("invalid-request", {"push": ["die", "die"]}, "twice"),
        ("invalid-request", {"against": {"scale": 8}}, "against.scale"),
        ("invalid-request", {"bargain": {"price": "troublesome-clock"}}, "bargain.clock"),
        ("unknown-character", {"character": 9}, "9"),
        ("unknown-clock", {"clock": 9}, "9"),
        ("unknown-setup", {"setup": 9}, "9"),
        ("nothing-to-trade", {"position": "desperate", "trade": True}, "desperate"),
    ],
)
def test_bad_input_says_why_and_draws_no_die(squad, code, body, named):
    assert named in squad.no_roll(code, **body)["detail"]
    assert squad.roll()["dice"][0]["draw"] == 0


def test_a_dead_character_does_not_act(squad):
    squad.take(harm=4)
    assert "dead" in squad.no_roll("not-active")["detail"]


@pytest.mark.parametrize(
    ("sheet", "body", "sources"),
    [
        ({}, {"bonus_dice": 2}, {"skirmish": 2, "bonus dice": 2}),
        ({}, {"action": "sway", "push": ["die"]}, {"sway": 0, "push": 1}),
        ({}, {"bargain": {"price": "betrayal"}}, {"skirmish": 2, "devil's bargain": 1}),
        ({"assisted_by": 2, "harm": [{"level": 2}]}, {}, {"skirmish": 2, "assist": 1, "level 2 harm": -1}),
    ],
)
def test_a_pool_names_each_of_its_sources(squad, sheet, body, sources):
    squad.edit(**sheet)
    assert {source["reason"]: source["dice"] for source in squad.roll(**body)["roll"]["sources"]} == sources


def test_the_summary_shows_the_pool_the_working_and_what_hangs_over_the_roller(squad):
    summary = squad.roll(4, 1, 1, push=["die"], trade=True, clock=1)["summary"]
    for part in (
        "Vey rolls Skirmish (skirmish 2, +1 for push), 3 dice: 4, 1, 1. A mixed success.",
        "Risky, worse for trade: desperate. Standard, +1 for trade: effect 3. Desperate: harm 3.",
        "hangs over Vey: level 3 harm or a complication (3).",
        "“The gate” 0 → 3 of 8. Vey: stress 0 → 2.",
    ):
        assert part in summary


def test_a_failure_tells_no_effect_and_a_position_that_stays_is_not_worked_out(squad):
    assert "A failure. Risky: harm 2. Consequence" in squad.roll(1, 1)["summary"]


def test_a_preview_tells_the_pool_and_what_the_roll_would_cost(squad):
    summary = squad.preview(push=["effect"], bargain={"price": "gain-corruption", "amount": 2})["summary"]
    assert all(part in summary for part in ("3 dice", "effect 3", "2 stress", "2 corruption"))
    assert squad.preview(action="sway")["summary"].startswith("No dice")
    assert "stress" not in squad.preview()["summary"]


def test_at_200_open_consequences_no_other_opens(squad):
    squad.play("inflict", character=1, harm=1)
    export = squad.export()
    export["campaign"]["consequences"] = [squad.consequence | {"id": number} for number in range(1, 200)]
    export["engine"]["last_ids"]["consequence"] = 199
    full = squad.import_copy(export)
    full.roll(1, character=2)
    full.no_roll("game-full", character=2)
    full.refuses("game-full", "inflict", character=2, harm=1)
    assert not {"action-roll", "declare", "inflict"} & set(full.next_ids)


def test_a_setup_for_position_is_told_as_safer(squad):
    squad.roll(6, move="setup", character=2, benefit="position")
    assert "Risky, safer for setup: controlled." in squad.roll(setup=1)["summary"]
