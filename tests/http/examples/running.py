"""Runs the programs of the examples."""

import os
import subprocess
import sys
from pathlib import Path

TOOLS = Path(sys.executable).parent


def run(*command, cwd=None, typed=None):
    """Returns what the command printed. It must succeed."""
    # openapi-python-client looks for ruff on the PATH, and warns without it.
    env = os.environ | {"PATH": f"{TOOLS}{os.pathsep}{os.environ['PATH']}", "PYTHONUTF8": "1"}
    env["no_proxy"] = f"127.0.0.1,{env.get('no_proxy') or env.get('NO_PROXY', '')}"
    done = subprocess.run(command, cwd=cwd, env=env, input=typed, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
