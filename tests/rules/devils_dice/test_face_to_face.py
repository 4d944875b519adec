import pytest

from tests.rules.devils_dice.session import STATS

FACE = "face-to-face"
DUE = ("move", FACE)


@pytest.fixture
def overflowing(game):
    game.edit(resonance=6)
    assert game.pending is None
    game.pay(60)
    game.choose("gain-resonance")
    return game


def test_it_is_refused_until_it_is_due(game):
    game.refuses("not-due", FACE)


@pytest.mark.parametrize(("attribute", "contact"), [("health", "medic"), ("soul", "haunt"), ("gear", "supplier")])
def test_it_replaces_heart_to_heart_once_the_contact_is_lost(game, attribute, contact):
    game.lose(contact)
    game.edit(**{attribute: 0})
    assert (game.pending, game.open_rolls) == (DUE, {FACE})
    game.refuses("pending", "heart-to-heart")


@pytest.mark.parametrize("empty", [1, 2, 3, 4])
def test_four_dice_less_one_for_each_attribute_at_zero(game, empty):
    game.edit(**dict.fromkeys(STATS[-empty:], 0))
    assert game.play(FACE)["roll"]["pool"] == 4 - empty


@pytest.mark.parametrize(
    ("outcome", "raised_to", "resonance"), [("mixed", 1, 4), ("success", 2, 3), ("critical", 3, 1)]
)
def test_it_refills_what_is_empty_and_clears_resonance(game, outcome, raised_to, resonance):
    game.edit(health=0, soul=1, vices=0, resonance=6)
    game.roll(FACE, outcome)
    assert game.ratings == {"health": raised_to, "soul": 1, "gear": 3, "vices": raised_to, "resonance": resonance}
    assert game.pending is None


def test_resonance_stops_at_zero(game):
    game.edit(vices=0, resonance=1)
    game.roll(FACE, "critical")
    assert game.ratings["resonance"] == 0


def test_a_failure_ends_the_memories(game):
    game.edit(vices=0)
    game.roll(FACE, "failure")
    assert (game.state["phase"], game.pending, game.open_rolls) == ("reckoning", None, set())
    assert game.next_ids[0] == "ending"
    for move in (FACE, "face-danger", "pay-the-price", "devils-bargain"):
        game.refuses("wrong-phase", move)


def test_rolling_it_ends_an_overflow(overflowing):
    assert overflowing.roll(FACE, "mixed")["roll"]["pool"] == 4
    assert overflowing.pending is None


def test_only_an_edit_that_lowers_resonance_ends_an_overflow(overflowing):
    overflowing.edit(health=2, resonance=6)
    assert overflowing.pending == DUE
    overflowing.edit(resonance=5)
    overflowing.edit(resonance=6)
    assert overflowing.pending is None
