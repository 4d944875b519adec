"""Rules are tested in memory, with no server and no database."""

import pytest


@pytest.fixture(scope="session")
def server():
    pytest.fail("A test that needs a server belongs under tests/http.")


@pytest.fixture(scope="session")
def api():
    pytest.fail("A test that sends requests belongs under tests/http.")
