"""Puts the difference between two states of a campaign into words, for summaries and for the journal."""
