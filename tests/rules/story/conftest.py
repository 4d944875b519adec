"""Provides the games that the story's tests play."""

import pytest

from tests.rules.band_of_blades.campaign import Campaign
from tests.rules.devils_dice.session import Session


@pytest.fixture
def session():
    return Session.at_full_strength()


@pytest.fixture
def squad():
    return Campaign.muster()


@pytest.fixture(params=["session", "campaign"])
def start(request):
    """Starts a session at full strength, or a campaign with one soldier."""

    def start_game(**body):
        if request.param == "session":
            return Session.at_full_strength(**body)
        campaign = Campaign.start("campaign", **body)
        campaign.play("add-character", name="Ash")
        return campaign

    return start_game


@pytest.fixture
def game(start):
    return start()
