"""Finds the words that people typed, in requests, entries and states, and in the sentences that quote them."""
