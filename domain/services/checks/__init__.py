"""Checks an export: that it is sound enough to import, and that its dice were fair."""
