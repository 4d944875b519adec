"""Follows a page of the docs against a real server, as a reader would."""

import re
import subprocess

from tests.support.needs import program
from tests.support.programs import build_environment
from tests.support.server import ROOT

DOCUMENTED_URL = "http://127.0.0.1:8000"
_BLOCK = re.compile(r"^(?P<lead>[^\n]*)\n\n```(?P<language>\w+)\n(?P<text>.*?)^```", re.MULTILINE | re.DOTALL)
_FILE = re.compile(r"(?P<verb>Save this as|Add this to the end of) `(?P<name>[\w.]+)`:")


def list_blocks(page, server):
    """Returns the page's blocks of code, each with the line that leads into it, and with this server's address."""
    return list(_BLOCK.finditer((ROOT / page).read_text().replace(DOCUMENTED_URL, server.url)))


def save_block(block, folder):
    """Writes a block to a file if the page says to, and returns whether it did."""
    instruction = _FILE.fullmatch(block["lead"])
    if instruction:
        mode = "w" if instruction["verb"] == "Save this as" else "a"
        with (folder / instruction["name"]).open(mode) as file:
            file.write(block["text"])
    return bool(instruction)


def check_transcript(transcript, folder):
    """Runs the commands of a transcript, which must print what it shows. In that, `…` stands for any text."""
    for name in ("bash", "curl", "jq"):
        program(name, f"install {name}")
    lines = transcript.splitlines()
    commands = [line[2:] for line in lines if line.startswith(("$ ", "> "))]
    shown = " ".join(line for line in lines if not line.startswith(("$ ", "> ")))
    assert commands
    assert shown

    variables = build_environment()
    script = ["bash", "-eo", "pipefail", "-c", "\n".join(commands)]
    done = subprocess.run(script, cwd=folder, env=variables, capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, done.stderr) == (0, "")

    printed = " ".join(done.stdout.split())
    expected = " ".join(shown.split())
    pattern = ".*".join(re.escape(part) for part in expected.split("…"))
    assert re.fullmatch(pattern, printed), f"The page shows:\n{expected}\nThe commands printed:\n{printed}"


def check_page(page, server, folder):
    """Runs all of a page's `console` blocks in one shell, so that a later one can use an earlier one's variables."""
    transcripts = [block["text"] for block in list_blocks(page, server) if block["language"] == "console"]
    check_transcript("".join(transcripts), folder)


def follow_tutorial(page, server, folder):
    """Saves each file and runs each `console` block, in the page's order. Every block of Python must go in a file."""
    for block in list_blocks(page, server):
        if block["language"] == "console":
            check_transcript(block["text"], folder)
        elif block["language"] != "sh":
            assert save_block(block, folder), f"The page does not say where this goes:\n{block['text']}"
