"""How a session tells what happened, and where it stands."""

import pytest

from tests.rules.devils_dice.session import Session


def tell_story(game):
    return game.journal("story").split("\n---\n")[1].partition("## The cast")[0].strip()


def test_a_summary_gives_the_dice_the_outcome_and_what_comes_next(game):
    summary = game.roll("gather-information", "failure", contact="medic")["summary"]
    assert summary.startswith("Gather Information with Dr. Taylor, 4 dice: 3, 1, 1, 1. A failure: ")
    assert summary.endswith("Now Pay the Price.")


@pytest.mark.parametrize(
    ("move", "outcome", "ending"),
    [
        ("reflect", "success", "+1 die on your next roll."),
        ("compel", "success", "+1 die if your next roll is Gather Information."),
        ("stake-out", "mixed", "Go now: Change the Scene."),
        ("face-danger", "mixed", "Choose what it costs you."),
    ],
)
def test_a_summary_ends_on_the_bonus_or_on_what_is_owed(game, move, outcome, ending):
    assert game.roll(move, outcome)["summary"].endswith(ending)


@pytest.mark.parametrize(
    ("move", "outcome", "devil", "beats"),
    [
        ("compel", "mixed", 12, ["compel:mixed"]),
        ("compel", "critical", 12, ["compel:success", "critical"]),
        ("compel", "failure", 55, ["compel:failure", "match:failure"]),
    ],
)
def test_a_roll_is_told_by_its_move_its_outcome_and_any_match(game, move, outcome, devil, beats):
    assert game.roll(move, outcome, devil)["telling"]["beats"] == beats


def test_a_critical_crisis_has_lines_of_its_own_and_tells_its_toll(game):
    game.edit(gear=0)
    telling = game.roll("heart-to-heart", "critical")["telling"]
    assert (telling["beats"], telling["who"], telling["toll"]) == (["heart-to-heart:critical"], "Chessa", "Gear 0 → 3.")
    assert game.choose("raise-health-and-soul")["telling"]["beats"] == ["night-out"]


@pytest.mark.parametrize(("outcome", "is_away"), [("failure", False), ("mixed", True)])
def test_getting_out_of_a_fight_is_told_when_it_happens(game, outcome, is_away):
    game.roll("get-bloody", "mixed")
    game.choose("lose-initiative")
    rolled = game.roll("compel", outcome, to_end_fight=True)
    bought = game.play("devils-bargain")
    assert ["The fight is over" in entry["summary"] for entry in (rolled, bought)] == [is_away, not is_away]
    assert ["end-fight" in entry["telling"]["beats"] for entry in (rolled, bought)] == [is_away, not is_away]


def test_with_no_fight_on_there_is_none_to_get_out_of(game):
    assert game.inputs("compel") == {}
    assert "fight" not in game.roll("compel", "success", to_end_fight=True)["summary"]


def test_a_failure_its_price_and_its_cost_are_one_passage(game):
    game.roll("compel", "failure")
    game.pay(60)
    game.choose("lose-gear")
    (passage,) = [block for block in game.journal().split("\n\n") if block.startswith("> ")]
    assert all(part in passage for part in ("**Compel:**", "**Pay the Price:**", "Gear 3 → 1"))


def test_a_price_that_is_volunteered_after_a_success_is_a_passage_of_its_own(game):
    game.roll("compel", "success")
    game.pay(60)
    assert game.journal().count("\n> ") == 2


def test_a_bargain_is_told_with_its_failure_and_names_the_foe(game):
    game.roll("get-bloody", "failure", foe="the ghoul")
    telling = game.play("devils-bargain")["telling"]
    assert (telling["beats"], telling["who"], telling["toll"]) == (
        ["bargain", "get-bloody:mixed"],
        "the ghoul",
        "Resonance 0 → 1.",
    )
    assert game.journal().count("\n> ") == 1


def test_a_price_that_is_rolled_again_or_made_worse_says_so(game):
    first = game.pay(60)
    again = game.pay(1, 35)
    assert ["rolled again" in entry["summary"] for entry in (first, again)] == [False, True]
    assert ["Worse than that" in entry["telling"]["said"] for entry in (first, again)] == [False, True]
    assert (
        tell_story(game)
        == "It hurts, and it will leave a mark.\n\nNo, not that. Bad gets worse. Worse than that, even."
    )


@pytest.mark.parametrize(("roll", "has_a_twist"), [(33, True), (34, False)])
@pytest.mark.parametrize("move", ["ask-the-devil", "pay-the-price"])
def test_a_match_on_the_devils_pick_asks_for_a_twist(game, move, roll, has_a_twist):
    entry = game.play(move, method="pick-two", likely="Rain", otherwise="Fire", dice={"d100": [roll]})
    assert ("twist" in entry["summary"], bool(entry["envision"]), entry["devil"]["value"]) == (
        has_a_twist,
        has_a_twist,
        roll,
    )


@pytest.mark.parametrize(("roll", "answer", "beats"), [(12, "No.", ["ask"]), (88, "Yes.", ["ask", "ask:match"])])
def test_a_question_is_told_with_its_answer(game, roll, answer, beats):
    entry = game.ask(question="Is it locked?", dice={"d100": [roll]})
    assert (entry["telling"]["said"], entry["telling"]["beats"]) == (f"“Is it locked?” {answer}", beats)
    assert "“Is it locked?”" in entry["summary"]


def test_an_answer_with_no_question_is_in_the_journal_and_not_in_the_story(game):
    game.ask(dice={"d100": [80]})
    assert ("**Ask the Devil:** Yes." in game.journal(), tell_story(game)) == (True, "")


@pytest.mark.parametrize(
    ("fields", "summary"),
    [
        ({"health": 3}, "Nothing changes."),
        ({"contacts": {"medic": {"lost": True}}}, "The sheet is edited: Her medic is lost."),
        ({"contacts": {"haunt": {"name": "The pier"}}}, "The sheet is edited: Her haunt is now The pier."),
        ({"contacts": {"handler": {"description": "Gone"}}}, "The sheet is edited: Her handler has a new description."),
    ],
)
def test_an_edit_tells_only_what_it_changed(game, fields, summary):
    assert game.edit(**fields)["summary"] == summary


@pytest.mark.parametrize(
    ("fields", "summary", "beats"),
    [
        ({"status": "open"}, "Contract reopened: Rob him.", ["contract:open"]),
        ({"task": "Lie low"}, "Contract rewritten: Lie low.", []),
        ({"status": "abandoned", "task": "Run"}, "Contract abandoned and rewritten: Run.", ["contract:abandoned"]),
    ],
)
def test_a_contracts_edit_says_what_became_of_it(game, fields, summary, beats):
    game.roll("sign-a-contract", "mixed", task="Rob him")
    game.play("edit-contract", 1, status="fulfilled")
    entry = game.play("edit-contract", 1, **fields)
    assert (entry["summary"], entry["telling"]["beats"]) == (summary, beats)


@pytest.mark.parametrize(
    ("ratings", "prompt"),
    [
        ({"soul": 0, "gear": 0}, "Your soul is at 0: you need a Heart to Heart (Morgan's coven), now."),
        ({"vices": 0}, "Your vices have run dry"),
        ({"health": 0, "contacts": {"medic": {"lost": True}}}, "nobody left to call"),
    ],
)
def test_a_crisis_says_why_it_is_due(game, ratings, prompt):
    game.edit(**ratings)
    assert prompt in game.state["pending"]["prompt"]


def test_the_standing_gives_her_ratings_her_foe_and_her_bonus(game):
    game.roll("get-bloody", "mixed", foe="the ghoul")
    assert game.standing["pending"] == ["Get Bloody. Choose where it hurts."]
    game.choose("lose-health")
    game.roll("compel", "success")
    assert game.standing["sheet"] == [
        "Health 1 (broken), Soul 3 (confident), Gear 3 (well off), Vices 3 (drunk), Resonance 0.",
        "Fighting the ghoul (dangerous).",
        "+1 die on Gather Information.",
    ]


def test_only_open_contracts_are_at_stake_and_the_newest_comes_first(game):
    for task in ("One", "Two", "Three"):
        game.roll("sign-a-contract", "mixed", task=task)
    game.play("edit-contract", 2, status="abandoned")
    assert (game.standing["at_stake"], game.standing["pending"]) == (["Contract 3: Three.", "Contract 1: One."], [])


def test_the_standing_and_the_journal_mark_a_lost_contact_and_no_other(game):
    game.lose("supplier")
    assert "Dr. Taylor (medic), Chessa (supplier, lost)" in game.standing["background"][1]
    assert ["now lost" in line for line in game.standing["portrait"][3:]] == [False, True, False, False]
    assert ("**My supplier, lost:** Chessa" in game.journal(), "**My medic:**" in game.journal()) == (True, True)


def test_the_standing_follows_the_story_from_the_first_job_to_her_fate(game):
    game.play("opening", dice={"d100": [1, 1, 1, 2]})
    assert all(part in game.standing["pending"][0] for part in ("Oasis", "Search / Angel", "Sign a Contract"))
    game.edit(vices=0)
    game.roll("face-to-face", "failure")
    assert "Say why she made the deal" in game.standing["pending"][0]
    game.play("ending", reason="Love")
    assert "The end" not in game.journal("story")
    game.roll("face-danger", "failure")
    assert game.standing["pending"][:2] == ["Why she made the deal: Love.", "The Devil kept her soul."]
    assert "sequel" in game.standing["pending"][2]
    assert ("The Devil kept her soul." in game.journal(), "*The end.*" in game.journal("story")) == (True, True)


def test_during_the_prologue_the_journal_and_the_standing_have_the_answers_so_far():
    game = Session.create(prologue="guided")
    summary = game.play("prologue", die=6)["summary"]
    for text in (summary, game.journal(), game.journal("story"), game.standing["sheet"][0]):
        assert "The last woman you want to cross" in text
    for text in (summary, game.standing["pending"][0]):
        assert "what went so wrong" in text


@pytest.mark.parametrize(
    ("outcome", "line"),
    [
        ("failure", "I go for the ghoul"),
        ("mixed", "I trade blows with the ghoul"),
        ("critical", "I put the ghoul down"),
    ],
)
def test_a_game_from_before_tellings_were_kept_is_still_told_from_its_facts(game, outcome, line):
    game.roll("sign-a-contract", "mixed", task="Rob him")
    game.ask(question="Is it locked?", dice={"d100": [80]})
    game.roll("reflect", "mixed")
    game.play("devils-bargain")
    game.roll("face-danger", "mixed")
    game.choose("lose-health")
    game.roll("get-bloody", outcome, foe="the ghoul")
    if game.pending:
        game.play("waive")
    game.play("ending", reason="Love")
    game.roll("compel", "success")
    export = game.export()
    export["log"] = [entry | {"telling": None} for entry in export["log"]]
    story = tell_story(game.import_copy(export))
    for part in (
        "The job: Rob him.",
        "“Is it locked?” Yes.",
        "The Devil smiles",
        "I get hurt.",
        line,
        "the deal. Love.",
    ):
        assert part in story
    assert story.endswith("leave the Devil the bill.\n\n*The end.*")


@pytest.mark.parametrize(("roll", "pick"), [(26, "likely one: Rain"), (25, "long shot: Fire")])
def test_of_two_options_the_summary_says_which_came_up(game, roll, pick):
    assert pick in game.ask(method="pick-two", likely="Rain", otherwise="Fire", dice={"d100": [roll]})["summary"]


@pytest.mark.parametrize(
    ("outcome", "waived"), [("mixed", "the choice from Face Danger"), ("failure", "Pay the Price")]
)
def test_a_waiver_says_what_was_waived(game, outcome, waived):
    game.roll("face-danger", outcome)
    assert game.play("waive")["summary"].startswith(f"Waived: {waived}.")


def test_a_contact_who_comes_back_is_told_as_back(game):
    game.lose("medic")
    assert "medic is back" in game.edit(contacts={"medic": {"lost": False}})["summary"]


def test_a_roll_with_nobody_names_nobody(game):
    assert game.roll("compel", "mixed")["summary"].startswith("Compel, 2 dice: 5, 4. A mixed success")
