"""How a campaign tells what happened, and where it stands."""

import pytest


def test_the_journal_bolds_only_headings_and_tells_healing(squad):
    squad.roll(1, 1)
    squad.play("suffer", consequence=1, option="harm", text="Cut")
    squad.edit(harm=[])
    assert squad.edit()["summary"] == "Nothing changes."
    assert [line for line in squad.journal().splitlines() if line.startswith("> ")][-2:] == [
        "> **Vey rolls Skirmish (risky):** a failure (1, 1). Vey fought at close quarters. It went wrong. "
        "Vey: level 2 harm (Cut). (Dice entered by hand.)",
        "> Vey's sheet is edited. Vey: healed of level 2 harm (Cut).",
    ]


def test_a_full_clock_is_no_longer_at_stake(legion):
    legion.play("add-clock", name="Done", segments=4, filled=4)
    legion.play("add-clock", name="Begun", segments=4, filled=3)
    assert legion.standing["at_stake"] == ["Clock 2, Begun: 3 of 4."]


@pytest.mark.parametrize(
    ("sheet", "weights", "toll", "upshot"),
    [
        ({}, {"harm": 1, "text": "A cut"}, "Vey: level 1 harm (A cut).", "Vey was hurt (A cut)."),
        ({}, {"harm": 4}, "Vey: dead.", "Vey died."),
        ({}, {"corruption": 2}, "Vey: corruption 0 → 2.", "Vey felt the corruption take hold."),
        ({}, {"corruption": 7}, "Vey: blight 0 → 1.", "Vey showed the marks of blight."),
        ({"stress": 2}, {}, None, None),
    ],
)
def test_a_consequence_is_told_in_numbers_and_for_the_story_in_words(squad, sheet, weights, toll, upshot):
    squad.edit(**sheet)
    telling = squad.take(**weights)["telling"]
    assert (telling["toll"], telling["upshot"]) == (toll, upshot)


@pytest.mark.parametrize(("stress", "upshot"), [(1, None), (2, "Vey broke under the strain.")])
def test_the_story_tells_a_trauma_and_no_lesser_stress(squad, stress, upshot):
    squad.edit(stress=4)
    assert squad.play("flashback", character=1, stress=stress, text="A plan")["telling"]["upshot"] == upshot


@pytest.mark.parametrize(("filled", "is_told"), [(4, False), (5, True), (8, False)])
def test_a_clock_is_told_as_full_when_it_fills(squad, filled, is_told):
    squad.play("edit-clock", 1, filled=filled)
    entry = squad.move("fortune-roll", 6, pool=1, clock=1)
    assert ("It is full" in entry["summary"]) == is_told
    assert ("The gate" in (entry["telling"]["upshot"] or "")) == is_told


@pytest.mark.parametrize(("time", "is_told"), [(8, False), (9, True), (10, False)])
def test_an_omen_is_told_when_its_season_fills(squad, time, is_told):
    squad.play("edit-tracks", time=time)
    entry = squad.play("pass-time")
    assert ["The South Falls" in text for text in (entry["summary"], entry["telling"]["upshot"] or "")] == [is_told] * 2


def test_a_summary_tells_each_track_and_store_that_moved_and_no_other(squad):
    squad.play("edit-tracks", stores={"food": 2, "shot": 1})
    summary = squad.play("edit-tracks", time=2, intel=1, campaign_actions=1, stores={"food": None})["summary"]
    assert summary == "The tracks are set. Time 0 → 2. Intel 0 → 1. Campaign actions 0 → 1. Food 2 → none."


def test_a_summary_tells_each_mark_on_a_sheet(squad):
    squad.edit(playbook="sniper", xp={"prowess": 1})
    summary = squad.roll(6, 6, action="shoot", position="desperate", specialist=True)["summary"]
    assert summary.endswith("Vey: prowess xp 1 → 2, Aim used (1 of 1).")


def test_the_standing_gives_each_soldiers_marks_and_only_the_status_of_the_fallen(squad):
    squad.edit(
        playbook="medic", armor=1, harm=[{"level": 1, "text": "Cut"}], footing="risky", xp={"free": 2}, items=["Rope"]
    )
    squad.edit(2, status="dead")
    assert squad.standing["sheet"][1:] == [
        "Vey (character 1, medic): stress 0 of 6, armor 1, level 1 harm (Cut), on risky footing, doctor 1 of 1 left, "
        "xp 2; skirmish 2; threat 2.",
        "Ilse (character 3): stress 0 of 6; skirmish 1; threat 1.",
        "Osk (character 2): dead.",
    ]
    assert squad.standing["portrait"] == ["Vey's items: Rope"]


def test_the_standing_gives_the_mission_or_else_the_actions_to_spend(squad):
    squad.play("edit-tracks", time=30, campaign_actions=2, stores={"food": 3})
    tracks, late, actions, stores = squad.standing["sheet"][:4]
    assert tracks == "Time 30 of 30, Pressure 0, Morale 7, Supply 2, Intel 0."
    assert ("too late" in late, "2 campaign actions" in actions, "food 3" in stores) == (True, True, True)
    squad.move("engagement", 4, goal="The bridge", squad=[1], pool=1)
    assert squad.standing["sheet"][2:4] == ["Mission, begun risky: The bridge.", stores]


def test_the_standing_says_what_is_open_and_whose_turn_it_is(squad):
    squad.play("inflict", character=3, harm=2, severity=1)
    squad.declare(1)
    squad.judged(2)
    consequence, waiting, judged = squad.standing["pending"]
    assert "Ilse: harm 2 and severity 1" in consequence
    assert "“Hold the gate”. It is the game master's turn" in waiting
    assert "risky and standard. It is Osk's turn" in judged


def test_the_journal_closes_with_the_roster_and_the_story_with_those_who_marched(squad):
    squad.edit(2, status="dead")
    assert "- **Vey:** stress 0 of 6\n- **Osk:** dead" in squad.journal()
    assert "- **The gate:** 0 of 8" in squad.journal()
    assert "Vey, Osk (dead) and Ilse." in squad.journal("story")


@pytest.mark.parametrize(
    ("harm", "option", "beats", "said"),
    [
        (2, "harm", ["harm"], None),
        (4, "harm", ["harm"], "A spear."),
        (0, "harm", ["unhurt"], "A spear."),
        (2, "none", ["unhurt"], "A spear."),
        (2, "complication", ["complication"], "A spear."),
    ],
)
def test_the_words_of_a_consequence_are_told_unless_a_wound_keeps_them(squad, harm, option, beats, said):
    squad.roll(1, 1)
    squad.play("edit-consequence", 1, harm=harm)
    telling = squad.play("suffer", consequence=1, option=option, text="A spear")["telling"]
    assert (telling["beats"], telling["said"], telling["who"]) == (beats, said, "Vey")


@pytest.mark.parametrize(
    ("move", "body"),
    [
        ("resist", {"consequence": 1, "attribute": "prowess"}),
        ("engagement", {"goal": "The bridge", "squad": [1], "pool": 1}),
        ("advance", {}),
        ("campaign-action", {"kind": "acquire-assets", "pool": 1}),
    ],
)
def test_a_roll_that_is_no_success_or_failure_is_not_called_one(squad, move, body):
    squad.play("inflict", character=1, harm=1)
    text = squad.play(move, **body)["summary"] + squad.journal()
    assert ("success" in text, "failure" in text, ":** rolled " in text) == (False, False, True)


def test_resisting_armor_and_protecting_are_told_in_the_passage_of_their_roll(squad):
    squad.edit(2, armor=1)
    squad.roll(1, 1, goal="Hold the gate")
    squad.play("protect", consequence=1, character=2)
    squad.play("use-armor", consequence=1)
    squad.move("resist", 6, consequence=1, attribute="prowess")
    (passage,) = [block for block in squad.journal().split("\n\n") if "Hold the gate" in block]
    assert all(part in passage for part in ("Osk stepped in front of Vey", "armor 1 → 0", "Osk resists"))


@pytest.mark.parametrize(("move", "body"), [("inflict", {"harm": 1}), ("use-specialist", {})])
def test_the_journal_keeps_the_words_that_a_move_was_sent_with(squad, move, body):
    squad.edit(playbook="medic")
    squad.play(move, character=1, text="The roof comes down", **body)
    assert "The roof comes down" in squad.journal()
