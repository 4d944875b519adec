"""Other folders import the session that is played over HTTP from here."""

from tests.support.session import Session

__all__ = ["Session"]
