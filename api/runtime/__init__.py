"""This package holds what a running process needs: its settings, its version, the clock and randomness."""
