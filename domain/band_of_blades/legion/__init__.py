"""Holds the state of a campaign, and the simple changes to its soldiers, clocks and tracks."""
