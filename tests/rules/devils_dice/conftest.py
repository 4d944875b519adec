import pytest

from tests.rules.devils_dice.session import Session


@pytest.fixture
def game():
    """A session in play: health, soul, gear and vices at 3, and no resonance."""
    return Session.at_full_strength()
