"""Builds the story as it now reads, as passages, and the outtakes that have been left out of it."""
