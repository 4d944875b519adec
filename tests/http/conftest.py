"""Fixtures that run a test on each kind of game, and against a second server process."""

import pytest

from tests.http.kinds import BOT, KINDS, ROTATED_BOT, VTT
from tests.support.server import Server


@pytest.fixture(scope="session", params=KINDS, ids=lambda kind: kind.noun)
def kind(request):
    return request.param


@pytest.fixture
def game(kind, api):
    return kind.start(api)


@pytest.fixture(scope="session")
def twin(server):
    """A second process on the first one's database. This one has API keys."""
    with Server(server.folder, api_keys=f"bot:{BOT},bot:{ROTATED_BOT},vtt:{VTT}") as running:
        yield running
        assert "Traceback" not in running.output.read_text()


@pytest.fixture(scope="session")
def keyed(twin):
    return twin.client
