"""Rules are tested in this process, through the application but with no server."""

import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from api.settings import Settings
from api.storage.database import location_of, migrate


@pytest.fixture(scope="session")
def api(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('rules') / 'games.db'}"
    migrate(location_of(url))
    app = create_app(Settings(database_url=url, rate_limit=0, access_log=False))
    with TestClient(app, base_url="http://127.0.0.1") as client:
        yield client
