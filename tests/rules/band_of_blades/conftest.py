import pytest

from tests.rules.band_of_blades.campaign import Campaign


@pytest.fixture
def squad():
    """Vey (1) has Skirmish 2 and threat 2. Osk (2) and Ilse (3) have Skirmish 1. Clock 1 has 8 segments."""
    return Campaign.muster()


@pytest.fixture
def legion():
    """Three soldiers have Skirmish 1 and threat 1, and there is no clock."""
    return Campaign.enlist()
