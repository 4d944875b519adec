import pytest

from tests.support.server import Server

KEY, OTHER_KEY = "a-key-for-the-bot-tests", "a-key-for-somebody-else"
SETTINGS = {"api_keys": f"bot:{KEY},other:{OTHER_KEY}", "webhooks_private": "true"}


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("keyed"), **SETTINGS) as server:
        yield server.client
        assert "Traceback" not in server.output.read_text()
