import pytest


@pytest.fixture(scope="session")
def document(api):
    return api.get("/openapi.json").json()
