import pytest

from tests.rules.games import verify_export


def ask(game, *rolls, **body):
    return game.play("ask-the-devil", dice={"d100": list(rolls)}, **body)


@pytest.mark.parametrize(
    ("odds", "first_yes"),
    [("almost-certain", 11), ("likely", 26), ("50-50", 51), ("unlikely", 76), ("small-chance", 91), ("50/50", 51)],
)
def test_each_likelihood_says_yes_from_its_threshold(game, odds, first_yes):
    answers = [ask(game, roll, odds=odds)["answer"] for roll in (1, first_yes - 1, first_yes, 100)]
    assert answers == ["no", "no", "yes", "yes"]


def test_the_odds_are_even_unless_named(game):
    assert [ask(game, roll)["answer"] for roll in (50, 51)] == ["no", "yes"]


def test_every_d100_shows_its_two_dice_and_00_is_a_matching_100(game):
    matches = {11, 22, 33, 44, 55, 66, 77, 88, 99, 100}
    for value in range(1, 101):
        tens = value // 10 % 10
        ones = value % 10
        assert ask(game, value)["devil"] == {"value": value, "tens": tens, "ones": ones, "match": value in matches}


@pytest.mark.parametrize("value", [0, 101])
def test_a_d100_runs_from_1_to_100(game, value):
    game.refuses("invalid-request", "ask-the-devil", dice={"d100": [value]})


def test_of_two_options_the_likely_one_comes_from_26(game):
    answers = [ask(game, roll, method="pick-two", likely="Door", otherwise="Roof")["answer"] for roll in (25, 26)]
    assert answers == ["Roof", "Door"]


def test_a_spark_rolls_all_four_word_tables(game):
    results = ask(game, 1, 2, 3, 1, method="spark")["oracle"]["results"]
    assert [(result["table"], result["text"]) for result in results] == [
        ("action", "Search"),
        ("target", "Angel"),
        ("location", "Network"),
        ("hidden", "Inside a mall"),
    ]


def test_a_conclusion_is_taken_as_given(game):
    entry = game.play("ask-the-devil", method="conclusion", question="Who?", answer="The butler")
    assert (entry["answer"], entry["dice"], entry["devil"]) == ("The butler", [], None)


def test_he_answers_whatever_is_pending_and_leaves_it_pending(game):
    game.roll("face-danger", "mixed")
    assert ask(game, 80)["changes"] == []
    assert game.pending == ("choice", "face-danger")


@pytest.mark.parametrize(
    "body",
    [{"method": "conclusion"}, {"method": "pick-two"}, {"method": "spark", "odds": "likely"}, {"odds": "maybe"}],
)
def test_each_method_takes_its_own_fields(game, body):
    game.refuses("invalid-request", "ask-the-devil", **body)


@pytest.mark.parametrize(
    ("method", "required", "optional", "rolls"),
    [
        ("yes-no", set(), {"question", "odds"}, True),
        ("pick-two", {"likely", "otherwise"}, {"question"}, True),
        ("spark", set(), {"question"}, True),
        ("conclusion", {"answer"}, {"question"}, False),
    ],
)
def test_each_methods_form_has_its_own_fields(game, method, required, optional, rolls):
    action = game.action(f"ask-the-devil:{method}")
    assert {field["name"] for field in action["inputs"] if field["required"]} == required
    assert {field["name"] for field in action["inputs"] if not field["required"]} == optional
    assert (action["body"], action["rolls"]) == ({"method": method}, rolls)


def test_the_log_shows_the_odds_that_were_used(game):
    assert ask(game, 50)["request"] == {"method": "yes-no", "odds": "50-50"}


def test_an_export_whose_devil_does_not_match_his_dice_fails_to_verify(game):
    ask(game, 50)
    export = game.export()
    assert verify_export(export)["wrong"] == []
    export["log"][-1]["dice"][0]["face"] = 51
    assert len(verify_export(export)["wrong"]) == 1
