import pytest

pytest.register_assert_rewrite("tests.rules.devils_dice.table")

from tests.rules.devils_dice.table import Session  # noqa: E402


@pytest.fixture
def game(api):
    """A session in play: health, soul, gear and vices at 3, and no resonance."""
    return Session.at_full_strength(api)
