"""The main journeys in Firefox. Playwright drives only its own build, so this uses Puppeteer."""

import shutil
import subprocess
from pathlib import Path

from tests.support import needs


def test_both_games_play_in_firefox(server, tmp_path):
    firefox = needs.program("firefox-esr", "install firefox-esr")
    npm = needs.program("npm", "install Node.js 20 or later, with npm")
    options = ["--prefix", tmp_path, "--no-audit", "--no-fund", "--prefer-offline"]
    subprocess.run([npm, "install", *options, "puppeteer-core@24.8.2"], check=True, timeout=120)
    script = shutil.copy(Path(__file__).with_name("firefox.mjs"), tmp_path)
    done = subprocess.run(["node", script, firefox, server.url], capture_output=True, text=True, timeout=180)
    # With no dice in the action, two sixes keep the lower: a success, and no critical.
    assert done.stdout.splitlines() == ["Mr. Pell", "Soul regained", "success"], done.stderr
