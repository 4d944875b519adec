"""Any dice: what an expression means, its odds, and its place in a game."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.core.expressions import NotDice, rolled, terms_of
from domain.services.verify import verify
from schemas.export import parse_export
from tests.support.games import Game, problem

BY_HAND = {
    "2D6 + 1": ([6, 6], lambda a, b: a + b + 1),
    "d8+d12-2": ([8, 12], lambda a, b: a + b - 2),
    "d6-2d4": ([6, 4, 4], lambda a, b, c: a - b - c),
    "d%": ([100], lambda a: a),
    "4dF": ([3] * 4, lambda *faces: sum(faces) - 8),
    "d66": ([6, 6], lambda tens, ones: 10 * tens + ones),
    "4d6kh3": ([6] * 4, lambda *faces: sum(sorted(faces)[1:])),
    "4d6dl1": ([6] * 4, lambda *faces: sum(sorted(faces)[1:])),
    "5d4dh2": ([4] * 5, lambda *faces: sum(sorted(faces)[:3])),
    "2d20kh": ([20, 20], max),
    "d4-3d6kl1": ([4, 6, 6, 6], lambda a, *faces: a - min(faces)),
}


@pytest.mark.parametrize("expression", BY_HAND)
def test_the_odds_and_every_roll_agree_with_plain_enumeration(api, expression):
    sides, total_of = BY_HAND[expression]
    throws = list(product(*(range(1, each + 1) for each in sides)))
    expected = sorted(Counter(total_of(*faces) for faces in throws).items())
    odds = api.get("/rolls/odds", params={"expression": expression}).json()["totals"]
    assert odds == [{"total": total, "chance": count / len(throws)} for total, count in expected]
    for faces in throws:
        assert rolled(terms_of(expression), lambda _, each=iter(faces): next(each)).total == total_of(*faces)  # noqa: B008


def test_a_plus_sign_that_nobody_escaped_is_still_a_plus(api):
    assert [each["total"] for each in api.get("/rolls/odds?expression=d2+1+d2").json()["totals"]] == [3, 4, 5]


@pytest.mark.parametrize("expression", ["3d6!", "d1000000", "100d100kh50", "100d1000"])
def test_odds_that_would_be_slow_are_refused(api, expression):
    problem(api.get("/rolls/odds", params={"expression": expression}), 422)


@pytest.mark.parametrize(
    ("expression", "said"),
    [
        ("2d6 * 2", "character 5"),
        ("101d6", "100"),
        ("60d6+60d6", "character 5"),
        ("d1000001", "1,000,000"),
        ("2d6kh3", "from 1 to 2"),
        ("0d6", "from 1"),
        ("7", "no dice"),
        ("d6" + "+1" * 100, "200"),
    ],
)
def test_anything_else_is_refused_with_its_place(api, expression, said):
    assert said in Game.create(api).refused(422, None, "/rolls", expression=expression)["detail"]


@settings(max_examples=1500)
@given(
    st.lists(st.sampled_from([*"0123456789dDfF%!khl+- é٣İ", "d6", "kh", "dl", "100", "d66"]), max_size=12).map("".join)
)
def test_any_text_is_dice_within_the_limits_or_is_refused(text):
    try:
        terms = terms_of(text)
    except NotDice:
        return
    highest = rolled(terms, lambda sides: sides)
    assert 1 <= sum(len(each.faces) for each in highest.terms) <= 100
    assert terms_of(highest.text) == terms


@pytest.mark.parametrize("noun", ["session", "campaign"])
def test_a_roll_is_logged_told_checked_and_undone(api, noun):
    game = Game.create(api, noun)
    entry = game.do("/rolls", expression="4d6kh3+2", dice={"d6": [6, 1, 4, 3]})
    terms = [
        {"text": "4d6kh3", "faces": [6, 1, 4, 3], "kept": [6, 4, 3], "value": 13},
        {"text": "+2", "faces": [], "kept": [], "value": 2},
    ]
    assert (entry["kind"], entry["expression"]) == ("dice", {"text": "4d6kh3+2", "total": 15, "terms": terms})
    assert game.read("/passages")["items"][-1]["expression"] == entry["expression"]
    assert "15" in game.send("GET", "/journal").text
    assert game.do("/rolls", expression="2d6!", dice={"d6": [6, 2, 6, 1]})["expression"]["total"] == 15
    assert game.do("/undo")["undoes"] == 3
    assert game.do("/rolls", expression="d20+d66", secret=True)["expression"] is None
    game.do("/reveal")
    export = game.send("GET", "/export").content
    assert verify(parse_export(export)[1].log).wrong == []
    assert verify(parse_export(export.replace(b'"total":15', b'"total":16', 1))[1].log).wrong != []


def test_a_table_on_kept_dice_has_their_true_odds(api):
    game = Game.create(api)
    rows = [{"min": 1, "max": 5, "text": "Rain"}, {"min": 6, "max": 6, "text": "Fog"}]
    game.do("/tables/weather", "PUT", dice="2d6kh", rows=rows)
    assert [row["chance"] for row in game.read("/tables/weather")["rows"]] == [25 / 36, 11 / 36]
    assert game.do("/oracles/weather", dice={"d6": [2, 6]})["oracle"]["text"] == "Fog"
