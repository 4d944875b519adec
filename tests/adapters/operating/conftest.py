import subprocess

import pytest

from tests.storage.conftest import database_url, postgres  # noqa: F401
from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Not the one that other tests share, since these copy and erase its games."""
    with Server(tmp_path_factory.mktemp("operating")) as running:
        yield running


@pytest.fixture
def small_disk(tmp_path):
    """Gives a folder, and a prefix for a command to which that folder is a disk of so many KiB."""

    def make(kib):
        folder = tmp_path / "disk"
        folder.mkdir(exist_ok=True)
        script = f'mount -t tmpfs -o size={kib}k none "$0" && TMPDIR="$0" exec "$@"'
        prefix = ("unshare", "--map-root-user", "--mount", "sh", "-c", script, folder)
        try:
            subprocess.run([*prefix, "true"], check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("A small disk needs Linux's unshare, and the right to mount in a namespace")
        return folder, prefix

    return make
