import pytest

from tests.rules.devils_dice.table import Session


@pytest.fixture
def game(api):
    """A session in play: health, soul, gear and vices at 3, and no resonance."""
    return Session.at_full_strength(api)
