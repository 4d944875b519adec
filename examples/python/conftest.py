"""Gives tests a throwaway devils-dice server. Copy this file beside your own tests.

It needs the `devils-dice` command on the PATH. The service is not a library, so a test talks to it as a bot would.
"""

import os
import re
import subprocess

import httpx
import pytest

KEY = "a-key-that-is-only-for-tests"


@pytest.fixture(scope="session")
def dice_url(tmp_path_factory):
    """Starts a server on a free port with an empty database, and returns its URL."""
    # None of your own settings are passed on, so that a test can never touch your real games.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DEVILS_DICE_")}
    environment["DEVILS_DICE_DATABASE_URL"] = f"sqlite:///{tmp_path_factory.mktemp('dice') / 'games.db'}"
    environment["DEVILS_DICE_API_KEYS"] = f"tests:{KEY}"
    environment["DEVILS_DICE_ACCESS_LOG"] = "false"
    command = ["devils-dice", "serve", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())
            assert address, "The server did not start."
            yield address[0]
        finally:
            server.terminate()


@pytest.fixture
def dice(dice_url):
    """Returns a client that sends the server's API key."""
    with httpx.Client(base_url=dice_url, headers={"Authorization": f"Bearer {KEY}"}, trust_env=False) as client:
        yield client
