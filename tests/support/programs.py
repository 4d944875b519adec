"""Runs other programs, as a user of the examples would."""

import os
import subprocess
import sys
from pathlib import Path

TOOLS = Path(sys.executable).parent


def build_environment():
    """Returns this process's environment, with our own Python and its tools first on the PATH."""
    # openapi-python-client looks for ruff on the PATH, and warns without it.
    env = os.environ | {"PATH": f"{TOOLS}{os.pathsep}{os.environ['PATH']}", "PYTHONUTF8": "1"}
    env["no_proxy"] = f"127.0.0.1,{env.get('no_proxy') or env.get('NO_PROXY', '')}"
    return env


def run(*command, cwd=None, typed=None):
    """Returns what the command printed. It must succeed."""
    env = build_environment()
    done = subprocess.run(command, cwd=cwd, env=env, input=typed, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
