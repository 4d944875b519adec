"""Any dice: what an expression means, its odds, and its place in a game."""

import json
import random
from collections import Counter
from itertools import product

import pytest

from tests.rules.games import Game, verify_export
from tests.rules.oracles.rolling import add_up, can_count, count_totals, read_expression, roll_highest, tell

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
    "2d20k1": ([20, 20], max),
    "4d6k3": ([6] * 4, lambda *faces: sum(sorted(faces)[1:])),
    "4d6d1": ([6] * 4, lambda *faces: sum(sorted(faces)[1:])),
    "4d6 kh 3": ([6] * 4, lambda *faces: sum(sorted(faces)[1:])),
    "2 d6": ([6, 6], lambda a, b: a + b),
    "1d20+-5": ([20], lambda a: a - 5),
    "1d20 - -5": ([20], lambda a: a + 5),
    "2d6+1 # for the door, at 2d4": ([6, 6], lambda a, b: a + b + 1),
    "2d66": ([6] * 4, lambda a, b, c, d: 10 * a + b + 10 * c + d),
    "d444-d88": ([4, 4, 4, 8, 8], lambda a, b, c, d, e: 100 * a + 10 * b + c - 10 * d - e),
    "-3d4kh2+3d3kl2": ([4] * 3 + [3] * 3, lambda *faces: sum(sorted(faces[3:])[:2]) - sum(sorted(faces[:3])[1:])),
    **{f"d{sides}": ([sides], lambda a: a) for sides in (22, 33, 55, 77, 99, 333)},
    "d4-3d6kl1": ([4, 6, 6, 6], lambda a, *faces: a - min(faces)),
}


@pytest.mark.parametrize("expression", BY_HAND)
def test_the_odds_and_every_roll_agree_with_plain_enumeration(expression):
    sides, total_of = BY_HAND[expression]
    throws = list(product(*(range(1, each + 1) for each in sides)))
    expected = sorted(Counter(total_of(*faces) for faces in throws).items())
    assert count_totals(expression) == [(total, count / len(throws)) for total, count in expected]
    terms = read_expression(expression)
    assert [add_up(terms, faces) for faces in throws] == [total_of(*faces) for faces in throws]


@pytest.mark.parametrize(
    "expression", ["3d6!", "d1000000", "100d100kh50", "100d1000", "100d100", "100d9000kh1", "4d888"]
)
def test_odds_that_would_be_slow_are_refused(expression):
    assert not can_count(expression)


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
        ("# 2d6", "no dice"),
        ("6 4d6", "“6+4d6”"),
        ("1d20 5", "“1d20+5”"),
        ("1d20\u00a05", "character 6"),
        ("4d6kh1 0", "character 8"),
        ("8d6 d4", "“8d6+d4”"),
        ("4d6 d1", "as in 3d6! or 4d6d1"),
        ("3d6!kh2", "either explode or be kept"),
        ("4d6dl4", "drops all 4"),
        ("d1!", "for ever"),
        ("4dF!", "cannot explode or be kept or dropped"),
        ("2d66kh", "cannot explode or be kept or dropped"),
        ("51d66", "100 dice"),
        ("(1d6+1)", "character 1"),
        ("4d6r1", "character 4"),
        ("5d10>7", "character 5"),
        ("1D20+2 Quick dodge", "A comment goes after #, as in “1D20+2 # Quick dodge”"),
        ("2d20 kill it", "“2d20 # kill it”"),
        ("2D6 × 2", "“2D6 × 2”"),
        ("d6" + "+1" * 100, "200"),
    ],
)
def test_anything_else_is_refused_with_its_place(game, expression, said):
    assert said in game.refuses("invalid-request", "dice", expression=expression)["detail"]


def test_any_text_is_dice_within_the_limits_or_is_refused():
    chance = random.Random(1)
    pieces = [*"0123456789dDfF%!khl+- #é٣İ", "d6", "d6", "d6", "kh", "dl", "100", "d66"]
    texts = ["".join(chance.choices(pieces, k=chance.randint(0, 12))) for _ in range(5000)]
    readings = [terms for terms in map(read_expression, ["100d6!", *texts]) if terms is not None]
    assert len(readings) > 100
    for terms in readings:
        highest = roll_highest(terms)
        assert 1 <= sum(len(each["faces"]) for each in highest["terms"]) <= 100
        assert read_expression(highest["text"]) == terms


@pytest.mark.parametrize("noun", ["session", "campaign"])
def test_a_roll_is_logged_told_checked_and_undone(noun):
    game = Game.start(noun)
    entry = game.play("dice", expression="4d6kh3+2", dice={"d6": [6, 1, 4, 3]})
    terms = [
        {"text": "4d6kh3", "faces": [6, 1, 4, 3], "kept": [6, 4, 3], "value": 13},
        {"text": "+2", "faces": [], "kept": [], "value": 2},
    ]
    assert (entry["kind"], entry["expression"]) == ("dice", {"text": "4d6kh3+2", "total": 15, "terms": terms})
    assert game.passages()[-1]["expression"] == entry["expression"]
    assert "15" in game.journal()
    assert game.play("dice", expression="2d6!", dice={"d6": [6, 2, 6, 1]})["expression"]["total"] == 15
    assert game.play("undo")["undoes"] == 3
    assert game.play("dice", expression="d20+d66", secret=True)["expression"] is None
    game.play("reveal")
    export = game.export()
    assert verify_export(export)["wrong"] == []
    export["log"][1]["expression"]["total"] = 16
    assert verify_export(export)["wrong"] != []


def test_a_table_on_kept_dice_has_their_true_odds(game):
    rows = [{"min": 1, "max": 5, "text": "Rain"}, {"min": 6, "max": 6, "text": "Fog"}]
    (table,) = game.add_tables(name="Weather", dice="2d6kh", rows=rows)["tables"]
    assert [row["chance"] for row in table["rows"]] == [25 / 36, 11 / 36]
    assert game.play("oracle", "weather", dice={"d6": [2, 6]})["oracle"]["text"] == "Fog"


@pytest.mark.parametrize(
    ("expression", "faces", "is_cut_short"),
    [("100d6!", [6] + [1] * 99, True), ("100d6!", [1] * 100, False), ("99d6!", [6] + [1] * 99, False)],
)
def test_a_roll_that_the_limit_cut_short_says_so(expression, faces, is_cut_short):
    assert ("limit of 100 dice" in tell(expression, faces)) == is_cut_short


def test_a_comment_is_the_rollers_narration_and_is_kept_nowhere_else(game):
    entry = game.play("dice", expression="2d6+1 # For the door, #2")
    assert (entry["note"], entry["request"]) == ("For the door, #2", {"expression": "2d6+1"})
    assert json.dumps(entry).count("door") == 1
    assert game.play("dice", expression="d6#Then", note="First")["note"] == "First\n\nThen"
    game.refuses("invalid-request", "dice", expression="d6 # One more", note="x" * 10_000)


@pytest.mark.parametrize(
    ("text", "sides", "faces", "total"),
    [("d33", 3, [2, 3], 23), ("2d66", 66, [60, 7], 67), ("2d66kh", 66, [7, 7], 7), ("d1!", 1, [1] * 100, 100)],
)
def test_a_roll_that_an_older_release_logged_is_still_checked(game, text, sides, faces, total):
    game.play("dice", expression=f"{len(faces)}d0{sides}", dice={f"d{sides}": faces})
    export = game.export()
    for claimed, is_wrong in [(total, False), (total + 1, True)]:
        term = {"text": text, "faces": faces, "kept": faces[:1] if "kh" in text else faces, "value": claimed}
        export["log"][1]["expression"] = {"text": text, "total": claimed, "terms": [term]}
        assert bool(verify_export(export)["wrong"]) == is_wrong


@pytest.mark.parametrize(
    ("dice", "lowest", "highest", "entered", "total"),
    [("d33", 11, 33, {"d3": [2, 3]}, 23), ("2d66", 2, 132, {"d66": [60, 7]}, 67)],
)
def test_an_older_table_is_imported_rolled_and_checked(game, dice, lowest, highest, entered, total):
    export = game.export()
    rows = [{"min": lowest, "max": highest, "text": "Rain"}]
    export["tables"] = [{"id": "weather", "name": "Weather", "dice": dice, "rows": rows}]
    copy = game.import_copy(export)
    assert copy.play("oracle", "weather", dice=entered)["oracle"]["results"][0]["roll"] == total
    assert verify_export(copy.export())["wrong"] == []
