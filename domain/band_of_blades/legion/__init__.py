"""This package holds the state of a campaign: its soldiers, clocks and tracks."""
