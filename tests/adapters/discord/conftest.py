import pytest

from tests.adapters.discord.chat import PUBLIC_KEY, TOKEN, Chat
from tests.adapters.discord.stand_in import StandIn
from tests.support.server import Server


@pytest.fixture(scope="session")
def discord():
    with StandIn() as stand_in:
        yield stand_in
        stand_in.shutdown()


@pytest.fixture(scope="session")
def bot_server(tmp_path_factory, discord):
    """Its rate limit is low, since interactions have none."""
    settings = {"discord_public_key": PUBLIC_KEY, "discord_api_url": discord.url, "rate_limit": 100}
    with Server(tmp_path_factory.mktemp("bot"), **settings) as server:
        yield server
        assert "Traceback" not in server.output.read_text()
        assert TOKEN not in server.output.read_text()


@pytest.fixture
def bot(bot_server):
    return bot_server.client


@pytest.fixture
def chat(bot):
    return Chat(bot, [])
