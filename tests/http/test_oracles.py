"""The routes of oracles and bare dice. What they roll is tested in `tests/rules/oracles`."""

import pytest

from tests.support.games import Game, bearer, problem

ORACLES = {"action", "target", "location", "hidden", "pay-the-price", "secret-location", "mystery", "yes-no"}


def consult(api, oracle, *rolls, **params):
    response = api.get(f"/oracles/{oracle}", params={"roll": list(rolls), **params})
    assert response.status_code == 200, response.text
    return response.json()


def test_every_oracle_is_listed_and_rolls_afresh(api):
    assert {item["id"] for item in api.get("/oracles").json()["items"]} == ORACLES
    for oracle in ORACLES:
        response = api.get(f"/oracles/{oracle}")
        assert response.json()["oracle"] == oracle
        assert "no-store" in response.headers["cache-control"]
        assert "no-store" not in api.get(f"/oracles/{oracle}/tables").headers.get("cache-control", "")


def test_entered_rolls_are_used_in_order_and_a_tables_rows_are_served(api):
    assert consult(api, "mystery", 21, 1)["results"][1] == {
        "table": "target",
        "roll": 1,
        "match": False,
        "text": "Librarian",
        "dice": None,
    }
    (table,) = api.get("/oracles/action/tables").json()["items"]
    assert (len(table["rows"]), table["rows"][20]["text"]) == (100, "Solicit")


@pytest.mark.parametrize(
    ("oracle", "params", "first_yes"),
    [("yes-no", {}, 51), ("yes-no", {"odds": "Small Chance"}, 91), ("Yes_No", {"odds": "likely"}, 26)],
)
def test_yes_or_no_takes_its_odds_however_it_is_spelled(api, oracle, params, first_yes):
    assert [consult(api, oracle, face, **params)["text"] for face in (first_yes - 1, first_yes)] == ["no", "yes"]


def test_a_seed_repeats_a_roll(api):
    assert (
        consult(api, "mystery", seed="noir")
        == consult(api, "mystery", seed="noir")
        != consult(api, "mystery", seed="blanc")
    )


@pytest.mark.parametrize(
    "query",
    ["action?roll=0", "action?roll=101", "action?roll=1&roll=2", "yes-no?odds=x"],
)
def test_entered_rolls_must_fit_the_oracle(api, query):
    problem(api.get(f"/oracles/{query}"), 422)


def test_an_unknown_oracle_is_not_found(api):
    problem(api.get("/oracles/tarot"), 404)
    problem(api.get("/oracles/tarot/tables"), 404)
    Game.create(api).refused(404, None, "/oracles/tarot")


def test_head_reaches_the_tables_of_yes_no_like_any_other(api):
    assert api.head("/oracles/yes-no/tables").status_code == 200


def test_a_bare_pool_and_its_odds_are_served(api):
    roll = api.get("/dice/20").json()
    assert (roll["pool"], len(roll["faces"])) == (20, 20)
    assert api.get("/dice/0/odds").json() == {"failure": 27 / 36, "mixed": 8 / 36, "success": 1 / 36, "critical": 0}


@pytest.mark.parametrize("path", ["/dice/-1", "/dice/21", "/dice/21/odds", "/dice/many"])
def test_a_pool_has_from_0_to_20_dice(api, path):
    assert api.get(path).status_code == 422


def test_a_query_is_decoded_in_the_standard_way(api):
    def totals(query):
        return [row["total"] for row in api.get(f"/rolls/odds?expression={query}").json()["totals"]]

    assert totals("d2%2B1%2Bd2") == [3, 4, 5]
    assert totals("4d6+kh+3") == list(range(3, 19))
    for query in ("2d6+1", "8d6+d4"):
        assert "%2B" in problem(api.get(f"/rolls/odds?expression={query}"), 422)["detail"]


def test_odds_that_are_counted_in_a_worker_are_exact(api):
    totals = api.get("/rolls/odds", params={"expression": "100d500kh1"}).json()["totals"]
    assert totals == [{"total": n, "chance": (n**100 - (n - 1) ** 100) / 500**100} for n in range(1, 501)]


def test_odds_that_would_be_slow_are_refused(api):
    problem(api.get("/rolls/odds", params={"expression": "100d100"}), 422)


def test_the_short_way_reads_dice_alike(api):
    game = Game.create(api)

    def act(expression):
        return api.post(
            f"/games/{game.id}/actions/dice", json={"inputs": {"expression": expression}}, headers=bearer(game.token)
        )

    problem(act("1d20 5"), 422)
    assert act("d1+-3 # Low").status_code == 200
    entry = game.read("/log/2")
    assert (entry["expression"]["total"], entry["note"]) == (-2, "Low")
