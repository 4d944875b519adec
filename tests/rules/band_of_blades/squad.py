"""Other folders import the squad that is played over HTTP from here."""

from tests.support.squad import Squad

__all__ = ["Squad"]
