from uuid import uuid4

import pytest

from tests.adapters.discord.chat import PUBLIC_KEY, TOKEN, Chat
from tests.adapters.discord.playing import blades
from tests.adapters.discord.stand_in import StandIn
from tests.support.server import Server


@pytest.fixture(scope="session")
def stand_in():
    with StandIn() as stand_in:
        yield stand_in
        stand_in.shutdown()


@pytest.fixture(scope="session")
def bot_server(tmp_path_factory, stand_in):
    """A server whose rate limit is low, to show that interactions are not limited."""
    settings = {"discord_public_key": PUBLIC_KEY, "discord_api_url": stand_in.url, "rate_limit": 100}
    with Server(tmp_path_factory.mktemp("bot"), **settings) as server:
        yield server
        assert "Traceback" not in server.output.read_text()
        assert TOKEN not in server.output.read_text()


@pytest.fixture
def bot(bot_server):
    return bot_server.client


@pytest.fixture
def interaction_token():
    return f"{TOKEN}-{uuid4().hex}"


@pytest.fixture
def discord(stand_in, interaction_token):
    return stand_in.webhooks[interaction_token]


@pytest.fixture
def chat(bot, interaction_token):
    return Chat(bot, [], token=interaction_token)


@pytest.fixture
def vey(chat):
    """A player in a campaign that `chat` runs."""
    blades(chat, "start")
    player = chat.beside(user="42")
    assert blades(player, "join", name="Vey", playbook="soldier", skirmish=2) == player.redeliver()
    return player
