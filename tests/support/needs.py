"""Programs that some tests need and a machine may lack."""

import os
import shutil

import pytest


def missing(what, how):
    """Skips the test, saying how to include it. CI sets REQUIRE_ALL_TESTS, which makes that a failure."""
    reason = f"{what} is not installed. To include these tests: {how}"
    (pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip)(reason)


def program(name, how):
    return shutil.which(name) or missing(name, how)
