"""Decides who sees what. Entries are stored with nothing hidden, and are filtered for each caller on the way out."""
