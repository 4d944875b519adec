import pytest

from tests.rules.band_of_blades.squad import Squad


@pytest.fixture
def squad(api):
    return Squad.muster(api)
