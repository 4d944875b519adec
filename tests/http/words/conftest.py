import pytest

from tests.adapters.operating.conftest import small_disk  # noqa: F401
from tests.http.conftest import kind  # noqa: F401
from tests.http.kinds import BOT
from tests.storage.conftest import database_url, postgres  # noqa: F401
from tests.support.server import Server


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def host(request, tmp_path_factory):
    """A server on each database, with an API key."""
    database = {} if request.param == "sqlite" else {"database_url": request.getfixturevalue("postgres").new_database()}
    with Server(tmp_path_factory.mktemp("words"), api_keys=f"bot:{BOT}", webhooks_private=True, **database) as running:
        yield running
        assert "Traceback" not in running.output.read_text()


@pytest.fixture
def game(kind, host):  # noqa: F811
    return kind.start(host.client, BOT)
