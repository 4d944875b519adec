import pytest

from tests.adapters.short.host import over_http, over_stdio
from tests.http.conftest import keyed, kind, twin  # noqa: F401


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["http", "stdio"])
def connect(request, server):
    return lambda: over_http(server) if request.param == "http" else over_stdio(server.settings["database_url"])
