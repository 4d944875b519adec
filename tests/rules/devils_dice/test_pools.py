import pytest

from tests.rules.devils_dice.session import ACTIONS, FULL, STATS, Session, needs
from tests.rules.throws import count_outcomes

# The ratings that give a die: health, soul, gear, vices, resonance.
DICE_AT = {
    "face-danger": ("23", "3", "23", "2", ""),
    "stake-out": ("", "3", "23", "23", "12345"),
    "change-the-scene": ("3", "23", "23", "", "123"),
    "gather-information": ("23", "3", "23", "2", ""),
    "compel": ("3", "3", "", "12", "123"),
    "get-bloody": ("23", "23", "23", "23", ""),
    "reflect": ("3", "3", "3", "23", ""),
    "sign-a-contract": ("", "3", "23", "2", "12345"),
}
CONDITIONS = {
    "health": [None, "broken", "bruised", "strong"],
    "soul": [None, "cynical", "angry", "confident"],
    "gear": [None, "poor", "prepared", "well-off"],
    "vices": [None, "painfully-sober", "buzzed", "drunk"],
    "resonance": [None, *["premonitions"] * 3, *["see-beyond-the-veil"] * 2, "power-overwhelming"],
}
WEAK = dict.fromkeys(STATS, 1) | {"resonance": 0}


def pool_of(move, ratings):
    return sum(str(ratings[attribute]) in span for attribute, span in zip(FULL, DICE_AT[move], strict=True))


@pytest.mark.parametrize("others", [WEAK, FULL], ids=["weak", "strong"])
@pytest.mark.parametrize("attribute", CONDITIONS)
def test_every_rating_has_its_condition_and_its_dice(game, attribute, others):
    for rating, condition in enumerate(CONDITIONS[attribute]):
        ratings = others | {attribute: rating}
        game.edit(**ratings)
        assert game.state["character"]["conditions"][attribute] == condition
        assert game.pools.items() >= {move: pool_of(move, ratings) for move in ACTIONS}.items()


@pytest.mark.parametrize("move", ACTIONS)
def test_the_roll_has_the_pool_that_next_and_the_odds_promised(game, move):
    ratings = {"health": 2, "soul": 3, "gear": 2, "vices": 2, "resonance": 4}
    game.edit(**ratings)
    pool = pool_of(move, ratings)
    odds = game.odds()[move]
    assert game.action(move)["pool"] == odds["pool"] == pool
    assert odds["odds"] == pytest.approx(count_outcomes(pool))
    entry = game.play(move, **needs(move))
    assert entry["roll"]["sources"] == odds["sources"]
    assert entry["roll"]["pool"] == sum(source["dice"] for source in odds["sources"]) == pool
    assert [die["sides"] for die in entry["dice"]] == [6] * pool + [100]


@pytest.mark.parametrize("move", ["gather-information", "sign-a-contract"])
@pytest.mark.parametrize("contact", ["medic", "supplier", "haunt", "handler"])
def test_a_contact_adds_a_die_until_lost(game, move, contact):
    assert game.roll(move, "mixed", contact=contact)["roll"]["pool"] == pool_of(move, FULL) + 1
    game.lose(contact)
    game.refuses("contact-lost", move, contact=contact, **needs(move))
    assert contact not in game.choices(move, "contact")


def test_other_moves_take_no_contact(game):
    game.refuses("invalid-request", "compel", contact="handler")


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ([1, 1, 1], "failure"),
        ([2, 3, 3], "failure"),
        ([4, 2, 1], "mixed"),
        ([5, 5, 5], "mixed"),
        ([5, 1, 6], "success"),
        ([6, 1, 6], "critical"),
        ([6, 6, 6], "critical"),
    ],
)
def test_the_highest_die_decides_and_two_sixes_are_critical(game, faces, outcome):
    roll = game.play("face-danger", dice={"d6": faces})["roll"]
    assert (roll["faces"], roll["kept"], roll["outcome"]) == (faces, max(faces), outcome)


@pytest.mark.parametrize(
    ("faces", "outcome"), [([6, 3], "failure"), ([4, 6], "mixed"), ([5, 5], "mixed"), ([6, 6], "success")]
)
def test_an_empty_pool_keeps_the_lower_of_two_and_is_never_critical(game, faces, outcome):
    game.edit(**WEAK)
    roll = game.play("face-danger", dice={"d6": faces})["roll"]
    assert (roll["pool"], roll["kept"], roll["outcome"]) == (0, min(faces), outcome)


@pytest.mark.parametrize("faces", [[], [6, 6], [6, 6, 6, 6]])
def test_the_wrong_number_of_dice_is_told_the_right_one(game, faces):
    assert game.refuses("dice-count", "face-danger", dice={"d6": faces})["dice_needed"]["d6"] == 3


@pytest.mark.parametrize("outcome", ["failure", "mixed", "success", "critical"])
def test_a_match_adds_a_twist_and_changes_no_number(outcome):
    plain = Session.at_full_strength().roll("reflect", outcome, devil=34)
    matched = Session.at_full_strength().roll("reflect", outcome, devil=33)
    assert matched["roll"]["devil"] == {"value": 33, "tens": 3, "ones": 3, "match": True}
    assert "match" in matched["summary"]
    assert "match" not in plain["summary"]
    assert matched["changes"] == plain["changes"]


def test_odds_list_a_crisis_only_while_it_is_due(game):
    assert set(game.pools) == set(ACTIONS)
    game.edit(health=0)
    assert set(game.pools) == {*ACTIONS, "heart-to-heart"}


def test_the_odds_count_a_contact_in_the_moves_that_take_one_until_they_are_lost(game):
    assert [game.odds("medic")[move]["pool"] for move in ("gather-information", "face-danger")] == [4, 3]
    game.lose("medic")
    assert game.odds("medic")["gather-information"]["pool"] == 3
