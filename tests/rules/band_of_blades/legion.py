"""Other folders import this export, which is made over HTTP, from here."""

from tests.support.squad import export_with_a_full_roster

__all__ = ["export_with_a_full_roster"]
