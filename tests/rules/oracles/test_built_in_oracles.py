import pytest

from tests.support.games import Game, problem

MATCHES = {11, 22, 33, 44, 55, 66, 77, 88, 99, 100}
PRICE_STARTS = [1, 3, 6, 10, 17, 24, 33, 42, 51, 60, 69, 78, 86, 91, 95, 99]
WORDS = {
    "action": {1: "Search", 21: "Solicit", 61: "Question", 100: "Spy"},
    "target": {1: "Librarian", 45: "ECB team on a mission", 84: "Neighbourhood watch", 100: "Conspiracy theorist"},
    "location": {1: "Oasis", 32: "Fairy ring of mushrooms", 77: "Scrying pool", 100: "Chapel"},
    "hidden": {1: "Inside a mall", 59: "On a beach", 100: "Inside the local aquarium"},
}
ORACLES = {*WORDS, "pay-the-price", "secret-location", "mystery", "yes-no"}


def consult(api, oracle, *rolls, **params):
    response = api.get(f"/oracles/{oracle}", params={"roll": list(rolls), **params})
    assert response.status_code == 200, response.text
    return response.json()


def rows_of(api, oracle):
    [table] = api.get(f"/oracles/{oracle}/tables").json()["items"]
    return table["rows"]


def test_every_oracle_is_listed_and_rolls_afresh(api):
    assert {item["id"] for item in api.get("/oracles").json()["items"]} == ORACLES
    for oracle in ORACLES:
        response = api.get(f"/oracles/{oracle}")
        assert response.json()["oracle"] == oracle
        assert "no-store" in response.headers["cache-control"]
        assert "no-store" not in api.get(f"/oracles/{oracle}/tables").headers.get("cache-control", "")


@pytest.mark.parametrize("oracle", WORDS)
def test_each_face_of_a_word_table_gives_its_own_row(api, oracle):
    rows = rows_of(api, oracle)
    assert [(row["min"], row["max"]) for row in rows] == [(face, face) for face in range(1, 101)]
    assert len({row["text"] for row in rows}) == 100
    assert {face: rows[face - 1]["text"] for face in WORDS[oracle]} == WORDS[oracle]
    for face, row in enumerate(rows, 1):
        result = {"table": oracle, "roll": face, "match": face in MATCHES, "text": row["text"], "dice": None}
        assert consult(api, oracle, face) == {"oracle": oracle, "text": row["text"], "results": [result]}


def test_pairs_roll_their_two_tables_in_order(api):
    assert consult(api, "secret-location", 1, 1)["text"] == "Oasis, hidden inside a mall"
    results = consult(api, "mystery", 21, 1)["results"]
    assert [(each["table"], each["text"]) for each in results] == [("action", "Solicit"), ("target", "Librarian")]


@pytest.mark.parametrize(
    ("params", "noes"),
    [
        ({"odds": "almost-certain"}, 10),
        ({"odds": "likely"}, 25),
        ({}, 50),
        ({"odds": "unlikely"}, 75),
        ({"odds": "Small Chance"}, 90),
    ],
)
def test_yes_or_no_on_every_face(api, params, noes):
    answers = [consult(api, "yes-no", face, **params)["text"] for face in range(1, 101)]
    assert answers == ["no"] * noes + ["yes"] * (100 - noes)


def test_yes_or_no_takes_its_odds_however_it_is_spelled(api):
    assert [consult(api, "Yes_No", face, odds="likely")["text"] for face in (25, 26)] == ["no", "yes"]


def test_every_face_of_the_price_table_lands_on_its_row(api):
    rows = rows_of(api, "pay-the-price")
    assert [row["min"] for row in rows] == PRICE_STARTS
    assert [row["max"] + 1 for row in rows] == [*PRICE_STARTS[1:], 101]
    for row, rerolls in zip(rows, [[60], *[[]] * 14, [3, 6]], strict=True):
        for face in range(row["min"], row["max"] + 1):
            results = consult(api, "pay-the-price", face, *rerolls)["results"]
            assert [each["roll"] for each in results] == [face, *rerolls]
            assert results[0]["text"] == row["text"]


def test_a_seed_repeats_a_roll(api):
    first, again, other = (consult(api, "mystery", seed=seed) for seed in ("noir", "noir", "blanc"))
    assert first == again != other


@pytest.mark.parametrize(
    "query",
    [
        "action?roll=0",
        "action?roll=101",
        "action?roll=1&roll=2",
        "mystery?roll=1",
        "pay-the-price?roll=1",
        "yes-no?odds=x",
    ],
)
def test_entered_rolls_must_fit_the_oracle(api, query):
    problem(api.get(f"/oracles/{query}"), 422)


def test_an_unknown_oracle_is_not_found(api):
    problem(api.get("/oracles/tarot"), 404)
    problem(api.get("/oracles/tarot/tables"), 404)
    Game.create(api).refused(404, None, "/oracles/tarot")


@pytest.mark.parametrize("oracle", sorted(ORACLES))
def test_a_session_logs_the_same_roll_and_pays_nothing_for_it(api, oracle):
    game = Game.create(api)
    entry = game.do(f"/oracles/{oracle}")
    rolls = [die["face"] for die in entry["dice"]]
    assert (entry["kind"], entry["oracle"], entry["changes"]) == ("oracle", consult(api, oracle, *rolls), [])
    assert entry["dice"][0]["draw"] == 8
    assert game.read("/log")["items"][-1] == entry
    assert game.do(f"/oracles/{oracle}", dice={"d100": rolls})["oracle"] == entry["oracle"]
    assert game.state["pending"] is None


def test_head_reaches_the_tables_of_yes_no_like_any_other(api):
    assert api.head("/oracles/yes-no/tables").status_code == 200
