import pytest

from tests.rules.games import refused
from tests.rules.oracles.rolling import ask_oracle, list_rows

MATCHES = {11, 22, 33, 44, 55, 66, 77, 88, 99, 100}
PRICE_STARTS = [1, 3, 6, 10, 17, 24, 33, 42, 51, 60, 69, 78, 86, 91, 95, 99]
WORDS = {
    "action": {1: "Search", 21: "Solicit", 61: "Question", 100: "Spy"},
    "target": {1: "Librarian", 45: "ECB team on a mission", 84: "Neighbourhood watch", 100: "Conspiracy theorist"},
    "location": {1: "Oasis", 32: "Fairy ring of mushrooms", 77: "Scrying pool", 100: "Chapel"},
    "hidden": {1: "Inside a mall", 59: "On a beach", 100: "Inside the local aquarium"},
}
ORACLES = {*WORDS, "pay-the-price", "secret-location", "mystery", "yes-no"}


@pytest.mark.parametrize("oracle", WORDS)
def test_each_face_of_a_word_table_gives_its_own_row(oracle):
    rows = list_rows(oracle)
    assert [(row["min"], row["max"]) for row in rows] == [(face, face) for face in range(1, 101)]
    assert len({row["text"] for row in rows}) == 100
    assert {face: rows[face - 1]["text"] for face in WORDS[oracle]} == WORDS[oracle]
    for face, row in enumerate(rows, 1):
        result = {"table": oracle, "roll": face, "match": face in MATCHES, "text": row["text"], "dice": None}
        assert ask_oracle(oracle, face) == {"oracle": oracle, "text": row["text"], "results": [result]}


def test_pairs_roll_their_two_tables_in_order():
    assert ask_oracle("secret-location", 1, 1)["text"] == "Oasis, hidden inside a mall"
    results = ask_oracle("mystery", 21, 1)["results"]
    assert [(each["table"], each["text"]) for each in results] == [("action", "Solicit"), ("target", "Librarian")]


@pytest.mark.parametrize(
    ("params", "noes"),
    [
        ({"odds": "almost-certain"}, 10),
        ({"odds": "likely"}, 25),
        ({}, 50),
        ({"odds": "unlikely"}, 75),
        ({"odds": "small-chance"}, 90),
    ],
)
def test_yes_or_no_on_every_face(params, noes):
    answers = [ask_oracle("yes-no", face, **params)["text"] for face in range(1, 101)]
    assert answers == ["no"] * noes + ["yes"] * (100 - noes)


def test_every_face_of_the_price_table_lands_on_its_row():
    rows = list_rows("pay-the-price")
    assert [row["min"] for row in rows] == PRICE_STARTS
    assert [row["max"] + 1 for row in rows] == [*PRICE_STARTS[1:], 101]
    for row, rerolls in zip(rows, [[60], *[[]] * 14, [3, 6]], strict=True):
        for face in range(row["min"], row["max"] + 1):
            results = ask_oracle("pay-the-price", face, *rerolls)["results"]
            assert [each["roll"] for each in results] == [face, *rerolls]
            assert results[0]["text"] == row["text"]


def test_a_seed_repeats_a_roll():
    assert (
        ask_oracle("mystery", seed="noir") == ask_oracle("mystery", seed="noir") != ask_oracle("mystery", seed="blanc")
    )


@pytest.mark.parametrize(("oracle", "rolls"), [("action", [1, 2]), ("mystery", [1]), ("pay-the-price", [1])])
def test_entered_rolls_must_fit_the_oracle(oracle, rolls):
    refused("dice-count", ask_oracle, oracle, *rolls)


def test_an_unknown_oracle_is_not_found(game):
    refused("not-found", ask_oracle, "tarot")
    game.refuses("not-found", "oracle", "tarot")


@pytest.mark.parametrize("oracle", sorted(ORACLES))
def test_a_session_logs_the_same_roll_and_pays_nothing_for_it(game, oracle):
    entry = game.play("oracle", oracle)
    rolls = [die["face"] for die in entry["dice"]]
    assert (entry["kind"], entry["oracle"], entry["changes"]) == ("oracle", ask_oracle(oracle, *rolls), [])
    assert entry["dice"][0]["draw"] == 8
    assert game.log()[-1] == entry
    assert game.play("oracle", oracle, dice={"d100": rolls})["oracle"] == entry["oracle"]
    assert game.state["pending"] is None
