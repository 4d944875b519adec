"""Runs the `console` blocks of a page against a real server, as a reader would type them."""

import re
import subprocess

from tests.support.needs import program
from tests.support.server import ROOT


def transcript_of(page):
    """The commands, and what the page says that they print."""
    blocks = re.findall(r"^```console\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
    lines = "".join(blocks).splitlines()
    commands = [line[2:] for line in lines if line.startswith(("$ ", "> "))]
    return commands, " ".join(line for line in lines if not line.startswith(("$ ", "> "))).split()


def run(commands, server):
    for name in ("bash", "curl", "jq"):
        program(name, f"install {name}")
    script = "\n".join(commands).replace("http://127.0.0.1:8000", server.url)
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
