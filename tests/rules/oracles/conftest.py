import pytest

from tests.rules.games import Game


@pytest.fixture
def game():
    return Game.start("session")
